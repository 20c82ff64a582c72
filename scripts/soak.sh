#!/bin/bash
# Usage: scripts/soak.sh [soak|kills|slow|limits|fuzz]...
# The soak at full size, the kills, the cases that take minutes with ten times the usual size, the limits, and fuzzing. By default it runs all.
# It ends with the rows for docs/measurements.md. Run scripts/test.sh once first: it installs what this needs.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh
need_npm .

scratch=$(mktemp -d)
touch "$scratch/log"
trap 'grep -o "| .* |$" "$scratch/log" || true; rm -rf "$scratch"' EXIT

e2e() {
	CUBBY_SOAK=1 go test -tags soak -count=1 -timeout 0 -parallel 5 -v -run "$1" ./e2e | tee -a "$scratch/log"
}

soak() { e2e '^TestSoak$'; }

kills() { CUBBY_RUN_ROWS=200 CUBBY_RUN_KILLS=20 CUBBY_RUN_BROWSERS=2 e2e '^TestKills'; }

slow() { e2e '^Test(Slow|TenTimes)'; }

limits() {
	# The limits of docs/developers/limits.md. Each package's tests get 512 MiB and a minute.
	go test -count=1 -exec "timeout 60 prlimit --data=$((512 << 20))" \
		-run 'FarPast|ABadZip|Oversized|TooMany|AbandonedSessions|AreLimited|FirstAnswer|Outlasts|LatestStages|IsBounded|TestLimits|WouldTakeLong' \
		./mcp ./internal/{activity,allowlist,asks,auth,backup,markdown,owner,policy,presence,sheet,trace}
	# Each test of a document's limits gets that for itself, and so does the process that parses. The PDF engine is compiled first.
	export CUBBY_PDF_ENGINE=$scratch/pdf-engine
	mkdir "$CUBBY_PDF_ENGINE"
	go test -count=1 -run TestLayouts ./internal/documents
	for test in $(go test -list FarPast ./internal/documents | grep '^Test'); do
		CUBBY_SOAK=1 go test -count=1 -exec "timeout 60 prlimit --data=$((512 << 20))" -run "^$test\$" ./internal/documents
	done
	timeout 60 node --max-old-space-size=256 --test --test-reporter=dot extension/test/{bodies,budget,documents,limits,clientroom,replyspace,selector-fuzz,trace}.test.js
}

fuzz() {
	# The file has three properties, which makes 15 s.
	CUBBY_FUZZ_SECONDS=5 node --test --test-reporter=dot extension/test/selector-fuzz.test.js
	local count=0 length=${CUBBY_FUZZ_LENGTH:-10s}
	for package in $(git grep -l '^func Fuzz' -- '*_test.go' | xargs dirname | sort -u); do
		for fuzzer in $(go test -list '^Fuzz' "./$package" | grep '^Fuzz'); do
			# By default, shrinking each new input would take all the time of a fuzzer that writes files.
			go test -run '^$' -fuzz "^$fuzzer\$" -fuzztime "$length" -fuzzminimizetime 5x "./$package"
			count=$((count + 1))
		done
	done
	echo "| Go's fuzzers | $count ran for $length each, and found nothing |" >>"$scratch/log"
	"$(go_tool golang.org/x/vuln/cmd/govulncheck@v1.10.0)" ./...
}

[ $# -gt 0 ] || set -- soak kills slow limits fuzz
for part in "$@"; do
	case $part in
	soak | kills | slow | limits | fuzz) "$part" ;;
	*) echo "There is no part $part. Choose among soak, kills, slow, limits and fuzz." >&2 && exit 2 ;;
	esac
done
