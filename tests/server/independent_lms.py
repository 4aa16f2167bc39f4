"""An LMS's pages around the lti1p3platform package, which makes and checks every message."""

import json
from html import escape
from urllib.parse import parse_qsl

from cryptography.hazmat.primitives import serialization as pem
from lti1p3platform import ltiplatform, message_launch, oidc_login, service_connector
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from server.fake_lms import INSTRUCTOR, LEARNER, Listener, private_key

STORAGE = """<script>
const kept = {};
addEventListener("message", ({data, source, origin}) => {
  if (data.subject === "lti.put_data") kept[origin + data.key] = data.value;
  const value = kept[origin + data.key];
  source.postMessage({...data, subject: data.subject + ".response", value}, origin);
});
</script>"""


def concrete(base, **methods):
    """The package's base classes ask for more methods than one run calls."""
    return type(base.__name__, (base,), dict.fromkeys(base.__abstractmethods__) | methods)


class IndependentLms(Listener):
    def __init__(self, tool_url):
        super().__init__()
        # Another site than the tool's 127.0.0.1, so that the tool's cookies are third-party.
        self.url = self.url.replace("127.0.0.1", "localhost")
        self.item, self.scores, self.offers_storage = None, [], False
        key = private_key("independent")
        secret = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
        public = key.public_key().public_bytes(
            pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo
        )
        registration = (
            Registration()
            .set_iss(self.url)
            .set_client_id("independent")
            .set_deployment_id("1")
            .set_oidc_login_url(f"{tool_url}/lti/login")
            .set_launch_url(f"{tool_url}/lti/launch")
            .set_deeplink_launch_url(f"{tool_url}/lti/launch")
            .set_tool_key_set_url(f"{tool_url}/lti/keys")
            .set_platform_private_key(secret.decode())
            .set_platform_public_key(public.decode())
        )
        self.platform = concrete(
            ltiplatform.LTI1P3PlatformConfAbstract,
            init_platform_config=lambda _: None,
            _registration=registration,
        )()

    def registration(self):
        urls = (f"--{name}-url={self.url}/{name}" for name in ("auth", "token", "keys"))
        return ["--issuer", self.url, "--client-id", "independent", *urls]

    def answer(self, handler, line):
        form = dict(parse_qsl(handler.body.decode()))
        request = concrete_request(handler)
        page = {"Content-Type": "text/html"}
        match line:
            case "GET /keys":
                return 200, self.platform.get_jwks(), {}
            case "POST /token":
                return 200, self.platform.get_access_token(form), {}
            case "GET /course":
                return 200, self._course_page(handler.query["as"]), page
            case "GET /auth":
                return 200, self._launch(request), page
            case "POST /chosen":
                [self.item] = self.platform.validate_deeplinking_resp(form)
                return 200, f"<p>Added {escape(self.item['title'])}", page
            case "POST /items/1/scores":
                service = concrete(
                    service_connector.AssignmentsGradesService,
                    update_score=lambda _, item, score: self._take(score),
                )(request, self.platform, f"{self.url}/items")
                return service.handle_update_score("1").code, "", {}
            case "GET /members":
                service = concrete(
                    service_connector.NamesRoleProvisioningService,
                    get_context_by_id=lambda _: service_connector.Context("1", "PAC", "PAC"),
                    get_member_data_page=lambda _: {"content": self._members()},
                )(request, self.platform, f"{self.url}/members")
                return 200, service.handle_get_members().result, {}
        return 404, "", {}

    def _take(self, score):
        self.scores.append(score)
        return UpdateScoreStatus.SUCCESS

    def _members(self):
        return [{"user_id": n, "roles": [LEARNER], "name": n.title()} for n in ("ada", "absent")]

    def _course_page(self, user):
        login = concrete(oidc_login.OIDCLoginAbstract, _lti_message_hint="hint")(
            None, self.platform
        )
        url = (
            login.prepare_preflight_url(user) + "&lti_storage_target=_parent" * self.offers_storage
        )
        return (
            f'{STORAGE}<iframe title="Tool" width="900" height="700" src="{escape(url)}"></iframe>'
        )

    def _launch(self, request):
        user = request.get_data["login_hint"]
        launch = concrete(
            message_launch.LTIAdvantageMessageLaunchAbstract,
            render_launch_form=lambda _, data: data,
        )(request, self.platform)
        launch.set_user_data(user, [INSTRUCTOR if user == "teacher" else LEARNER], user.title())
        launch.set_launch_context_claim("1", context_title="A synthetic course")
        if self.item is None:
            launch.set_dl(f"{self.url}/chosen")
        else:
            launch.set_resource_link_claim("1")
            launch.set_launch_url(self.item["url"])
            launch.set_ags(f"{self.url}/items", f"{self.url}/items/1")
            launch.set_nrps(f"{self.url}/members")
        data = launch.lti_launch()
        fields = "".join(
            f'<input name="{name}" value="{data[name]}">' for name in ("state", "id_token")
        )
        form = f'<form method="post" action="{data["launch_url"]}">{fields}</form>'
        return f"{form}<script>document.forms[0].submit()</script>"


def concrete_request(handler):
    is_json = "json" in handler.headers.get("Content-Type", "")
    described = {
        "method": handler.command,
        "get_data": handler.query,
        "headers": handler.headers,
        "json": is_json and json.loads(handler.body),
    }
    return type("Request", (Request,), {"build_metadata": lambda *_: described})(None)
