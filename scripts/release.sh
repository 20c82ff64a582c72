#!/bin/bash
# Builds the Windows zips and their checksums: release.sh [FOLDER [ARCH...]]
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh
need_packages zip

out=$(realpath -m "${1:-dist}")
arches=("${@:2}")
[ ${#arches[@]} -gt 0 ] || arches=(amd64 arm64)
version=$(sed -n 's/^const Number = "\(.*\)"$/\1/p' internal/version/version.go)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$out"

# The licences of Go and of each module that the exe links.
notices() {
	local name dir
	{
		echo "Go $(go env GOROOT)"
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' . | sort -u
	} | while read -r name dir; do
		printf '\n======== %s ========\n\n' "$name"
		find "$dir" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'notice*' -o -iname 'copying*' \) -exec cat {} + | grep '' ||
			{ echo "$name has no licence file" >&2 && exit 1; }
	done
}

for arch in "${arches[@]}"; do
	folder=$stage/$arch/Cubby
	mkdir -p "$folder"
	export CGO_ENABLED=0 GOOS=windows GOARCH=$arch
	go build -trimpath -ldflags '-s -w -H=windowsgui' -o "$folder/cubby.exe" .
	go build -trimpath -ldflags '-s -w' -o "$folder/cubby.com" ./internal/platform/console/launcher
	notices >"$folder/NOTICES.txt"
	cp README*.md "$folder"
	cp -r docs "$folder"
	if [ "$(stat -c %s "$folder/cubby.exe")" -ge 18000000 ]; then
		echo "cubby.exe for $arch is 18 MB or more" >&2
		exit 1
	fi
	archive=$out/cubby-$version-windows-$arch.zip
	rm -f "$archive"
	(cd "$stage/$arch" && zip -qrX "$archive" Cubby)
done
(cd "$out" && sha256sum "cubby-$version"-windows-*.zip | tee SHA256SUMS)
