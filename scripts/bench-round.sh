#!/bin/bash
# Has Cubby and Playwright MCP make a round over many accounts in Gitea, and prints their costs as a Markdown table.
#   scripts/bench-round.sh [SIZE...] [Cubby|Playwright]     by default 3 and 30 accounts, in both
# It runs Gitea as scripts/apps.sh does, and replaces its users shop1, shop2 and so on.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh
. scripts/apps/lib.sh

need_packages chromium
need_npm bench
CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o cubby .
start_apps gitea
node bench/round/run.mjs "$@"
