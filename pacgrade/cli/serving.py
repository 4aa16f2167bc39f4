"""pacgrade serve, and the commands that set it up."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pacgrade.cli.options import HERE, RESULTS, CourseFolder, Jobs, OutFolder
from pacgrade.errors import PacgradeError

if TYPE_CHECKING:
    from pacgrade.server.state import State

_LOOPBACK = "127.0.0.1"

Url = Annotated[str, typer.Option(metavar="URL")]
PublicUrl = Annotated[str, typer.Option("--url", metavar="URL", help="The tool's public address.")]


def serve(
    url: PublicUrl = "",
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="To listen on.")] = _LOOPBACK,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N")] = 8000,
    demo: Annotated[
        bool, typer.Option("--demo", help="Try both roles with no LMS, on throwaway data.")
    ] = False,
    course: CourseFolder = HERE,
    out: OutFolder = RESULTS,
    jobs: Jobs = None,
) -> None:
    """Run the LTI tool, in which students hand in from the LMS."""
    _require_extra()
    import logging
    import signal
    import socket
    import tempfile

    import uvicorn

    from pacgrade.course import Course
    from pacgrade.server.hub import Hub
    from pacgrade.server.lti.registration import LOOPBACK
    from pacgrade.server.web.application import make_application
    from pacgrade.server.web.demo import add_synthetic_class

    if demo and (url or host != _LOOPBACK or out != RESULTS or course != HERE):
        raise PacgradeError(
            "--demo takes no --url, --host, --course or --out: it asks for no login."
        )
    if host not in LOOPBACK and not url.startswith("https://"):
        raise PacgradeError("Beyond loopback, give the tool's public https address with --url.")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # uvicorn raises the signal again once it has stopped, and the cleaning up must still run.
    signal.signal(signal.SIGTERM, lambda *details: _exit_quietly())
    with ExitStack() as stack:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = stack.enter_context(socket.create_server((host, port), family=family))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        local = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        url = _public(url or local)
        if demo:
            course = Course.shipped().root
            out = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="pacgrade-demo-")))
        hub = stack.enter_context(Hub(Course.load(course).root, out.resolve(), jobs))
        if demo:
            add_synthetic_class(hub)
        application = make_application(hub, url, is_demo=demo)
        typer.echo(f"Serving {url} on {local}")
        # No access log: the address of a registration holds its secret.
        settings = uvicorn.Config(application, log_level="warning", access_log=False, ws="none")
        uvicorn.Server(settings).run([listener])


def invite(url: PublicUrl, out: OutFolder = RESULTS) -> None:
    """Make a one-time address for dynamic registration."""
    with _state(out) as state:
        typer.echo(f"{_public(url)}/lti/register/{state.invite()}")


def register(
    issuer: Url,
    client_id: Annotated[str, typer.Option(metavar="ID")],
    auth_url: Url,
    token_url: Url,
    keys_url: Url,
    audience: Annotated[str, typer.Option(metavar="URL", help="If not the token URL.")] = "",
    deployment: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Allow only these. By default, any.")
    ] = None,
    out: OutFolder = RESULTS,
) -> None:
    """Register an LMS by hand, or change its registration."""
    with _state(out) as state:
        from pacgrade.server.lti.registration import Registration

        deployments = tuple(deployment or ())
        new = Registration(issuer, client_id, auth_url, token_url, keys_url, audience, deployments)
        state.register(new, replace=True)
    typer.echo(f"Registered {issuer} as client {client_id}.")


def unregister(issuer: str, client_id: str, out: OutFolder = RESULTS) -> None:
    """Stop trusting an LMS. Its gradebooks stay."""
    with _state(out) as state:
        state.unregister(issuer, client_id)


def status(out: OutFolder = RESULTS) -> None:
    """List the registrations, and each course's gradebook."""
    from pacgrade.cli.desk import say

    with _state(out) as state:
        say(f"{each.issuer}, client {each.client_id}" for each in state.registrations())
        say(
            f"{link.placement.course_title or 'A course'}: {link.placement.assignment} "
            f"--out {state.folder_of(link.course)}"
            for link in state.links()
        )


def rotate_key(
    drop_old: Annotated[
        bool, typer.Option("--drop-old", help="Withdraw the old keys at once, as after a leak.")
    ] = False,
    out: OutFolder = RESULTS,
) -> None:
    """Sign with a new key from now on."""
    with _state(out) as state:
        state.keys.rotate(keep_old=not drop_old)


@contextmanager
def _state(out: Path) -> Iterator["State"]:
    _require_extra()
    from pacgrade.server.state import State

    with closing(State(out)) as state:
        yield state


def _public(url: str) -> str:
    from pacgrade.server.lti.registration import require_secure

    return require_secure(url.strip().rstrip("/"))


def _exit_quietly() -> None:
    raise SystemExit


def _require_extra() -> None:
    if not all(map(find_spec, ("fastapi", "joserfc", "python_multipart", "uvicorn"))):
        raise PacgradeError("The server needs pacgrade's `lti` extra: pacgrade[lti].")
