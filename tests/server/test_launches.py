import time

import pytest
import requests
from server.fake_lms import CLAIM, INSTRUCTOR, LEARNER, ROLE, SPEC, private_key
from server.tool import field

from pacgrade.server.lti import services
from pacgrade.server.lti.keys import Keys
from pacgrade.server.lti.registration import LtiError, Registration

GONE = object()
NOW = int(time.time())
INSTITUTION = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#"

# Each is a change of claims, a change of signing, and the cause that must be named.
CERTIFICATION_REJECTS = {
    "no kid": ({}, {"kid": None}, "names no key"),
    "wrong kid": ({}, {"kid": "unlisted"}, "does not list"),
    "wrong version": ({f"{CLAIM}version": "11.3"}, {}, "version"),
    "no version": ({f"{CLAIM}version": GONE}, {}, "version"),
    "not LTI 1.3": (None, {}, "no valid LTI 1.3 launch"),
    "claims missing": ({"aud": GONE, "iss": GONE, f"{CLAIM}roles": GONE}, {}, "missing required"),
    "bad times": ({"iat": 11111, "exp": 22222}, {}, "has expired"),
    "no message type": ({f"{CLAIM}message_type": GONE}, {}, "message_type"),
    "no roles": ({f"{CLAIM}roles": GONE}, {}, "roles"),
    "no deployment": ({f"{CLAIM}deployment_id": GONE}, {}, "deployment_id"),
    "no resource link id": ({f"{CLAIM}resource_link": {"title": "x"}}, {}, "resource_link"),
    "no sub": ({"sub": GONE}, {}, "names no user"),
}
OTHER_REJECTS = {
    "another key": ({}, {"key": private_key("stranger")}, "signature is wrong"),
    "a shared secret": ({}, {"key": "s" * 40, "algorithm": "HS256"}, "no valid"),
    "another issuer": ({"iss": "https://other.example.edu"}, {}, "another issuer"),
    "another audience": ({"aud": "other"}, {}, "another tool"),
    "wrong azp": ({"azp": "other"}, {}, "another tool"),
    "no exp": ({"exp": GONE}, {}, "exp"),
    "from the future": ({"iat": NOW + 9000, "exp": NOW + 9999}, {}, "in the future"),
    "issued long ago": ({"iat": NOW - 9000}, {}, "too old"),
    "another nonce": ({"nonce": "other"}, {}, "another login"),
    "another target": ({f"{CLAIM}target_link_uri": "https://other.example.edu"}, {}, "target"),
    "unknown assignment": ({f"{CLAIM}custom": {"assignment": "<b>"}}, {}, "&lt;b&gt;"),
    "a link that staff never placed": ({f"{SPEC}lti-ags/claim/endpoint": GONE}, {}, "open this"),
}


def changed(claims, changes):
    return {key: value for key, value in (claims | changes).items() if value is not GONE}


def role_shown(page):
    assert page.status_code == 200, page.text
    return (
        "staff" if "Class report" in page.text else "student" if "Hand in" in page.text else "guest"
    )


@pytest.mark.parametrize("name", CERTIFICATION_REJECTS | OTHER_REJECTS)
def test_it_is_rejected(campus, lms, name):
    changes, signing, cause = (CERTIFICATION_REJECTS | OTHER_REJECTS)[name]
    claims = lms.claims("ada", [LEARNER], "tiny")
    claims = {"name": "badltilaunch"} if changes is None else changed(claims, changes)
    page = campus.tool.launch(lms, claims, **signing)
    assert page.status_code == 400 and cause in page.text and 'name="session"' not in page.text


@pytest.mark.parametrize(("role", "shown"), [("Instructor", "staff"), ("Learner", "student")])
def test_the_certifications_nine_are_accepted(campus, lms, role, shown):
    roles, context = f"{CLAIM}roles", f"{CLAIM}context"
    for changes, expected in [
        ({}, shown),
        ({roles: [f"{INSTITUTION}Staff", ROLE + role, f"{ROLE}Mentor"]}, shown),
        ({roles: [role]}, shown),
        ({roles: ["http://purl.imsglobal.org/vocab/lis/v2/unknown/unknown#Helper"]}, "guest"),
        ({roles: [""]}, "guest"),
        ({"name": GONE}, shown),
        ({"email": GONE, "name": GONE, "given_name": "Ada", "family_name": "Quill"}, shown),
        ({"email": GONE, "name": GONE}, shown),
        ({"name": GONE, context: GONE}, shown),
    ]:
        claims = changed(lms.claims("ada", [ROLE + role], "tiny"), changes)
        assert role_shown(campus.tool.launch(lms, claims)) == expected, changes


