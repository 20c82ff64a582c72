#!/bin/bash
# Has Cubby work in real applications, Gitea and WordPress, and checks the outcome in their own data.
# Run scripts/test.sh once first: it installs the browser. Gitea comes from conda-forge, which needs micromamba.
#   scripts/apps.sh [GO TEST FLAGS]     such as -run Gitea
# The applications and their data stay in CUBBY_APPS, by default a folder of the cache.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh
. scripts/apps/lib.sh

start_apps
go test -tags apps -count=1 -timeout 20m -v -run 'Gitea|WordPress' ./e2e "$@"
