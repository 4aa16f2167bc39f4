"""Dynamic registration: the tool reads a platform's configuration, and posts its own."""

from urllib.parse import urlsplit

from msgspec import Struct

from pacgrade.server.lti.launches import SPEC
from pacgrade.server.lti.registration import Registration
from pacgrade.server.lti.services import LINE_ITEM_SCOPE, ROSTER_SCOPE, SCORE_SCOPE, call, read


class _Configuration(Struct):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    registration_endpoint: str
    authorization_server: str | None = None


class _Registered(Struct):
    client_id: str


def register_dynamically(configuration_url: str, token: str, tool_url: str) -> Registration:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    platform = read(call("GET", configuration_url, headers=headers), _Configuration)
    launch = f"{tool_url}/lti/launch"
    message = {
        "type": "LtiDeepLinkingRequest",
        "target_link_uri": launch,
        "label": "pacgrade",
        "placements": ["assignment_selection"],
    }
    tool = {
        "application_type": "web",
        "grant_types": ["client_credentials", "implicit"],
        "response_types": ["id_token"],
        "initiate_login_uri": f"{tool_url}/lti/login",
        "redirect_uris": [launch],
        "client_name": "pacgrade",
        "jwks_uri": f"{tool_url}/lti/keys",
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": f"{SCORE_SCOPE} {LINE_ITEM_SCOPE} {ROSTER_SCOPE}",
        f"{SPEC}lti-tool-configuration": {
            "domain": urlsplit(tool_url).netloc,
            "target_link_uri": launch,
            "claims": ["iss", "sub", "name", "email"],
            "messages": [message],
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    }
    made = read(
        call("POST", platform.registration_endpoint, headers=headers, json=tool), _Registered
    )
    return Registration(
        platform.issuer,
        made.client_id,
        platform.authorization_endpoint,
        platform.token_endpoint,
        platform.jwks_uri,
        platform.authorization_server or "",
    )
