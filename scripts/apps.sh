#!/bin/bash
# Has Cubby work in real applications, and checks the outcome in their own data.
# Run scripts/test.sh once first: it installs the browser. Gitea comes from conda-forge, which needs micromamba.
#   scripts/apps.sh [GO TEST FLAGS]     whole tasks in Gitea and WordPress; a flag such as -run TestGitea picks some
#   scripts/apps.sh walk [NAME...]      the judges' random walk over gitea, wordpress, roundcube and dokuwiki, or the named ones
#   scripts/apps.sh lists [NAME...]     control_extract on the paged lists of the same applications
#   scripts/apps.sh accounts [NAME...]  account checks in the same applications
# CUBBY_WALK_SEED and CUBBY_WALK_STEPS set the walk; see docs/developers/judges.md.
# The applications and their data stay in CUBBY_APPS, by default a folder of the cache.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh
. scripts/apps/lib.sh
need_npm .

if [ "${1:-}" = walk ] || [ "${1:-}" = lists ] || [ "${1:-}" = accounts ]; then
	test=TestJudgesWalkTheApplications
	[ "$1" != lists ] || test=TestTheApplicationsListsAreCompleteOnlyAtTheirEnd
	[ "$1" != accounts ] || test=TestAccountChecksInTheApplications
	shift
	[ $# -gt 0 ] || set -- gitea wordpress roundcube dokuwiki
	start_apps "$@"
	go test -tags apps -count=1 -timeout 0 -parallel 4 -v -run "^$test$/^($(IFS='|' && echo "$*"))$" ./e2e
else
	start_apps
	go test -tags apps -count=1 -timeout 20m -v -run 'Gitea|WordPress' ./e2e "$@"
fi
