#!/bin/bash
# The soak at full size, 100 kills, the cases that take minutes, ten times the usual size, the limits, and fuzzing.
# Run scripts/test.sh once first: it installs what this needs.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

CUBBY_SOAK=1 go test -tags soak -count=1 -timeout 60m -parallel 5 -v -run 'Soak|Kills|Slow|TenTimes' ./e2e

# The limits of docs/developers/limits.md. Each package's tests get 512 MiB and a minute.
go test -count=1 -exec "timeout 60 prlimit --data=$((512 << 20))" \
	-run 'FarPast|ABadZip|Oversized|TooMany|AbandonedSessions|AreLimited|FirstAnswer|Outlasts|LatestStages|IsBounded|TestLimits|WouldTakeLong' \
	./mcp ./internal/{activity,allowlist,asks,auth,backup,markdown,owner,policy,presence,sheet,trace}
# Each test of a document's limits gets that for itself, and so does the process that parses. The PDF engine is compiled first.
CUBBY_PDF_ENGINE=$(mktemp -d)
export CUBBY_PDF_ENGINE
trap 'rm -rf "$CUBBY_PDF_ENGINE"' EXIT
go test -count=1 -run TestLayouts ./internal/documents
for test in $(go test -list FarPast ./internal/documents | grep '^Test'); do
	CUBBY_SOAK=1 go test -count=1 -exec "timeout 60 prlimit --data=$((512 << 20))" -run "^$test\$" ./internal/documents
done
timeout 60 node --max-old-space-size=256 --test --test-reporter=dot extension/test/{bodies,budget,documents,limits,room,selector-fuzz,trace}.test.js

# The file has three properties, which makes 15 s.
CUBBY_FUZZ_SECONDS=5 node --test --test-reporter=dot extension/test/selector-fuzz.test.js
for package in bridge chrome internal/{backup,clientconfig,owner,platform/cmdline,policy,runs,settings,sheet,tasks}; do
	for fuzzer in $(go test -list '^Fuzz' "./$package" | grep '^Fuzz'); do
		# By default, shrinking each new input would take all the time of a fuzzer that writes files.
		go test -run '^$' -fuzz "^$fuzzer\$" -fuzztime 15s -fuzzminimizetime 5x "./$package"
	done
done
"$(go_tool golang.org/x/vuln/cmd/govulncheck@v1.10.0)" ./...
