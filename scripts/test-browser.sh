#!/bin/bash
# Chromium for tests and examples. Like branded Chrome it ignores --load-extension, and it reaches only this machine.
#   TEST_BROWSER_LOG    a file that gets each command line
#   TEST_BROWSER_HOSTS  resolver rules that come first, such as "MAP example.com 127.0.0.1:8443,"
#   TEST_BROWSER_FLAGS  more flags
#   TEST_BROWSER_LEAN   if set, leaves out work that no test is about
#   TEST_BROWSER_SIZE   with LEAN, the window is small and so cheap to draw, unless this is "own"
[ -z "${TEST_BROWSER_LOG:-}" ] || printf '%s\n' "$*" >>"$TEST_BROWSER_LOG"
# A session bus is there only for the tray, and a browser would start the desktop's services on it.
unset DBUS_SESSION_BUS_ADDRESS
args=()
for arg in "$@"; do
	case $arg in
	--load-extension*) ;;
	*) args+=("$arg") ;;
	esac
done
[ "$(id -u)" != 0 ] || args+=(--no-sandbox)
lean=(
	# The address bar's pop-ups take half of a start's CPU.
	--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup
	# Each process costs a start and its messages. Pages and the extension keep theirs.
	--in-process-gpu --no-unsandboxed-zygote --enable-features=NetworkServiceInProcess2 --disable-features=SpareRendererForSitePerProcess
	# The allocator's defences against exploits.
	--disable-features=PartitionAllocBackupRefPtr,PartitionAllocSchedulerLoopQuarantine,PartitionAllocWithAdvancedChecks,PartitionAllocEventuallyZeroFreedMemory
	# The animations of the tab strip and the toolbar. Those of pages stay.
	--animation-duration-scale=0
)
[ -z "${TEST_BROWSER_LEAN:-}" ] || args+=("${lean[@]}")
read -ra extra <<<"${TEST_BROWSER_FLAGS:-}"
[ -z "${TEST_BROWSER_LEAN:-}" ] || [ "${TEST_BROWSER_SIZE:-}" = own ] || [[ "${extra[*]} $*" = *--window-size=* ]] || extra+=(--window-size=780,580)
# Chromium heeds only the last list of features of each kind, so Cubby's and the tests' are joined.
flags=()
declare -A lists
for flag in "${extra[@]}" "${args[@]}"; do
	case $flag in
	--enable-features=* | --disable-features=*) lists[${flag%%=*}]+=,${flag#*=} ;;
	*) flags+=("$flag") ;;
	esac
done
for name in "${!lists[@]}"; do flags=("$name=${lists[$name]#,}" "${flags[@]}"); done
# As root, Chromium would raise its own priority and starve Cubby and the tests, which it cannot do to a user.
as_user=()
[ "$(id -u)" != 0 ] || as_user=(setpriv --bounding-set -sys_nice --inh-caps -sys_nice)
exec "${as_user[@]}" chromium --disable-gpu --disable-quic --disable-background-networking --disable-component-update \
	--disable-sync --password-store=basic \
	--host-resolver-rules="${TEST_BROWSER_HOSTS:-}MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost" \
	"${flags[@]}"
