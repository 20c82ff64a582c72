#!/bin/sh
# Takes PDFium's WebAssembly build from a release of go-pdfium, whose checksum Go verifies.
# Only the build is used: that module's Go packages would add megabytes of bindings to the exe.
set -eu
cd "$(dirname "$0")"
module=github.com/klippa-app/go-pdfium@v1.21.5
folder=$(cd / && go mod download -json "$module" | sed -n 's/.*"Dir": "\(.*\)",/\1/p')
gzip -9nc "$folder/internal/pdfium_wasm/pdfium.wasm" >pdfium.wasm.gz
