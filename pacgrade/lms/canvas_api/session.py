"""The HTTP session under canvasapi, which by itself never waits, retries or guards the token."""

import time
from typing import Any
from urllib.parse import urlsplit

import requests

_TIMEOUT_SECONDS = 60
PAUSES = (0.5, 1, 2, 4, 8, 16, 32)
"""Before each further try."""

CONNECTION_FAULTS = (
    requests.ConnectionError,
    requests.Timeout,
    requests.exceptions.ChunkedEncodingError,
)


class GuardedSession(requests.Session):
    def __init__(self, site: str, token: str) -> None:
        super().__init__()
        self.headers["User-Agent"] = "pacgrade"
        self._origin = urlsplit(site)[:2]
        self._token = token

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        """Every request comes through here, each step of a redirect too."""
        request.headers.pop("Authorization", None)
        # An upload is signed by its own fields, and must go without the token even to Canvas.
        is_upload = "multipart" in str(request.headers.get("Content-Type"))
        if urlsplit(request.url or "")[:2] == self._origin and not is_upload:
            request.headers["Authorization"] = f"Bearer {self._token}"
        options["timeout"] = _TIMEOUT_SECONDS
        # A write whose reply is lost may have been made. Only its sender can find out.
        is_safe_to_repeat = request.method == "GET"
        for pause in PAUSES:
            try:
                response = super().send(request, **options)
            except CONNECTION_FAULTS as fault:
                if not is_safe_to_repeat or isinstance(fault, requests.exceptions.SSLError):
                    raise
            else:
                is_passing = is_safe_to_repeat and response.status_code in (500, 502, 503, 504)
                if response.history or not (is_passing or _is_throttled(response)):
                    return response
                response.close()
            time.sleep(pause)
        return super().send(request, **options)


def _is_throttled(response: requests.Response) -> bool:
    is_older_form = response.status_code == 403 and b"Rate Limit Exceeded" in response.content
    return is_older_form or response.status_code == 429
