"""The routes put together, under the guards that every request passes."""

import logging
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from starlette.middleware.trustedhost import TrustedHostMiddleware

from pacgrade.errors import PacgradeError
from pacgrade.server.classroom import NotAllowed
from pacgrade.server.hub import Hub
from pacgrade.server.lti.registration import LtiError
from pacgrade.server.web import demo, launching, limits, staff, students
from pacgrade.server.web.sessions import Signer
from pacgrade.server.web.site import Site

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def make_application(hub: Hub, url: str, *, is_demo: bool = False) -> FastAPI:
    """The demonstration's routes and an LMS's are never served together."""
    if is_demo and hub.state.registrations():
        raise PacgradeError("The demonstration cannot run where an LMS is registered.")
    site = Site(hub, url, Signer(hub.state.keys.session_secret()), is_demo)
    app = FastAPI(openapi_url=None)
    app.state.site, app.state.rate = site, limits.UploadRate()
    for router in (
        demo.router if is_demo else launching.make_router(),
        students.router,
        staff.router,
    ):
        app.include_router(router)
    if is_demo:
        # It asks for no login, so no other site may reach it under a name of its own.
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=[urlsplit(url).hostname or ""])

    def refusal(message: str, status: int) -> Response:
        return site.page("message.html", status=status, title="That did not work", message=message)

    @app.exception_handler(PacgradeError)
    def explain(request: Request, error: PacgradeError) -> Response:
        if isinstance(error, LtiError | NotAllowed):
            return refusal(str(error), 403 if isinstance(error, NotAllowed) else 400)
        # Its text may quote a check, or name a file of the server's.
        logging.getLogger("pacgrade").error("%s", error)
        return refusal("The grader has a fault. Try again soon, or tell your instructor.", 503)

    @app.middleware("http")
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        most = limits.MAX_FORM_BYTES + limits.MAX_UPLOAD_BYTES * (request.url.path == "/upload")
        if "transfer-encoding" in request.headers:
            response = refusal("A request must state its length.", 411)
        elif int(request.headers.get("content-length", 0)) > most:
            megabytes = limits.MAX_UPLOAD_BYTES // 2**20
            response = refusal(f"An upload may be {megabytes} MB at most. Clear its outputs.", 413)
        else:
            response = await answer(request)
        response.headers.update(_HEADERS)
        return response

    return app
