# shellcheck shell=bash
# Shared by the scripts. Source it from the repository's root.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/cubby-dev

# Installs those of the named Debian packages that are missing.
need_packages() {
	local missing=() package sudo=()
	for package in "$@"; do
		[ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
	done
	[ ${#missing[@]} -gt 0 ] || return 0
	[ "$(id -u)" = 0 ] || sudo=(sudo)
	echo "Installing ${missing[*]}"
	"${sudo[@]}" apt-get update -qq
	"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs a folder's npm packages, unless they are already those of its lock file.
need_npm() {
	command -v npm >/dev/null || need_packages nodejs npm
	cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return 0
	(cd "$1" && npm ci --prefer-offline --no-audit --no-fund && cp package-lock.json node_modules/.installed)
}

# Installs a Go tool once, and prints its path.
go_tool() {
	local folder="$cache/tools/${1##*/}"
	local tool="$folder/$(basename "${1%@*}")"
	[ -x "$tool" ] || GOBIN=$folder go install "$1" >&2
	echo "$tool"
}
