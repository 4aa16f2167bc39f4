"""Who is asking. A session is a signed field of each form, so it needs no cookie or address."""

import base64
import hmac
import time
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from pacgrade.server.lti.launches import DeepLinking
from pacgrade.server.lti.registration import LtiError

SESSION_HOURS = 12

Role = Literal["staff", "student", "guest"]


class Pass(Struct, frozen=True, tag=True, kw_only=True):
    """The tag keeps one kind from standing in for another."""

    expires: float = msgspec.field(default_factory=lambda: time.time() + SESSION_HOURS * 3600)


class Session(Pass, frozen=True):
    link: int
    subject: str
    role: Role


class UploadTicket(Pass, frozen=True):
    """In the address, so that an upload can be refused unread. Alone it opens nothing."""

    student: str


class Choosing(Pass, frozen=True):
    issuer: str
    client_id: str
    deployment: str
    settings: DeepLinking


Kind = TypeVar("Kind", bound=Pass)


class Signer:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def sign(self, content: Pass) -> str:
        text = base64.urlsafe_b64encode(msgspec.json.encode(content)).decode()
        return f"{text}.{self.digest(text)}"

    def read(self, token: object, kind: type[Kind]) -> Kind:
        text, _, signature = str(token).partition(".")
        if hmac.compare_digest(signature.encode(errors="replace"), self.digest(text).encode()):
            try:
                content = msgspec.json.decode(base64.urlsafe_b64decode(text), type=kind)
            except msgspec.DecodeError:
                pass
            else:
                if content.expires > time.time():
                    return content
        raise LtiError("This page has expired. Open the assignment from the LMS again.")

    def digest(self, text: str) -> str:
        return hmac.digest(self._secret, text.encode(errors="replace"), "sha256").hex()
