"""The second half of a launch: the platform's signed message, and every check on it."""

import time
from collections.abc import Iterable
from typing import Annotated, Any, Literal
from urllib.parse import parse_qs, urlsplit

import msgspec
from joserfc import jws
from joserfc.errors import JoseError
from msgspec import Struct, field

from pacgrade.server.lti.logins import LOGIN_SECONDS, Login
from pacgrade.server.lti.registration import LtiError
from pacgrade.server.lti.services import Services

SPEC = "https://purl.imsglobal.org/spec/"
CLAIM = f"{SPEC}lti/claim/"

_COURSE_ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_LEEWAY_SECONDS = 60
# Platforms add header fields of their own.
_RS256_ONLY = jws.JWSRegistry(algorithms=["RS256"], strict_check_header=False)

Id = Annotated[str, msgspec.Meta(min_length=1, max_length=255)]


class Named(Struct, frozen=True):
    id: Id
    title: str | None = None


class GradeService(Struct, frozen=True):
    scope: list[str] = []
    lineitem: str | None = None
    lineitems: str | None = None


class RosterService(Struct, frozen=True):
    context_memberships_url: str = ""


class DeepLinking(Struct, frozen=True):
    deep_link_return_url: str
    accept_types: list[str]
    data: Any = None


class Launch(Struct, frozen=True, kw_only=True):
    iss: str
    aud: str | list[str]
    azp: str | None = None
    exp: float
    iat: float
    nbf: float = 0
    nonce: str
    sub: Id | None = None
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    email: str | None = None
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = field(
        name=f"{CLAIM}message_type"
    )
    version: Literal["1.3.0"] = field(name=f"{CLAIM}version")
    deployment: Id = field(name=f"{CLAIM}deployment_id")
    target: str = field(name=f"{CLAIM}target_link_uri", default="")
    roles: list[str] = field(name=f"{CLAIM}roles")
    link: Named | None = field(name=f"{CLAIM}resource_link", default=None)
    context: Named | None = field(name=f"{CLAIM}context", default=None)
    custom: dict[str, Any] | None = field(name=f"{CLAIM}custom", default=None)
    grades: GradeService = field(name=f"{SPEC}lti-ags/claim/endpoint", default=GradeService())
    roster: RosterService = field(
        name=f"{SPEC}lti-nrps/claim/namesroleservice", default=RosterService()
    )
    deep_linking: DeepLinking | None = field(
        name=f"{SPEC}lti-dl/claim/deep_linking_settings", default=None
    )

    @property
    def full_name(self) -> str:
        return self.name or " ".join(filter(None, (self.given_name, self.family_name)))

    @property
    def assignment(self) -> str:
        """Some platforms keep a link's address, and some only its custom parameters."""
        in_target = parse_qs(urlsplit(self.target).query).get("assignment", [""])[0]
        return str((self.custom or {}).get("assignment") or in_target)


def is_staff(roles: Iterable[str]) -> bool:
    """By course roles alone: Canvas also tells of the institution's, which a student may hold."""
    return _has_role(roles, "Instructor")


def is_learner(roles: Iterable[str]) -> bool:
    return _has_role(roles, "Learner")


def _has_role(roles: Iterable[str], name: str) -> bool:
    whole, part = (name, f"{_COURSE_ROLE}#{name}"), f"{_COURSE_ROLE}/{name}#"
    return any(role in whole or role.startswith(part) for role in roles)


def verify_launch(token: str, login: Login, services: Services, tool_url: str) -> Launch:
    registration = login.registration
    try:
        signed = jws.extract_compact(token.encode(), registry=_RS256_ONLY)
        if not isinstance(kid := signed.headers().get("kid"), str) or not kid:
            raise LtiError("The launch names no key.")
        if not jws.validate_compact(
            signed, services.platform_key(registration, kid), registry=_RS256_ONLY
        ):
            raise LtiError("The launch's signature is wrong.")
        launch = msgspec.json.decode(signed.payload, type=Launch)
    except (JoseError, ValueError, TypeError, msgspec.DecodeError) as error:
        raise LtiError(f"This is no valid LTI 1.3 launch: {str(error)[:300]}") from None

    now, client = time.time(), registration.client_id
    is_linking = launch.message_type == "LtiDeepLinkingRequest"
    is_ours = f"{launch.target.partition('?')[0]}/".startswith(f"{tool_url}/")
    requirements = {
        "comes from another issuer": launch.iss == registration.issuer,
        "is meant for another tool": launch.aud in (client, [client])
        and launch.azp in (None, client),
        "has expired": launch.exp > now - _LEEWAY_SECONDS,
        "is dated in the future": max(launch.iat, launch.nbf) < now + _LEEWAY_SECONDS,
        "is too old": launch.iat > now - LOGIN_SECONDS - _LEEWAY_SECONDS,
        "answers another login": launch.nonce == login.nonce,
        "is from a deployment that is not registered": (
            launch.deployment in (registration.deployments or [launch.deployment])
        ),
        "has no address of this tool as its target": is_ours or (is_linking and not launch.target),
        "names no user": is_linking or launch.sub,
        "names no resource link": is_linking or launch.link,
        "has no deep-linking settings": not is_linking or launch.deep_linking,
    }
    for fault, holds in requirements.items():
        if not holds:
            raise LtiError(f"The launch {fault}.")
    return launch if is_linking else msgspec.structs.replace(launch, deep_linking=None)
