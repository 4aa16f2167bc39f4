"""The routes that an LMS calls: login, launch, deep linking, keys and registration."""

import hmac
import secrets
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from pacgrade.gradebook.rules import Rules
from pacgrade.grading import worker
from pacgrade.server.classroom import NotAllowed
from pacgrade.server.lti.dynamic import register_dynamically
from pacgrade.server.lti.launches import CLAIM, SPEC, Launch, is_learner, is_staff, verify_launch
from pacgrade.server.lti.logins import LOGIN_SECONDS, Login, Logins
from pacgrade.server.lti.registration import LtiError, Registration, origin, require_secure
from pacgrade.server.lti.services import LINE_ITEM_SCOPE
from pacgrade.server.state import Placement
from pacgrade.server.web.sessions import Choosing, Role, Session
from pacgrade.server.web.site import Fields, Site, TheSite
from pacgrade.server.web.staff import staff_page
from pacgrade.server.web.students import student_page


def make_router() -> APIRouter:
    router, logins = APIRouter(prefix="/lti"), Logins()

    @router.get("/keys")
    def keys(site: TheSite) -> dict[str, Any]:
        return site.hub.state.keys.published()

    @router.api_route("/login", methods=["GET", "POST"])
    def log_in(site: TheSite, fields: Fields) -> Response:
        login = logins.begin(site.hub.state.registrations(), fields)
        onward = login.redirect(f"{site.url}/lti/launch")
        response: Response = RedirectResponse(onward, 303)
        if login.storage_frame:
            response = _storage_page(site, login, value=login.binding, onward=onward)
        return _with_cookie(response, login, LOGIN_SECONDS)

    @router.post("/launch")
    def launch(site: TheSite, fields: Fields, request: Request) -> Response:
        login, token = logins.find(fields.get("state", "")), fields.get("id_token", "")
        if "error" in fields:
            raise LtiError(
                f"The LMS refused: {fields.get('error_description', fields['error'])[:300]}"
            )
        binding = request.cookies.get(_cookie_name(login), "")
        # A form from any other site could carry an attacker's own binding.
        is_from_our_page = request.headers.get("origin") == origin(site.url)
        if not binding and is_from_our_page:
            binding = fields.get("binding", "")
        elif not binding and login.storage_frame:
            return _storage_page(site, login, id_token=token)
        logins.find(login.state, use_up=True)
        if not hmac.compare_digest(binding.encode(errors="replace"), login.binding.encode()):
            return site.page("new_window.html", status=400, parameters=login.parameters)
        message = verify_launch(token, login, site.hub.services, site.url)
        return _with_cookie(_arrive(site, login.registration, message), login, 0)

    @router.post("/choose")
    def choose(site: TheSite, fields: Fields) -> Response:
        choosing = site.signer.read(fields.get("choosing"), Choosing)
        settings = choosing.settings
        claims = {
            "iss": choosing.client_id,
            "aud": choosing.issuer,
            "nonce": secrets.token_hex(16),
            f"{CLAIM}message_type": "LtiDeepLinkingResponse",
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}deployment_id": choosing.deployment,
            f"{SPEC}lti-dl/claim/content_items": [
                _content_item(site, fields.get("assignment", ""))
            ],
            **({} if settings.data is None else {f"{SPEC}lti-dl/claim/data": settings.data}),
        }
        token = site.hub.state.keys.sign(claims)
        return site.page("returning.html", action=settings.deep_link_return_url, token=token)

    @router.get("/register/{secret}")
    def register(site: TheSite, fields: Fields, secret: str) -> Response:
        with site.hub.state.invitation(secret):
            if "openid_configuration" not in fields:
                raise LtiError("Paste this address into the LMS's form for dynamic registration.")
            given = fields["openid_configuration"], fields.get("registration_token", "")
            site.hub.state.register(register_dynamically(*given, site.url), replace=False)
        return site.page("registered.html")

    return router


def _cookie_name(login: Login) -> str:
    # With this prefix, no neighbouring host can plant one.
    return f"__Host-lti-{login.state}"


def _with_cookie(response: Response, login: Login, seconds: int) -> Response:
    """Partitioned, since browsers that block third-party cookies still keep those in a frame."""
    response.headers.append(
        "Set-Cookie",
        f"{_cookie_name(login)}={login.binding}; Max-Age={seconds}; Path=/; "
        "Secure; HttpOnly; SameSite=None; Partitioned",
    )
    return response


def _storage_page(site: Site, login: Login, **values: str) -> Response:
    job = {"frame": login.storage_frame, "origin": origin(login.registration.auth_url), **values}
    return site.page(
        "storage.html", job=job | {"key": f"pacgrade-{login.state}"}, state=login.state
    )


def _arrive(site: Site, registration: Registration, launch: Launch) -> Response:
    who = registration.issuer, registration.client_id, launch.deployment
    if settings := launch.deep_linking:
        if not is_staff(launch.roles):
            raise NotAllowed("Only the course's staff can add an assignment.")
        if "ltiResourceLink" not in settings.accept_types:
            raise LtiError("This place in the LMS takes no assignment.")
        require_secure(settings.deep_link_return_url)
        choosing = site.signer.sign(Choosing(*who, settings))
        return site.page("choosing.html", choosing=choosing, editions=site.hub.catalog.editions)

    assert launch.link and launch.sub
    grades, context = launch.grades, launch.context
    placement = Placement(
        site.assignment(launch.assignment).name,
        (context.title or "")[:200] if context else "",
        grades.lineitem or "",
        (grades.lineitems or "") if LINE_ITEM_SCOPE in grades.scope else "",
        launch.roster.context_memberships_url,
    )
    # A link outside any course is a course of its own.
    course = (*who, f"context {context.id}" if context else f"link {launch.link.id}")
    link = site.hub.state.place(course, launch.link.id, placement, by_staff=is_staff(launch.roles))
    role: Role = (
        "staff" if is_staff(launch.roles) else "student" if is_learner(launch.roles) else "guest"
    )
    visit = site.visit(Session(link.id, launch.sub, role))
    if role == "staff":
        return staff_page(site, visit, with_roster=True)
    if role == "student":
        visit.room.enrol(launch.sub, launch.full_name, launch.email or "")
        site.hub.expect_work(link)
    return student_page(site, visit)


def _content_item(site: Site, name: str) -> dict[str, Any]:
    assignment = site.assignment(name)
    outline = site.hub.catalog.pool(name).call(worker.outline, None)
    title, most = assignment.settings.title, Rules.load(assignment, outline).max_points
    return {
        "type": "ltiResourceLink",
        "title": title,
        "url": f"{site.url}/lti/launch?assignment={name}",
        "custom": {"assignment": name},
        **(
            {"lineItem": {"scoreMaximum": most, "label": title, "resourceId": name}} if most else {}
        ),
    }
