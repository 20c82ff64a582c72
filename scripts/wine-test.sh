#!/bin/bash
# Runs the Go tests as Windows programs under Wine: wine-test.sh [go test arguments]
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh
scripts/wine-setup.sh "$cache/wine"
. "$cache/wine/env.sh"
if [ -z "${CUBBY_OWN_DISPLAY:-}" ]; then
	CUBBY_OWN_DISPLAY=1 exec xvfb-run --auto-servernum -s '-screen 0 1600x1000x24' scripts/wine-test.sh "$@"
fi
# The end-to-end tests copy the prefix meanwhile, so these change a copy of their own.
folder=$(mktemp -d)
trap 'wineserver -k; wineserver -w; rm -rf "$folder"' EXIT
scripts/wine-copy.sh "$WINEPREFIX" "$folder/prefix"
WINEPREFIX=$folder/prefix
[ $# -gt 0 ] || set -- ./...
# Wine's services start once, and stay for all packages.
wineserver -p
scripts/wine.sh cmd /c exit >/dev/null 2>&1
GOOS=windows go test -vet=off -ldflags '-s -w' -overlay "$WINE_GO_OVERLAY" -exec "'$PWD/scripts/wine-exec.sh'" -count=1 -timeout 5m "$@"
