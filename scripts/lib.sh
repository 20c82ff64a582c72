# shellcheck shell=bash
# Shared by the scripts. Source it from the repository's root.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/cubby-dev
# Without the checkout's path in them, compiled packages serve every checkout.
[[ ${GOFLAGS:-} = *-trimpath* ]] || export GOFLAGS="${GOFLAGS:-} -trimpath"

# The flags of a build with the race detector. It skips the packages that only crunch bytes,
# since watching them pack files, draw icons and compile PDFium takes most of a short run.
# None of them may use sync.Map: the linker could keep their unwatched copy of it, and races would be reported that are none.
# shellcheck disable=SC2034 # The scripts use it.
with_race_detector=(-race -gcflags={compress/flate,hash/adler32,image,image/{color,draw,jpeg,png},golang.org/x/image/vector,github.com/tetratelabs/wazero/internal/engine/wazevo/{frontend,ssa,backend/...}}=-race=false)

# A new profile is hundreds of small files, which cost a third more time on a disk.
use_memory_for_temporary_files() {
	if [ "$(df --output=avail -BG /dev/shm | tr -dc 0-9)" -ge 8 ] && ! findmnt -no OPTIONS -T /dev/shm | grep -q noexec; then
		export TMPDIR=/dev/shm
	fi
}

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

# Gives a folder the npm packages of its lock file. They are installed once, in the cache, for all checkouts.
need_npm() {
	local store
	command -v npm >/dev/null || need_packages nodejs npm
	store=$cache/npm/$(sha256sum <"$1/package-lock.json" | cut -c-16)
	if [ ! -e "$store/.installed" ]; then
		mkdir -p "$store"
		cp "$1"/{package.json,package-lock.json,.npmrc} "$store"
		(cd "$store" && npm ci --no-audit --no-fund && touch .installed)
	fi
	[ "$(readlink "$1/node_modules")" != "$store/node_modules" ] || return 0
	rm -rf "$1/node_modules"
	ln -s "$store/node_modules" "$1/node_modules"
}

# Installs a Go tool once, and prints its path.
go_tool() {
	local folder="$cache/tools/${1##*/}"
	local tool="$folder/$(basename "${1%@*}")"
	[ -x "$tool" ] || GOBIN=$folder go install "$1" >&2
	echo "$tool"
}
