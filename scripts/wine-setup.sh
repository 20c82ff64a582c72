#!/bin/bash
# Prepares a Wine prefix in which Go's windows/amd64 programs run (Debian 12, Wine 8.0).
#
#   wine-setup.sh DIR && . DIR/env.sh
#   GOOS=windows go test -overlay "$WINE_GO_OVERLAY" -exec "$PWD/scripts/wine-exec.sh" ./...
#   wineserver -k        # ends this prefix's processes, and no others
#
# Safe to run again. Needs no display; programs with windows need DISPLAY (Xvfb + openbox).
set -euo pipefail
mkdir -p "${1:?usage: wine-setup.sh DIR}"
dir=$(realpath "$1")

. "$(dirname "$0")/lib.sh"
need_packages wine wine64 binutils-mingw-w64-x86-64 fonts-noto-cjk xvfb xauth openbox xdotool xclip imagemagick liblnk-utils unzip locales

# Wine decodes Linux file names by the locale, so it has to be a UTF-8 one.
cat >"$dir/env.sh" <<EOF
export WINEPREFIX=$(printf %q "$dir/prefix")
export WINE_GO_OVERLAY=$(printf %q "$dir/overlay.json")
export WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'
EOF
. "$dir/env.sh"

# os.RemoveAll (and so t.TempDir) fails on Wine 8.0 with "Invalid function". This
# overlay turns on Go's own fallback for old Windows. Never use it for a release.
printf 'package windows\n\nfunc init() { TestDeleteatFallback = true }\n' >"$dir/overlay.go.txt"
printf '{"Replace":{"%s":"%s"}}\n' \
	"$(go env GOROOT)/src/internal/syscall/windows/wine_windows.go" "$dir/overlay.go.txt" >"$WINE_GO_OVERLAY"

[ -e "$WINEPREFIX/.ready" ] && exit 0
unset DISPLAY
wine=$(dirname "$0")/wine.sh

# Wine links Desktop, Documents etc. to the real $HOME: make them plain folders.
"$wine" wineboot --init
wineserver -w
find "$WINEPREFIX/drive_c/users" -type l | while IFS= read -r link; do
	rm "$link" && mkdir "$link"
done

# Go's runtime needs bcryptprimitives.dll!ProcessPrng, which Wine 8.0 lacks.
# Forward it to advapi32's RtlGenRandom, which takes the same arguments.
tmp=$(mktemp -d "$dir/tmp.XXXXXX")
trap 'rm -rf "$tmp"' EXIT
printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$tmp/shim.def"
x86_64-w64-mingw32-as -o "$tmp/empty.o" /dev/null
x86_64-w64-mingw32-ld --shared -e 0 -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" \
	"$tmp/empty.o" "$tmp/shim.def"

# Without this, Chinese text is drawn as boxes.
"$wine" reg add 'HKLM\Software\Microsoft\Windows NT\CurrentVersion\FontLink\SystemLink' \
	/v Tahoma /t REG_MULTI_SZ /d 'NotoSansCJK-Regular.ttc,Noto Sans CJK SC' /f
"$wine" winecfg -v win10 # the default is Windows 7
wineserver -w
touch "$WINEPREFIX/.ready"
