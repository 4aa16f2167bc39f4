"""`pacgrade serve` as a process, and a browser's part in talking to it."""

import html
import re
import subprocess
import sys
import time
from urllib.parse import parse_qsl, urlsplit

import requests


class Tool:
    def __init__(self, *options):
        self.options, self.port = list(map(str, options)), 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", "pacgrade", "serve", f"--port={self.port}", *self.options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().split()[-1]
        self.port = urlsplit(self.url).port

    def stop(self, kill=False):
        with self.process:
            self.process.kill() if kill else self.process.terminate()

    def log_in(self, lms, method="POST"):
        """What the browser takes to the platform, and the cookie that it keeps."""
        hints = {"login_hint": "a b", "lti_message_hint": "x&y"}
        fields = {
            "iss": lms.issuer,
            "client_id": lms.client_id,
            "target_link_uri": self.url,
            **hints,
        }
        sent = {"params" if method == "GET" else "data": fields}
        reply = requests.request(method, f"{self.url}/lti/login", allow_redirects=False, **sent)
        base, _, query = reply.headers["Location"].partition("?")
        asked = dict(parse_qsl(query))
        assert base == f"{lms.url}/auth" and asked.items() >= hints.items()
        assert (asked["response_mode"], asked["prompt"]) == ("form_post", "none")
        return asked, {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}

    def launch(self, lms, claims, **signing):
        asked, cookie = self.log_in(lms)
        token = lms.sign({"nonce": asked["nonce"], **claims}, **signing)
        return self.post(
            "/lti/launch", {"id_token": token, "state": asked["state"]}, headers=cookie
        )

    def post(self, path, fields, **options):
        return requests.post(self.url + path, fields, timeout=60, **options)

    def press(self, page, path, **fields):
        return self.post(path, {"session": field(page, "session"), **fields})

    def upload(self, page, content, name="work.ipynb"):
        path = html.unescape(re.search(r'/upload\?[^"]*', page.text)[0])
        fields = {name: field(page, name) for name in ("session", "form")}
        return self.post(path, fields, files={"file": (name, content)})


def field(page, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', page.text)[1])


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)
