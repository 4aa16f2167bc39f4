#!/usr/bin/env bash
# Gradescope's harness needs the system's Python, so grading gets one of its own from conda-forge.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")"
export DEBIAN_FRONTEND=noninteractive PIP_NO_CACHE_DIR=1
prefix=/opt/pacgrade
umask 022

apt-get update
apt-get install -y --no-install-recommends ca-certificates libseccomp2 python3-venv

tools=$(mktemp -d)
python3 -m venv "$tools"
"$tools/bin/pip" install py-rattler==0.30.2
"$tools/bin/python" - "$(cat python-version)" "$prefix/python" "$tools/cache" <<'PYTHON'
import asyncio, sys, rattler

async def install(version, prefix, cache):
    system = rattler.VirtualPackage.detect()
    wanted = [f"python={version}", "pip"]
    packages = await rattler.solve(["conda-forge"], wanted, virtual_packages=system)
    await rattler.install(packages, prefix, cache_dir=cache, show_progress=False)

asyncio.run(install(*sys.argv[1:]))
PYTHON
rm -rf "$tools"
"$prefix/python/bin/python" -m pip install --no-deps -r requirements.txt ./pacgrade-*.whl

# Fails the build unless the master gets full marks in the sandbox. It also draws the hidden cases.
bash run_autograder --self-test
