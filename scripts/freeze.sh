#!/bin/bash
# Records what this version promises to later ones: the arguments of its tools, and a sample of its data folder.
# It replaces this version's records, so run it only until the version is released.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh
need_npm .

need_packages chromium xvfb openbox
CUBBY_FREEZE=1 go test -count=1 -vet=off -ldflags=-w ./mcp ./e2e -run '^TestFreeze'
git status --short mcp/testdata e2e/testdata
