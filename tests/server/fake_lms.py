"""A strict model of an LTI platform on loopback, with Canvas's rules or Moodle's.

It uses nothing of pacgrade's, and another JOSE library. What the real one would refuse, or would
take and thereby do harm, is added to `violations`.
"""

import json
import random
import re
import secrets
import threading
import time
from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import jwt
import requests
from cryptography.hazmat.primitives.asymmetric import rsa

SPEC = "https://purl.imsglobal.org/spec/"
CLAIM = f"{SPEC}lti/claim/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
LEARNER, INSTRUCTOR = f"{ROLE}Learner", f"{ROLE}Instructor"
SCORE, LINE_ITEM = f"{SPEC}lti-ags/scope/score", f"{SPEC}lti-ags/scope/lineitem"
ROSTER = f"{SPEC}lti-nrps/scope/contextmembership.readonly"
CANVAS = "https://canvas.instructure.com/lti/submission"


@cache
def private_key(name):
    return rsa.generate_private_key(65537, 2048)


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        url = urlsplit(self.path)
        self.query = dict(parse_qsl(url.query))
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, body, headers = self.server.lms.answer(self, f"{self.command} {url.path}")
        if status:
            content = body.encode() if isinstance(body, str) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(content)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = answer

    def log_message(self, *details):
        pass