def test_staff_rights_come_from_course_roles_only(campus, lms):
    elsewhere = [LEARNER, f"{INSTITUTION}Instructor", f"{INSTITUTION}Administrator"]
    assert role_shown(campus.open(lms, "ada", elsewhere)) == "student"
    assert (
        role_shown(campus.open(lms, "ta", [f"{ROLE[:-1]}/Instructor#TeachingAssistant"])) == "staff"
    )


def test_audiences_clocks_and_deployments(campus, new_lms):
    lms = new_lms("canvas", "--deployment", "d1")
    claims = lms.claims("ada", [LEARNER], "tiny")
    for changes, status in [
        ({"aud": [lms.client_id], "azp": lms.client_id, "iat": claims["iat"] + 5}, 200),
        ({"aud": [lms.client_id, "other"], "azp": lms.client_id}, 400),
        ({f"{CLAIM}deployment_id": "d2"}, 400),
    ]:
        assert campus.tool.launch(lms, claims | changes).status_code == status


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(campus, lms):
    def begun():
        asked, cookie = campus.tool.log_in(lms, "GET")
        token = lms.sign(lms.claims("ada", [LEARNER], "tiny") | {"nonce": asked["nonce"]})
        return {"id_token": token, "state": asked["state"]}, cookie

    fields, cookie = begun()
    replies = [campus.tool.post("/lti/launch", fields, headers=cookie) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 400]
    fields, cookie = begun()
    planted = fields | {"binding": cookie["Cookie"].partition("=")[2]}
    page = campus.tool.post("/lti/launch", planted, headers={"Origin": "https://other.example.edu"})
    assert page.status_code == 400 and "Open in a new window" in page.text


def test_deep_linking(campus, lms):
    settings = {"deep_link_return_url": f"{lms.url}/back", "accept_types": ["ltiResourceLink"]}
    linking = {
        f"{CLAIM}message_type": "LtiDeepLinkingRequest",
        f"{CLAIM}resource_link": GONE,
        f"{SPEC}lti-dl/claim/deep_linking_settings": settings | {"data": "opaque"},
    }
    student, teacher = (
        campus.tool.launch(lms, changed(lms.claims("x", [role], ""), linking))
        for role in (LEARNER, INSTRUCTOR)
    )
    assert student.status_code == 403
    choosing = field(teacher, "choosing")
    assert campus.tool.post("/staff", {"session": choosing}).status_code == 400
    back = campus.tool.post("/lti/choose", {"choosing": choosing, "assignment": "tiny"})
    message = lms.tool_message(field(back, "JWT"), lms.issuer)
    [item] = message[f"{SPEC}lti-dl/claim/content_items"]
    assert (item["lineItem"]["scoreMaximum"], item["custom"]) == (10, {"assignment": "tiny"})
    assert message[f"{CLAIM}message_type"] == "LtiDeepLinkingResponse" and message["nonce"]
    assert (message[f"{SPEC}lti-dl/claim/data"], message[f"{CLAIM}deployment_id"]) == (
        "opaque",
        "d1",
    )


def test_dynamic_registration_needs_a_secret_that_works_once(campus, new_lms):
    lms = new_lms(register=False)
    query = {
        "openid_configuration": f"{lms.url}/configuration",
        "registration_token": "registering",
    }
    assert requests.get(f"{campus.tool.url}/lti/register/guess", query).status_code == 400
    assert lms.log == []
    address = campus.lti("invite", "--url", campus.tool.url).strip()
    assert requests.get(address).status_code == 400  # A look at it uses nothing up.
    assert "org.imsglobal.lti.close" in requests.get(address, query).text
    assert "used or too old" in requests.get(address, query).text
    page = campus.open(lms, "ada")
    assert role_shown(page) == "student"
    campus.lti("unregister", lms.issuer, lms.client_id)
    assert campus.tool.press(page, "/assignment").status_code == 400


def test_the_tools_key_rotates_without_a_restart(campus):
    def kids():
        return [key["kid"] for key in requests.get(f"{campus.tool.url}/lti/keys").json()["keys"]]

    [first] = kids()
    campus.lti("rotate-key")
    old, second = kids()
    campus.lti("rotate-key", "--drop-old")
    assert old == first and len({first, second, *kids()}) == 3 and len(kids()) == 1
    assert (campus.out / "keys").stat().st_mode & 0o077 == 0


def test_an_unknown_kid_is_fetched_again_but_not_at_any_rate(lms, tmp_path, monkeypatch):
    known, calls = (
        Registration("i", "c", *[f"{lms.url}/keys"] * 3),
        services.Services(Keys(tmp_path)),
    )
    calls.platform_key(known, "first")
    lms.kid = "second"
    with pytest.raises(LtiError):
        calls.platform_key(known, "second")
    monkeypatch.setattr(services, "_KEYS_REFETCH_SECONDS", 0)
    assert calls.platform_key(known, "second").kid == "second"
    assert lms.log == ["GET /keys"] * 2
