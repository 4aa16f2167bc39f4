"""A strict model of Canvas's REST API on loopback, with a file store on a second port.

It uses nothing of pacgrade's. A request that Canvas would refuse, or that leaks the token, is
added to `violations`.
"""

import json
import re
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qs, urlsplit

TOKEN = "7~synthetic-token"
ASSIGNMENT = "/api/v1/courses/12/assignments/34"
PAGE_CAP = 2


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        canvas, url = self.server.canvas, urlsplit(self.path)
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.query = parse_qs(url.query)
        line = f"{self.command} {url.path}"
        canvas.log.append(line)
        fault = next((f for f in canvas.faults if re.search(f[0], line)), None)
        if fault:
            canvas.faults.remove(fault)
        try:
            if fault and fault[1] != "drop":
                status, body = fault[1:]
                headers = {"X-Rate-Limit-Remaining": "0.0"}
            else:
                serve = canvas.api if self.server is canvas.servers[0] else canvas.store
                status, body, headers = serve(self, line)
        except (AssertionError, KeyError) as error:
            canvas.violations.append(f"{line}: {error!r}")
            status, body, headers = 400, {}, {}
        if fault and fault[1] == "drop":
            return  # It was carried out, and the reply is lost.
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *details):
        pass


class FakeCanvas:
    def __init__(self):
        self.assignment = {"id": 34, "course_id": 12, "name": "Tiny", "points_possible": 10.0}
        self.submissions, self.files, self.late_policy = {}, {}, None
        self.faults, self.log, self.violations = [], [], []
        self._ids, self._slots, self._confirmed = count(900), {}, set()
        self.servers = [ThreadingHTTPServer(("127.0.0.1", 0), Handler) for _ in range(2)]
        self.site, self.store_site = (f"http://127.0.0.1:{s.server_port}" for s in self.servers)
        self.url = f"{self.site}/courses/12/assignments/34"
        for server in self.servers:
            server.canvas = self
            threading.Thread(target=server.serve_forever, args=[0.01]).start()

    def close(self):
        for server in self.servers:
            server.shutdown()
            server.server_close()

    def enrol(self, who, due="2020-02-01T18:00:00Z", group=None):
        self.submissions[who] = {
            **dict.fromkeys(("score", "entered_score", "excused", "attempt", "submitted_at")),
            "user_id": int(who.canvas_id),
            "assignment_id": 34,
            "cached_due_date": due,
            "user": {"name": who.name, "login_id": who.login, "sis_user_id": who.number},
            "group": {"id": group, "name": group and f"Team {group}"},
            "submission_history": [],
            "submission_comments": [],
        }

    def submit(self, who, content, at="2020-02-01T12:00:00Z"):
        submission, number = self.submissions[who], next(self._ids)
        self.files[number] = content
        file = {"id": number, "display_name": "hw.ipynb", "size": len(content)}
        version = {
            "attempt": (submission["attempt"] or 0) + 1,
            "submitted_at": at,
            "attachments": [file | {"url": f"{self.site}/files/{number}/download?verifier=v"}],
        }
        submission.update(version)
        submission["submission_history"].append(version)

    def set_grade(self, who, points, deducted=0):
        score = points and points - deducted
        self.submissions[who].update(score=score, entered_score=points)

    def grades(self):
        return {who: each["entered_score"] for who, each in self.submissions.items()}

    def feedback(self, who):
        return [self.files[c["file"]] for c in self.submissions[who]["submission_comments"]]

    def api(self, request, line):
        assert request.headers["User-Agent"]
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            errors = {"errors": [{"message": "Invalid access token."}]}
            return 401, errors, {"WWW-Authenticate": "Bearer"}
        if line == "GET /api/v1/courses/12":
            return 200, {"id": 12}, {}
        if line == "GET /api/v1/courses/12/late_policy":
            return (
                (200, {"late_policy": self.late_policy}, {}) if self.late_policy else (404, {}, {})
            )
        if line == f"GET {ASSIGNMENT}":
            return 200, self.assignment, {}
        if line == f"GET {ASSIGNMENT}/submissions":
            return self._page(request.query)
        if match := re.fullmatch(r"GET /files/(\d+)/download", line):
            return 302, b"", {"Location": f"{self.store_site}/blob/{match[1]}"}
        if match := re.fullmatch(r"GET /api/v1/files/(\d+)/create_success", line):
            self._confirmed.add(int(match[1]))
            return 200, {"id": int(match[1])}, {}
        match = re.fullmatch(rf"(\w+) {ASSIGNMENT}/submissions/(\d+)(/comments/files)?", line)
        assert match, "no such route"
        [who] = [who for who in self.submissions if who.canvas_id == match[2]]
        form = {key: values[0] for key, values in parse_qs(request.body.decode()).items()}
        if (match[1], bool(match[3])) == ("POST", True):
            self._slots[number := next(self._ids)] = (who, int(form["size"]), form["name"])
            slot = {
                "upload_url": f"{self.store_site}/upload",
                "upload_params": {"key": str(number)},
            }
            return 200, slot, {}
        if match[1] == "PUT":
            self._update(who, form)
        return 200, _view(self.submissions[who], request.query), {}

    def _page(self, query):
        start, listed = int(query.get("page", ["Bookmark0"])[0].removeprefix("Bookmark")), {}
        everyone = list(self.submissions.values())
        if start + PAGE_CAP < len(everyone):
            includes = "".join(f"&include[]={name}" for name in query.get("include[]", []))
            url = f"{self.site}{ASSIGNMENT}/submissions?page=Bookmark{start + PAGE_CAP}{includes}"
            listed = {"link": f'<{url}>; rel="next"'}
        return 200, [_view(each, query) for each in everyone[start : start + PAGE_CAP]], listed

    def _update(self, who, form):
        if grade := form.pop("submission[posted_grade]", None):
            group = self.submissions[who]["group"]["id"]
            for member, theirs in self.submissions.items():
                if member == who or (group and theirs["group"]["id"] == group):
                    self.set_grade(member, float(grade))
        if text := form.pop("comment[text_comment]", None):
            file = int(form.pop("comment[file_ids][]"))
            assert file in self._confirmed and self._slots[file][0] == who
            comment = {"id": next(self._ids), "comment": text, "file": file}
            self.submissions[who]["submission_comments"].append(comment)
        assert not form, "unknown fields"

    def store(self, request, line):
        assert "Authorization" not in request.headers, "the token went to another host"
        if match := re.fullmatch(r"GET /blob/(\d+)", line):
            return 200, self.files[int(match[1])], {}
        header = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
        key, file = message_from_bytes(header + request.body).get_payload()
        number, content = int(key.get_payload()), file.get_payload(decode=True)
        assert file.get_param("name", header="Content-Disposition") == "file"
        assert len(content) == self._slots[number][1]
        self.files[number] = content
        status = (201, 302)[number % 2]
        return status, b"", {"Location": f"{self.site}/api/v1/files/{number}/create_success"}


def _view(submission, query):
    optional = {"user", "group", "submission_history", "submission_comments"}
    return {
        k: v for k, v in submission.items() if k not in optional - {*query.get("include[]", [])}
    }