class Listener:
    def __init__(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.lms = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()


class FakeLms(Listener):
    def __init__(self, tool_url, rules="canvas"):
        super().__init__()
        self.tool_url, self.rules, self.kid = tool_url, rules, "first"
        self.issuer, self.client_id = "https://lms.example.edu", secrets.token_hex(4)
        self.scores, self.attempts = {}, defaultdict(list)
        self.members, self.line_items, self.violations, self.log = [], [], [], []
        self.failing, self._tokens, self._jtis = 0.0, {}, set()
        self._luck, self._lock = random.Random(0), threading.Lock()

    def registration(self):
        return [
            *("--issuer", self.issuer, "--client-id", self.client_id),
            *(f"--{name}-url={self.url}/{name}" for name in ("auth", "token", "keys")),
        ]

    def claims(self, subject, roles, assignment, course="c1", link="l1"):
        now = int(time.time())
        return {
            **{"iss": self.issuer, "aud": self.client_id, "iat": now, "exp": now + 300},
            **{"sub": subject, "name": subject.title(), "email": f"{subject}@example.edu"},
            f"{CLAIM}message_type": "LtiResourceLinkRequest",
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}deployment_id": "d1",
            f"{CLAIM}target_link_uri": f"{self.tool_url}/lti/launch",
            f"{CLAIM}custom": {"assignment": assignment},
            f"{CLAIM}resource_link": {"id": link},
            f"{CLAIM}context": {"id": course, "title": f"{self.client_id} {course}"},
            f"{CLAIM}roles": roles,
            f"{SPEC}lti-ags/claim/endpoint": {
                "scope": [SCORE, LINE_ITEM],
                "lineitems": f"{self.url}/{course}/lineitems?type_id=1",
                "lineitem": f"{self.url}/{course}/lineitem?type_id=1",
            },
            f"{SPEC}lti-nrps/claim/namesroleservice": {
                "context_memberships_url": f"{self.url}/members"
            },
        }

    def sign(self, claims, key=None, algorithm="RS256", **header):
        header = {name: value for name, value in {"kid": self.kid, **header}.items() if value}
        return jwt.encode(claims, key or private_key(self.kid), algorithm, header)

    def grade(self, subject, course="c1"):
        return self.scores.get((course, subject), {}).get("scoreGiven")

    def answer(self, request, line):
        with self._lock:
            self.log.append(line)
            luck = self._luck.random()
            # Half of the failures come after the work is done, and the reply is lost.
            if luck < self.failing / 2:
                return 503, "busy", {}
            try:
                reply = self._serve(request, line)
            except (AssertionError, KeyError, ValueError, jwt.PyJWTError) as error:
                self.violations.append(f"{line}: {error!r}")
                return 400, "bad request", {}
            except requests.RequestException:
                return 500, "the tool's keys cannot be fetched", {}
            return (None, "", {}) if luck < self.failing else reply

    def _serve(self, request, line):
        if line == "GET /keys":
            public = jwt.algorithms.RSAAlgorithm.to_jwk(private_key(self.kid).public_key(), True)
            return 200, {"keys": [public | {"kid": self.kid}]}, {}
        if line == "POST /token":
            return 200, self._token(dict(parse_qsl(request.body.decode()))), {}
        if line.endswith(("/configuration", "/registrations")):
            return 200, self._register(request, line), {}
        scope = self._tokens[request.headers["Authorization"]]
        if line == "GET /members":
            assert scope == ROSTER and "membershipcontainer" in request.headers["Accept"]
            start = int(request.query.get("page", "PAGE0").removeprefix("PAGE"))
            link = {"Link": f'<{self.url}/members?page=PAGE{start + 2}>; rel="next"'}
            return (
                200,
                {"members": self.members[start:][:2]},
                link if self.members[start + 2 :] else {},
            )
        assert request.query["type_id"] == "1"
        _, course, what = line.split("/", 2)
        if what == "lineitems":
            assert scope == LINE_ITEM
            if line.startswith("GET"):
                return 200, self.line_items, {}
            item = json.loads(request.body) | {"id": f"{self.url}/{course}/lineitem?type_id=1"}
            assert item["scoreMaximum"] > 0 and item["label"]
            self.line_items.append(item)
            return 201, item, {}
        assert (what, scope) == ("lineitem/scores", SCORE)
        assert request.headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json"
        return self._score(course, json.loads(request.body)), "", {}

    def tool_message(self, token, audience):
        listed = requests.get(f"{self.tool_url}/lti/keys", timeout=30).json()
        assert not any("d" in key for key in listed["keys"]), "a private key"
        key = jwt.PyJWKSet.from_dict(listed)[jwt.get_unverified_header(token)["kid"]]
        required = {"require": ["iat", "exp"]}
        return jwt.decode(token, key, ["RS256"], required, audience=audience, issuer=self.client_id)

    def _token(self, form):
        claims = self.tool_message(form["client_assertion"], f"{self.url}/token")
        assert claims["sub"] == self.client_id and claims["jti"] not in self._jtis
        assert form["grant_type"] == "client_credentials"
        assert form["client_assertion_type"].endswith(":client-assertion-type:jwt-bearer")
        self._jtis.add(claims["jti"])
        self._tokens[f"Bearer {(token := secrets.token_hex())}"] = form["scope"]
        return {"access_token": token, "expires_in": 3600}

    def _register(self, request, line):
        assert request.headers["Authorization"] == "Bearer registering"
        if line.startswith("GET"):
            names = {"authorization": "auth", "token": "token", "registration": "registrations"}
            endpoints = {f"{name}_endpoint": f"{self.url}/{path}" for name, path in names.items()}
            return {"issuer": self.issuer, "jwks_uri": f"{self.url}/keys", **endpoints}
        tool = json.loads(request.body)
        assert tool["redirect_uris"] == [f"{self.tool_url}/lti/launch"] and SCORE in tool["scope"]
        assert tool["token_endpoint_auth_method"] == "private_key_jwt"
        assert tool[f"{SPEC}lti-tool-configuration"]["domain"] in self.tool_url
        return {"client_id": self.client_id}

    def _score(self, course, score):
        key = course, score["userId"]
        assert score["gradingProgress"] == "FullyGraded", "this would clear the grade"
        assert score["scoreGiven"] >= 0 and score["scoreMaximum"] > 0 and score["activityProgress"]
        assert re.fullmatch(r".*T.*\.\d+(Z|[-+][\d:]+)", score["timestamp"])
        if key in self.scores:
            new, old = (datetime.fromisoformat(s["timestamp"]) for s in (score, self.scores[key]))
            assert new > old
            assert self.rules != "moodle" or int(new.timestamp()) > int(old.timestamp()), "409"
        if self.rules == "canvas" and score.get(CANVAS, {}).get("new_submission", True):
            at = score.get("submission", {}).get("submittedAt") or datetime.now(UTC).isoformat()
            self.attempts[key].append(at)
        self.scores[key] = score
        return 200
