#!/bin/bash
# Has Cubby work in real applications, Gitea and WordPress, and checks the outcome in their own data.
# Run scripts/test.sh once first: it installs the browser. Gitea comes from conda-forge, which needs micromamba.
#   scripts/apps.sh [GO TEST FLAGS]     such as -run Gitea
# The applications and their data stay in CUBBY_APPS, by default a folder of the cache.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

export CUBBY_APPS=${CUBBY_APPS:-$cache/apps}
mkdir -p "$CUBBY_APPS"
CUBBY_APPS=$(realpath "$CUBBY_APPS")
. scripts/apps/lib.sh
. scripts/apps/gitea.sh
. scripts/apps/wordpress.sh

trap stop_servers EXIT
start_gitea "$CUBBY_APPS/gitea"
start_wordpress "$CUBBY_APPS/wordpress"
go test -tags apps -count=1 -timeout 20m -v -run 'Gitea|WordPress' ./e2e "$@"
