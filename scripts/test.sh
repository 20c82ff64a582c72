#!/bin/bash
# Installs what is missing, then runs the linters, the type checker and all tests.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

step() { printf '\n== %s\n' "$*"; }

step Tools
need_packages gcc libc6-dev chromium xvfb openbox xdotool xclip desktop-file-utils libglib2.0-bin dbus-daemon fonts-liberation fonts-noto-cjk
need_npm .
scripts/wine-setup.sh "$cache/wine"
lint=$(go_tool github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0)

step Linters and types
go mod tidy -diff
bundled=$(cksum extension/page.bundle.js)
go generate ./extension
if [ "$bundled" != "$(cksum extension/page.bundle.js)" ]; then
	echo "extension/page.bundle.js was stale, and has been written anew. Commit it." >&2
	exit 1
fi
"$lint" run
GOOS=windows "$lint" run
npx biome ci --error-on-warnings .
npx tsc

step Windows release
scripts/release.sh "$cache/release"

step Tests
node --test extension/test/*.test.js
go test -race -count=1 -timeout 20m ./...

step Tests as Windows programs, under Wine
scripts/wine-test.sh
