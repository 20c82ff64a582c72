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

# unpack FOLDER PACKAGE... puts the files of Debian packages in FOLDER/x. Installing them would set up servers for the whole system.
unpack() (
	cd "$1" || exit
	shift
	rm -rf x www ./*.deb
	apt-get download -qq "$@"
	for package in ./*.deb; do dpkg -x "$package" x; done
)

# copy_site FOLDER PATH copies an unpacked folder, such as /usr/share/wordpress, to FOLDER/www.
copy_site() (
	cd "$1" || exit
	cp -a "x$2" www
	# The packages' links point to where they would have been installed, so each is replaced by a copy.
	find www -type l | while read -r link; do
		target=$(readlink "$link")
		[[ $target == /* ]] || target=$(realpath -ms "$2/$(dirname "${link#www/}")/$target")
		[ ! -e "x$target" ] || target=x$target
		rm "$link"
		[ ! -e "$target" ] || cp -aL "$target" "$link"
	done
)

# serve_php FOLDER PORT PATH serves FOLDER/www, and waits until PATH answers.
serve_php() {
	serve "$1/php.log" env PHP_CLI_SERVER_WORKERS=3 php -d opcache.enable_cli=1 -S "127.0.0.1:$2" -t "$1/www"
	await_server "$1/php.log" curl -fs --noproxy '*' "http://127.0.0.1:$2$3"
}

# start_apps [NAME...] starts applications in CUBBY_APPS, by default Gitea and WordPress. They stop when the script ends.
start_apps() {
	local name
	export CUBBY_APPS=${CUBBY_APPS:-${cache:?}/apps}
	mkdir -p "$CUBBY_APPS"
	CUBBY_APPS=$(realpath "$CUBBY_APPS")
	trap stop_servers EXIT
	[ $# -gt 0 ] || set -- gitea wordpress
	for name in "$@"; do
		[[ $name =~ ^(gitea|wordpress|roundcube|dokuwiki)$ ]] || fail "$name is none of gitea, wordpress, roundcube and dokuwiki."
		# shellcheck source=/dev/null
		. "scripts/apps/$name.sh"
		"start_$name" "$CUBBY_APPS/$name"
	done
}
