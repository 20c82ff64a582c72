#!/bin/bash
# Builds the Windows installers, the zips and their checksums: release.sh [FOLDER [ARCH...]]
# With CUBBY_CERTIFICATE, it signs the programs; see sign.sh.
set -euo pipefail
[ -z "${CUBBY_CERTIFICATE:-}" ] || CUBBY_CERTIFICATE=$(realpath -e "$CUBBY_CERTIFICATE")
cd "$(dirname "$0")/.."
. scripts/lib.sh
need_packages zip nsis ${CUBBY_CERTIFICATE:+osslsigncode}

out=$(realpath -m "${1:-dist}")
arches=("${@:2}")
[ ${#arches[@]} -gt 0 ] || arches=(amd64 arm64)
version=$(sed -n 's/^const Number = "\(.*\)"$/\1/p' internal/version/version.go)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$out"

# The licences of Go, of PDFium and of each module that the exe links.
notices() {
	local name dir
	{
		echo "Go $(go env GOROOT)"
		echo "PDFium internal/pdf"
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' . | sort -u
	} | while read -r name dir; do
		printf '\n======== %s ========\n\n' "$name"
		find "$dir" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'notice*' -o -iname 'copying*' \) -exec cat {} + | grep '' ||
			{ echo "$name has no licence file" >&2 && exit 1; }
	done
}

go run ./scripts/installer/icon >"$stage/cubby.ico"
# Windows also checks the plug-ins that an installer unpacks, so NSIS runs from a copy in which they can be signed.
export NSISDIR=$stage/nsis
cp -rL /usr/share/nsis "$NSISDIR"
scripts/sign.sh "$NSISDIR"/Plugins/*-unicode/{System,nsDialogs}.dll
# NSIS has no ARM build, and every Windows on ARM runs x86 programs.
declare -A targets=([amd64]=amd64-unicode [arm64]=x86-unicode)

# No call of an agent spends time in these packages, and without inlining they are half a megabyte smaller.
without_inlining=(-gcflags={crypto/...,encoding/{gob,xml},github.com/{godbus,pelletier,spf13}/...}=-l)

for arch in "${arches[@]}"; do
	folder=$stage/$arch/Cubby
	mkdir -p "$folder"
	export CGO_ENABLED=0 GOOS=windows GOARCH=$arch
	go build -trimpath "${without_inlining[@]}" -ldflags '-s -w -H=windowsgui' -o "$folder/cubby.exe" .
	go build -trimpath -ldflags '-s -w' -o "$folder/cubby.com" ./internal/platform/console/launcher
	scripts/sign.sh "$folder"/cubby.{exe,com}
	notices >"$folder/NOTICES.txt"
	mkdir "$folder/docs"
	cp -r docs/users "$folder/docs/"
	cp CHANGELOG*.md "$folder/"
	if [ "$(stat -c %s "$folder/cubby.exe")" -ge 32000000 ]; then
		echo "cubby.exe for $arch is 32 MB or more" >&2
		exit 1
	fi
	archive=$out/cubby-$version-windows-$arch.zip
	rm -f "$archive"
	(cd "$stage/$arch" && zip -qrX "$archive" Cubby)
	LC_ALL=C.UTF-8 makensis -V2 -WX -INPUTCHARSET UTF8 -DVERSION="$version" -DARCH="$arch" -DTARGET="${targets[$arch]}" -DFILES="$folder" \
		-DICON="$stage/cubby.ico" -DSIGN="$PWD/scripts/sign.sh" -DOUT="${archive%.zip}-setup.exe" scripts/installer/cubby.nsi
done
(cd "$out" && sha256sum "cubby-$version"-windows-*{.zip,-setup.exe} | tee SHA256SUMS)
