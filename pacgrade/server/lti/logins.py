"""The first half of a launch: logins that are waiting for the platform's answer."""

import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from pacgrade.server.lti.registration import LtiError, Registration

LOGIN_SECONDS = 600
MAX_WAITING = 10_000
MAX_CHARACTERS = 8_000

_PARAMETERS = ("iss", "login_hint", "target_link_uri", "lti_message_hint", "client_id")


def _secret() -> str:
    return secrets.token_urlsafe(24)


@dataclass(frozen=True)
class Login:
    registration: Registration
    parameters: dict[str, str]
    storage_frame: str
    """The platform's frame that keeps data for a browser that keeps no cookie."""
    state: str = field(default_factory=_secret)
    nonce: str = field(default_factory=_secret)
    binding: str = field(default_factory=_secret)
    """Known only to the browser that began it."""
    began: float = field(default_factory=time.monotonic)

    def redirect(self, launch_url: str) -> str:
        query = {
            "scope": "openid",
            "response_type": "id_token",
            "response_mode": "form_post",
            "prompt": "none",
            "client_id": self.registration.client_id,
            "redirect_uri": launch_url,
            "state": self.state,
            "nonce": self.nonce,
            **{name: value for name, value in self.parameters.items() if name.endswith("_hint")},
        }
        url = self.registration.auth_url
        return f"{url}{'&' if '?' in url else '?'}{urlencode(query)}"


class Logins:
    """Each is used once, and a restart forgets them all, so no launch can be replayed."""

    def __init__(self) -> None:
        self._waiting: OrderedDict[str, Login] = OrderedDict()
        self._lock = threading.Lock()

    def begin(self, known: list[Registration], given: Mapping[str, str]) -> Login:
        parameters = {name: given[name] for name in _PARAMETERS if name in given}
        frame = given.get("lti_storage_target", "")
        if not all(parameters.get(name) for name in _PARAMETERS[:3]):
            raise LtiError("A login needs iss, login_hint and target_link_uri.")
        if sum(map(len, [frame, *parameters.values()])) > MAX_CHARACTERS:
            raise LtiError(f"The login is over {MAX_CHARACTERS:,} characters.")
        fitting = [
            each
            for each in known
            if each.issuer == given["iss"] and given.get("client_id", "") in ("", each.client_id)
        ]
        if len(fitting) != 1:
            cause = "must give its client_id" if fitting else "is not registered with this tool"
            raise LtiError(f"This LMS {cause}.")
        login = Login(fitting[0], parameters, frame)
        with self._lock:
            self._waiting[login.state] = login
            if len(self._waiting) > MAX_WAITING:
                self._waiting.popitem(last=False)
        return login

    def find(self, state: str, *, use_up: bool = False) -> Login:
        with self._lock:
            login = self._waiting.pop(state, None) if use_up else self._waiting.get(state)
        if login is None or time.monotonic() - login.began > LOGIN_SECONDS:
            raise LtiError(
                "This launch is used or too old. Open the assignment from the LMS again."
            )
        return login
