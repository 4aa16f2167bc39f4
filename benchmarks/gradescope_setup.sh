#!/usr/bin/env bash
# Runs the real setup.sh and run_autograder in a fresh Debian root that has no Python.
# Needs root, debootstrap and the network:  benchmarks/gradescope_setup.sh [ASSIGNMENT]
set -euo pipefail
cd "$(dirname "$0")/.."
assignment=${1:-hw1}
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
root=$work/root

.venv/bin/pacgrade package "$assignment" --for gradescope --out "$work"
debootstrap --variant=minbase bookworm "$root" >/dev/null
mkdir -p "$root"/autograder/{source,submission,results} "$root/etc/ssl"
.venv/bin/python -m zipfile -e "$work/$assignment/gradescope-autograder.zip" "$root/autograder/source"
cp "$root/autograder/source/run_autograder" "$root/autograder/"
cp "solutions/$assignment/$assignment.ipynb" "$root/autograder/submission/"
echo '{"created_at": "2027-02-01T12:00:00-08:00"}' >"$root/autograder/submission_metadata.json"
# For networks whose proxy has a certificate of its own.
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/host.crt"

inside() {
    unshare --mount bash -c 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"' "$root" \
        env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin \
        PIP_CERT=/etc/ssl/host.crt SSL_CERT_FILE=/etc/ssl/host.crt "$@"
}
if inside which python3; then exit 1; fi
time inside bash /autograder/source/setup.sh >"$work/log" 2>&1 || { tail -30 "$work/log"; exit 1; }
time inside bash /autograder/run_autograder
.venv/bin/python - "$root/autograder/results/results.json" <<'PYTHON'
import json, sys
results = json.load(open(sys.argv[1]))
most = sum(test.get("max_score", 0) for test in results["tests"])
print(f"{results['score']} of {most}: {results['output']}")
sys.exit(not 0 < most == results["score"])
PYTHON
