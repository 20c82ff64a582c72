#!/bin/bash
# The soak at full size, 100 kills, the cases that take minutes, ten times the usual size, and fuzzing.
# Run scripts/test.sh once first: it installs what this needs.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

CUBBY_SOAK=1 go test -tags soak -count=1 -timeout 60m -parallel 5 -v -run 'Soak|Kills|Slow|TenTimes' ./e2e
for package in bridge chrome internal/clients internal/platform/cmdline internal/settings; do
	go test -run '^$' -fuzz . -fuzztime 20s "./$package"
done
"$(go_tool golang.org/x/vuln/cmd/govulncheck@v1.10.0)" ./...
