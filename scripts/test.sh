#!/bin/bash
# Installs what is missing, then runs the linters, the type checker and all tests.
# `test.sh fast` runs only the unit tests, which need no more than Go and Node.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

step() { printf '\n== %s\n' "$*"; }

# The packages whose statements the unit tests have to cover, and the least percentage of them together.
core='^cubby/(mcp|bridge|internal/(app|auth|policy|events|browsers|gate|owner|trace|server))(/|$)'
least_coverage=80

# Runs all tests but e2e and checks the core's coverage: unit_tests [go test arguments]
unit_tests() {
	local packages covered
	command -v node >/dev/null || need_packages nodejs
	node --test --test-reporter=dot extension/test/*.test.js
	packages=$(go list ./... | grep -v '^cubby/e2e')
	covered=$(grep -E "$core" <<<"$packages" | paste -sd,)
	profile=$(mktemp)
	trap 'rm -f "$profile"' EXIT
	# shellcheck disable=SC2086 # Each package is a word.
	go test "$@" -coverpkg="$covered" -coverprofile="$profile" $packages | sed -E 's/\s+coverage: .*//'
	go tool cover -func="$profile" | awk -v least=$least_coverage '
		$1 == "total:" { total = $3 + 0 }
		END {
			printf "The unit tests cover %.1f%% of the core, and have to cover %d%%.\n", total, least
			exit total < least
		}'
}

case ${1:-} in
fast)
	unit_tests -timeout 3m
	exit
	;;
?*)
	echo "Usage: scripts/test.sh [fast]" >&2
	exit 2
	;;
esac

step Tools
need_packages gcc libc6-dev chromium xvfb openbox xdotool xclip desktop-file-utils libglib2.0-bin dbus-daemon fonts-liberation fonts-noto-cjk openssl osslsigncode zip nsis
# Two tests build the first release from the history.
[ "$(git rev-parse --is-shallow-repository)" = false ] || git fetch -q --unshallow
scripts/wine-setup.sh "$cache/wine"
lint=$(go_tool github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0)

step Windows release
# Installing the npm packages keeps one core busy, so the release is built on the other.
need_npm . &
scripts/release.sh "$cache/release"
wait $!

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

step Unit tests
# By default, the race detector sleeps for a second at the end of each package.
GORACE=atexit_sleep_ms=0 unit_tests -race -count=1 -timeout 5m

step End-to-end tests
scripts/e2e.sh

step Tests as Windows programs, under Wine
scripts/wine-test.sh
