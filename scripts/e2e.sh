#!/bin/bash
# Runs all end-to-end tests: e2e.sh [test flags, such as -test.v]
# Several processes, each with a display of its own, take the tests from one queue. The tests that took longest
# in the last run come first, so that the processes end together. CUBBY_E2E_ONLY picks tests by a pattern.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh
need_npm .
cd e2e

# A test waits for much of its time, so one process for each core would leave them idle. Many more only slow each other down.
processes=${CUBBY_E2E_PROCESSES:-$(($(nproc) + 1))}
# One process takes the tests under Wine first, since they wait for one build of the release.
windows='^TestWindows'
# Those that mostly let a deadline pass need little of a core, so they have a further process to themselves.
sleepers='^Test(AnIdleExtension|ACallToASuspended|AStallIs|StuckTabs|StableOutlasts)'
# The race detector triples Cubby's work, so only that process has it. It also takes the tests in which calls and commands meet.
concurrent='^Test(Soak|APersonAndTheirAgents|ConcurrentResearch|CallsOnOneTab|ClientsWithTheSame|ReadsAndClosingPass|CapturesAtOnce'
concurrent+='|NothingFiresAfter|DisconnectEnds|TheRelayCarriesOn|ARoundOverClosed|SavedTasksRun|ThePersonStaysInControl|AskingThePerson|AnAnswerGoesTo)'
times=$cache/e2e-times
use_memory_for_temporary_files
export CUBBY_E2E_RUN
CUBBY_E2E_RUN=$(mktemp -d)
run=$CUBBY_E2E_RUN
trap 'rm -rf "$run"' EXIT
mkdir -p "$run/taken" "$cache"
touch "$times"

go test -c -vet=off -ldflags -w -o "$run/e2e.test" .
# A test without a time is new, and may be long.
"$run/e2e.test" -test.list "${CUBBY_E2E_ONLY:-^(Test|Fuzz)}" |
	awk 'FILENAME != "-" { took[$2] = $1; next } { print ($1 in took ? took[$1] : 999), $1 }' "$times" - |
	sort -srn | cut -d' ' -f2 >"$run/all"
grep -Ev "$windows|$sleepers|$concurrent" "$run/all" >"$run/queue" || true
grep -E "$sleepers|$concurrent" "$run/all" >"$run/queue.race" || true
grep -E "$windows" "$run/all" | cat - "$run/queue" >"$run/queue.1" || true
for process in $(seq 2 "$processes"); do cp "$run/queue" "$run/queue.$process"; done

started=()
for queue in "$run"/queue.*; do
	flags=${CUBBY_E2E_BUILD_FLAGS:-}
	[ "$queue" != "$run/queue.race" ] || flags=${with_race_detector[*]}
	# A PASS follows each test, and is left out.
	(CUBBY_E2E_BUILD_FLAGS=$flags CUBBY_E2E_QUEUE=$queue "$run/e2e.test" -test.parallel 1 -test.timeout 10m "$@" 2>&1 | sed -u '/^PASS$/d') &
	started+=($!)
done
status=0
for process in "${started[@]}"; do wait "$process" || status=1; done

cat "$run"/taken/* | sort -rn >"$run/times"
awk '!seen[$2]++' "$run/times" "$times" | sort -rn >"$run/merged"
cp "$run/merged" "$times"
echo "$(wc -l <"$run/times") of $(wc -l <"$run/all") tests ran. The longest, in seconds:"
head -5 "$run/times"
[ "$(wc -l <"$run/times")" = "$(wc -l <"$run/all")" ] || status=1
exit $status
