#!/bin/sh
# Makes the samples with Chromium, LibreOffice and pdfLaTeX.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chromium --headless --no-sandbox --user-data-dir="$work/chromium" --no-pdf-header-footer --print-to-pdf=chromium.pdf invoice.html
convert() { soffice -env:UserInstallation="file://$work/office" --headless --infilter='HTML (StarWriter)' --convert-to "$1" --outdir "$work" "$2"; }
convert pdf invoice.html
mv "$work/invoice.pdf" libreoffice.pdf
echo '<p>Secret</p>' >"$work/locked.html"
convert 'pdf:writer_pdf_Export:{"EncryptFile":{"type":"boolean","value":"true"},"DocumentOpenPassword":{"type":"string","value":"open"}}' "$work/locked.html"
mv "$work/locked.pdf" locked.pdf
pdflatex -interaction=batchmode -output-directory="$work" -jobname=tex invoice.tex
mv "$work/tex.pdf" tex.pdf
for sample in chromium libreoffice tex; do pdftotext "$sample.pdf" "$sample.pdftotext"; done
