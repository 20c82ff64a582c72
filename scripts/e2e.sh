#!/bin/bash
# Runs all end-to-end tests: e2e.sh [test flags, such as -test.v]
# Two processes share them, each with a display of its own; more would starve the browsers on two cores.
# A third runs the tests that mostly let a deadline pass.
set -euo pipefail
cd "$(dirname "$0")/../e2e"

sleepers='^Test(AnIdleExtension|ACallToASuspended|AStallIs|StuckTabs|StableOutlasts)'
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
go test -race -c -o "$folder/e2e.test" .
# The tests under Wine stay together, since they share one build of the release.
"$folder/e2e.test" -test.list '^(Test|Fuzz)' |
	awk -v sleepers="$sleepers" -v folder="$folder" '{ print > (folder "/tests." ($0 ~ sleepers ? 2 : /^TestWindows/ ? 0 : NR % 2)) }'

running=()
for list in "$folder"/tests.*; do
	"$folder/e2e.test" -test.run "^($(paste -sd'|' "$list"))\$" -test.parallel 1 -test.timeout 40m "$@" &
	running+=($!)
done
status=0
for shard in "${running[@]}"; do
	wait "$shard" || status=1
done
exit $status
