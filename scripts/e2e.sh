#!/bin/bash
# Runs all end-to-end tests: e2e.sh [test flags, such as -test.v]
# Each group of tests runs in a process with a display of its own. Two groups run at a time, since more
# would starve the browsers on two cores. The tests that mostly let a deadline pass run beside them.
set -euo pipefail
cd "$(dirname "$0")/../e2e"

sleepers='^Test(AnIdleExtension|ACallToASuspended|AStallIs|StuckTabs|StableOutlasts)'
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
go test -race -c -o "$folder/e2e.test" .
# The tests under Wine stay together, since they share one build of the release. They take longest, so they come first.
"$folder/e2e.test" -test.list '^(Test|Fuzz)' |
	awk -v sleepers="$sleepers" -v folder="$folder" '{ print > (folder "/" ($0 ~ sleepers ? "sleepers" : /^TestWindows/ ? "group.0" : "group." (1 + NR % 7))) }'

# Prints the flag that picks a list's tests.
picking() { echo "-test.run=^($(paste -sd'|' "$1"))\$"; }
run=("$folder/e2e.test" -test.parallel 1 -test.timeout 40m "$@")

"${run[@]}" "$(picking "$folder/sleepers")" &
status=0
for list in "$folder"/group.*; do picking "$list"; done | xargs -d '\n' -n 1 -P 2 "${run[@]}" || status=1
wait $! || status=1
exit $status
