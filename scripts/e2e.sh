#!/bin/bash
# Runs all end-to-end tests: e2e.sh [test flags, such as -test.v]
# A test waits for its browser about half of the time, so three processes share them, each with a display of its own.
set -euo pipefail
cd "$(dirname "$0")/../e2e"

shards=3
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
go test -race -c -o "$folder/e2e.test" .
# The tests under Wine stay together, since they share one build of the release.
"$folder/e2e.test" -test.list '^(Test|Fuzz)' | awk -v shards=$shards -v folder="$folder" '{ print > (folder "/tests." (/^TestWindows/ ? 0 : NR % shards)) }'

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
