"""Calls to a platform: its keys, access tokens, scores (AGS) and roster (NRPS)."""

import secrets
import threading
import time
from collections import defaultdict
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec
import requests
from joserfc.errors import JoseError
from joserfc.jwk import RSAKey
from msgspec import Struct

from pacgrade.server.lti.keys import Keys
from pacgrade.server.lti.registration import LtiError, Registration, origin, require_secure

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
LINE_ITEM_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"

_MEDIA = "application/vnd.ims.{}+json".format
_TIMEOUT_SECONDS = 15
_KEYS_KEPT_SECONDS, _KEYS_REFETCH_SECONDS = 3600, 10
_MOST_PAGES = 2000

Shape = TypeVar("Shape")


class PlatformError(LtiError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Member(Struct):
    user_id: str
    roles: list[str] = []
    status: str = "Active"
    name: str | None = None
    email: str | None = None


class _Members(Struct):
    members: list[Member]


class _Token(Struct):
    access_token: str
    expires_in: float = 60


class _LineItem(Struct):
    id: str


class _KeySet(Struct):
    keys: list[dict[str, Any]]


def call(method: str, url: str, **options: Any) -> requests.Response:
    """Follows no redirect, which could take a token elsewhere."""
    headers = {"User-Agent": "pacgrade", **options.pop("headers", {})}
    try:
        response = requests.request(
            method,
            require_secure(url),
            headers=headers,
            timeout=_TIMEOUT_SECONDS,
            allow_redirects=False,
            **options,
        )
    except requests.RequestException as error:
        raise PlatformError(f"{origin(url)} did not answer ({type(error).__name__}).") from None
    if (status := response.status_code) >= 300:
        raise PlatformError(f"{origin(url)} answered {status}: {response.text[:200]}", status)
    return response


def read(response: requests.Response, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(response.content, type=shape, strict=False)
    except msgspec.DecodeError as error:
        raise PlatformError(f"{origin(response.url)} sent an odd reply: {error}") from None


class Services:
    """Everything is kept by whole registration: every hosted Canvas has the same issuer."""

    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._platform_keys: dict[Registration, tuple[float, dict[str, Any]]] = {}
        self._tokens: dict[tuple[Registration, str], tuple[float, str]] = {}
        self._turns: dict[object, threading.Lock] = defaultdict(threading.Lock)

    def platform_key(self, registration: Registration, kid: str) -> RSAKey:
        with self._turns[registration]:
            fetched, keys = self._platform_keys.get(registration, (0, {}))
            if time.time() - fetched > (
                _KEYS_KEPT_SECONDS if kid in keys else _KEYS_REFETCH_SECONDS
            ):
                try:
                    listed = read(call("GET", registration.keys_url), _KeySet).keys
                    keys = {key.get("kid", ""): key for key in listed}
                except PlatformError:
                    # Keys that worked an hour ago serve through an outage.
                    if kid not in keys:
                        raise
                self._platform_keys[registration] = time.time(), keys
        try:
            return RSAKey.import_key(keys[kid])
        except (KeyError, ValueError, JoseError):
            raise LtiError("The launch is signed with a key that the LMS does not list.") from None

    def post_score(self, registration: Registration, line_item: str, score: dict[str, Any]) -> None:
        parts = urlsplit(line_item)  # Moodle's has a query, which must stay at the end.
        url = parts._replace(path=f"{parts.path.rstrip('/')}/scores").geturl()
        headers = {"Content-Type": _MEDIA("lis.v1.score")}
        self._call(registration, SCORE_SCOPE, "POST", url, headers, data=msgspec.json.encode(score))

    def line_item(self, registration: Registration, url: str, wanted: dict[str, Any]) -> str:
        """That of the resource link, made if it has none."""
        headers = {"Accept": _MEDIA("lis.v2.lineitemcontainer")}
        query = {"resource_link_id": wanted["resourceLinkId"]}
        found = self._call(registration, LINE_ITEM_SCOPE, "GET", url, headers, params=query)
        for item in read(found, list[_LineItem]):
            return item.id
        headers = dict.fromkeys(("Accept", "Content-Type"), _MEDIA("lis.v2.lineitem"))
        body = msgspec.json.encode(wanted)
        made = self._call(registration, LINE_ITEM_SCOPE, "POST", url, headers, data=body)
        return read(made, _LineItem).id

    def members(self, registration: Registration, url: str) -> list[Member]:
        members, headers = [], {"Accept": _MEDIA("lti-nrps.v2.membershipcontainer")}
        for _ in range(_MOST_PAGES):
            response = self._call(registration, ROSTER_SCOPE, "GET", url, headers)
            members += read(response, _Members).members
            if not (following := response.links.get("next", {}).get("url")):
                return members
            if origin(following) != origin(url):
                break
            url = following
        raise PlatformError("The roster's pages never end, or lead to another host.")

    def authorise(self, registration: Registration, scope: str) -> str:
        key = (registration, scope)
        with self._turns[key]:
            expires, token = self._tokens.get(key, (0, ""))
            if time.time() < expires:
                return token
            client, audience = (
                registration.client_id,
                registration.audience or registration.token_url,
            )
            claims = {"iss": client, "sub": client, "aud": audience, "jti": secrets.token_hex(16)}
            form = {
                "grant_type": "client_credentials",
                "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
                "client_assertion": self._keys.sign(claims),
                "scope": scope,
            }
            granted = read(call("POST", registration.token_url, data=form), _Token)
            self._tokens[key] = time.time() + 0.8 * granted.expires_in, granted.access_token
            return granted.access_token

    def _call(
        self,
        registration: Registration,
        scope: str,
        method: str,
        url: str,
        headers: dict[str, str],
        **options: Any,
    ) -> requests.Response:
        bearer = {"Authorization": f"Bearer {self.authorise(registration, scope)}"}
        try:
            return call(method, url, headers=headers | bearer, **options)
        except PlatformError as error:
            if error.status == 401:
                self._tokens.pop((registration, scope), None)
            raise
