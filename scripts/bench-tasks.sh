#!/bin/bash
# Has Cubby and its peers do whole tasks, and prints their calls, tokens and times as Markdown tables.
#   scripts/bench-tasks.sh [WORD...]     such as: Cubby Gitea
# It runs Gitea, WordPress, Roundcube and DokuWiki as scripts/apps.sh does, and replaces their made-up data.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh
. scripts/apps/lib.sh

need_packages chromium
need_npm .
need_npm bench
CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o cubby .
start_apps gitea wordpress roundcube dokuwiki
node bench/tasks/run.mjs "$@"
