# shellcheck shell=bash
# Starts and stops the applications' servers. Source it after scripts/lib.sh.

# Every made-up user has this password. The tests read it too.
export CUBBY_APPS_PASSWORD=Passw0rd-lab
servers=()

fail() {
	echo "$*" >&2
	exit 1
}

# Refuses a port that is taken, since the tests would then work in somebody else's server.
require_free_port() {
	if (: <>"/dev/tcp/127.0.0.1/$1") 2>/dev/null; then fail "Port $1 is in use. Stop what listens there, and run this again."; fi
}

# serve LOG COMMAND... runs a server in a process group of its own, so that its workers end with it.
serve() {
	local log=$1
	shift
	set -m
	"$@" >"$log" 2>&1 </dev/null &
	servers+=($!)
	set +m
}

# await_server LOG COMMAND... repeats a command until it succeeds, for as long as the latest server lives.
await_server() {
	local log=$1 end=$((SECONDS + 120))
	shift
	until "$@" >/dev/null 2>&1; do
		if ! kill -0 "${servers[-1]}" 2>/dev/null || [ $SECONDS -gt $end ]; then
			tail -n 20 "$log" >&2
			fail "The server did not start. Its log is $log."
		fi
		sleep 0.2
	done
}

stop_servers() {
	local server
	for server in "${servers[@]}"; do kill -- "-$server" 2>/dev/null || true; done
	for server in "${servers[@]}"; do wait "$server" 2>/dev/null || true; done
}

# Starts Gitea and WordPress in CUBBY_APPS. They stop when the script ends.
start_apps() {
	export CUBBY_APPS=${CUBBY_APPS:-${cache:?}/apps}
	mkdir -p "$CUBBY_APPS"
	CUBBY_APPS=$(realpath "$CUBBY_APPS")
	. scripts/apps/gitea.sh
	. scripts/apps/wordpress.sh
	trap stop_servers EXIT
	start_gitea "$CUBBY_APPS/gitea"
	start_wordpress "$CUBBY_APPS/wordpress"
}
