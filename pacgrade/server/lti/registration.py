"""What the tool knows of one LMS, and the rule for every address that it is told to use."""

from urllib.parse import urlsplit

from msgspec import Struct

from pacgrade.errors import PacgradeError

LOOPBACK = ("127.0.0.1", "localhost", "::1")


class LtiError(PacgradeError):
    """The message may be shown to whoever sent the request."""


class Registration(Struct, frozen=True):
    issuer: str
    client_id: str
    auth_url: str
    token_url: str
    keys_url: str
    audience: str = ""
    """Of the assertion that asks for a token, where that is not `token_url`."""
    deployments: tuple[str, ...] = ()
    """Empty allows any."""

    def __post_init__(self) -> None:
        for url in (self.auth_url, self.token_url, self.keys_url):
            require_secure(url)


def require_secure(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_local = parts.scheme == "http" and parts.hostname in LOOPBACK
        # Parsers disagree on the host of an address with a user name or a backslash.
        is_plain = bool(parts.hostname) and not set(parts.netloc) & set("@\\ ")
        if is_plain and (is_local or parts.scheme == "https"):
            return url
    except ValueError:
        pass
    raise LtiError(f"{url[:200]!r} is not an https address.")


def origin(url: str) -> str:
    return "{}://{}".format(*urlsplit(url))
