#!/bin/bash
# Installs what is missing, then runs the linters, the type checker and all tests.
# `test.sh fast` runs only the unit tests, which need no more than Go and Node.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

# The compiler, the linker and the linter spend a quarter of their time on garbage by default.
export GOGC=400
use_memory_for_temporary_files
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

# The packages whose statements the unit tests have to cover, and the least percentage of them together.
core='^cubby/(mcp|bridge|internal/(app|auth|policy|events|browsers|gate|owner|trace|server))(/|$)'
least_coverage=80

# Runs all tests but e2e and checks the core's coverage: unit_tests [go test arguments]
unit_tests() {
	local packages covered profile
	command -v node >/dev/null || need_packages nodejs
	node --test --test-reporter=dot extension/test/*.test.js
	packages=$(go list ./... | grep -vx cubby/e2e)
	covered=$(grep -E "$core" <<<"$packages" | paste -sd,)
	profile=$logs/coverage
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

# Runs a function as a step, and prints its output in one piece, since steps run side by side: step TITLE FUNCTION
step() {
	local start=$SECONDS result=passed
	# Bash ignores set -e inside a condition, but not inside a job that the condition waits for.
	"$2" >"$logs/$2" 2>&1 &
	wait $! || result=FAILED
	printf '\n== %s\n%s\n' "$1" "$(cat "$logs/$2")"
	printf '%4d s  %s  %s\n' $((SECONDS - start)) $result "$1" >>"$logs/times"
}

busy_seconds() { awk -v ticks="$(getconf CLK_TCK)" '$1 == "cpu" { printf "%d", ($2 + $3 + $4 + $7 + $8) / ticks }' /proc/stat; }
busy_before=$(busy_seconds)

finish() {
	printf '\n== Times\n%s\n%4d s  in all\n' "$(cat "$logs/times")" $SECONDS
	printf '%4d s  of CPU time on %d cores\n' $(($(busy_seconds) - busy_before)) "$(nproc)"
	# A step that was killed has left no line.
	[ "$(grep -c " passed " "$logs/times")" = 6 ]
}

golangci_lint() { go_tool github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0; }

tools() {
	need_packages gcc libc6-dev chromium xvfb openbox xdotool xclip x11-utils desktop-file-utils libglib2.0-bin dbus-daemon fonts-liberation fonts-noto-cjk openssl osslsigncode zip nsis tinyproxy-bin microsocks
	scripts/wine-setup.sh "$cache/wine"
	need_npm . &
	golangci_lint >/dev/null
	wait $!
}

generated_files() {
	local bundled
	go mod tidy -diff
	bundled=$(cksum extension/*.bundle.js)
	go generate ./extension
	if [ "$bundled" != "$(cksum extension/*.bundle.js)" ]; then
		echo "A bundle in extension/ was stale, and has been written anew. Commit it." >&2
		return 1
	fi
}

linters() {
	nice "$(golangci_lint)" run
	GOOS=windows nice "$(golangci_lint)" run
	nice npx biome ci --error-on-warnings .
	nice npx tsc
}

# The folders with code or tests in which goroutines can meet.
concurrent_packages() {
	go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}' ./... | grep -v '/e2e$' | while read -r folder; do
		if grep -qE '^\s*go |\.Go\(|sync\.[A-NP-Z]|atomic\.|AfterFunc|httptest|apptest|t\.Parallel' "$folder"/*.go; then echo "$folder"; fi
	done
}

# Under the race detector, counting coverage makes a test several times slower still, so the two are separate runs.
unit() {
	# The linters include vet.
	local flags=(-vet=off -ldflags '-s -w' -p 1 -count=1 -timeout 5m) packages
	# These only compute, for long and in one goroutine. The first run has them.
	local computing='^Test(PartsFitEachClient|RealProducersAgree|RandomValuesComeOut|AnyLineStaysData)'
	export CUBBY_PDF_ENGINE=$logs/pdf-engine
	unit_tests "${flags[@]}"
	mapfile -t packages < <(concurrent_packages)
	echo "With the race detector:"
	# By default, it sleeps for a second at the end of each package.
	GORACE=atexit_sleep_ms=0 go test "${with_race_detector[@]}" "${flags[@]}" -skip "$computing" "${packages[@]}"
}

under_wine() { scripts/wine-test.sh -p 1 ./...; }
end_to_end() { CUBBY_E2E_ONLY='' scripts/e2e.sh; }

step Tools tools
step 'Generated files' generated_files
if ! grep -q FAILED "$logs/times"; then
	step 'End-to-end tests, with the Windows release' end_to_end &
	# The linters take only the time that the tests leave.
	step 'Linters and types' linters &
	step 'Unit tests' unit
	step 'Unit tests as Windows programs, under Wine' under_wine
	wait
fi
finish
