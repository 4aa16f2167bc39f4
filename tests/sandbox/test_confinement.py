import importlib.metadata
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from pacgrade.sandbox.launcher import PACKAGE
from pacgrade.sandbox.readable import lay_out_libraries

SCRIPT = Path(__file__).with_name("escapes.py")
NOBODY = 65534

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="tries Linux's system calls")


def try_to_escape(mode, python=sys.executable, script=SCRIPT, **options):
    done = subprocess.run([python, script, mode], capture_output=True, timeout=120, **options)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def assert_confined(report, mechanism):
    assert report["mechanism"] == mechanism
    assert report["escapes"] == []
    assert not report["changed_metadata"]
    assert not report["sees_token"]
    assert report["python_works"]
    assert report["probe_alone"] is None


@pytest.fixture(scope="module")
def public_install():
    """A copy that any user can run: the tests' own Python often lies in root's home."""
    python = Path(f"/usr/bin/python3.{sys.version_info.minor}")
    if os.geteuid() != 0 or not python.exists():
        pytest.skip(f"needs root, to become another user, and {python}")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        site = root / "site-packages"
        for name in ("numpy", "msgspec", "psutil", "nono-py", "pyseccomp"):
            package = importlib.metadata.distribution(name)
            for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                source = Path(package.locate_file(top))
                (shutil.copytree if source.is_dir() else shutil.copy)(source, site / top)
        shutil.copytree(PACKAGE, site / "pacgrade")
        (root / "home").mkdir(mode=0o700)
        environment = {"PYTHONPATH": str(site), "HOME": str(root / "home")}
        yield root, {"python": python, "script": shutil.copy(SCRIPT, root), "env": environment}


def test_every_attempt_works_with_no_sandbox_and_the_probe_says_so():
    report = try_to_escape("unconfined")
    assert report["untried"] == []
    assert report["changed_metadata"]
    for words in ("test_secret.py", "reach the network", "container", "WSL", "--no-sandbox"):
        assert words in report["probe"]


def test_no_attempt_works_in_the_sandbox():
    report = try_to_escape("confined")
    assert_confined(report, "LANDLOCK")
    assert report["probe"] is None


def test_no_attempt_works_as_an_ordinary_user(public_install):
    root, options = public_install
    (root / "site-packages" / "pacgrade").chmod(0o755)
    os.chown(root / "home", NOBODY, NOBODY)
    as_nobody = {"user": NOBODY, "group": NOBODY, "extra_groups": [], "cwd": root}
    report = try_to_escape("confined", **options, **as_nobody)
    assert_confined(report, "LANDLOCK")
    assert report["probe"] is None
    assert "cannot be confined" in try_to_escape("no-landlock", **options, **as_nobody)["probe"]


def test_no_attempt_works_as_root_without_landlock(public_install):
    root, options = public_install
    (root / "site-packages" / "pacgrade").chmod(0o700)
    report = try_to_escape("no-landlock", **options)
    assert_confined(report, "USER")
    # File modes leave /tmp open, so classmates could pass notes: good for one submission only.
    assert "write in /tmp" in report["probe"]


def test_a_course_inside_a_library_folder_is_left_out(tmp_path, monkeypatch):
    site = tmp_path / "site-packages"
    for folder in ("pacgrade", "pacgrade-1.dist-info", "library/code", "library/course"):
        (site / folder).mkdir(parents=True)
    monkeypatch.syspath_prepend(site)
    _, readable = lay_out_libraries(tmp_path / "links", [site / "library/course"])
    assert [path for path in readable if path.startswith(str(site))] == [f"{site}/library/code"]
