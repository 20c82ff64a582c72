#!/bin/bash
# Signs Windows programs in place: sign.sh FILE...
# CUBBY_CERTIFICATE is a PKCS #12 file with the key; without it, nothing is signed. CUBBY_CERTIFICATE_PASSWORD opens it.
# CUBBY_TIMESTAMP_URL is an RFC 3161 server, whose stamp keeps a signature valid after the certificate has expired.
set -euo pipefail
[ -n "${CUBBY_CERTIFICATE:-}" ] || exit 0

# The password goes by a file, since other users can read a command line.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
options=(-pkcs12 "$CUBBY_CERTIFICATE" -h sha256 -n Cubby)
if [ -n "${CUBBY_CERTIFICATE_PASSWORD:-}" ]; then
	printf %s "$CUBBY_CERTIFICATE_PASSWORD" >"$work/password"
	options+=(-readpass "$work/password")
fi
[ -z "${CUBBY_TIMESTAMP_URL:-}" ] || options+=(-ts "$CUBBY_TIMESTAMP_URL")

for file in "$@"; do
	if ! output=$(osslsigncode sign "${options[@]}" -in "$file" -out "$work/signed" 2>&1 </dev/null); then
		printf '%s\n%s could not be signed. Check the certificate, its password and the timestamp server.\n' "$output" "$file" >&2
		exit 1
	fi
	cat "$work/signed" >"$file"
	rm "$work/signed"
done
