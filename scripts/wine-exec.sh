#!/bin/bash
# Runs one test program under Wine, and prints its output when it has ended: wine-exec.sh PROGRAM [arguments]
# Wine's helpers, such as its desktop, inherit the output of the first program that needs them, and may outlive it.
# If that output were go test's pipe, go test would wait for them and then fail.
output=$(mktemp)
trap 'cat "$output"; rm -f "$output"' EXIT
"$(dirname "$0")/wine.sh" "$@" >"$output" 2>&1
