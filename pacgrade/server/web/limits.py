"""Limits on the size of requests and the rate of uploads, applied before a body is read."""

import time
from collections import defaultdict, deque

MAX_UPLOAD_BYTES = 100 * 2**20
MAX_FORM_BYTES = 2**18
MAX_UPLOADS, WINDOW_SECONDS = 30, 600


class UploadRate:
    def __init__(self) -> None:
        self._times: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MAX_UPLOADS))

    def allows(self, student: str) -> bool:
        times, now = self._times[student], time.monotonic()
        if len(times) == MAX_UPLOADS and now - times[0] < WINDOW_SECONDS:
            return False
        times.append(now)
        return True
