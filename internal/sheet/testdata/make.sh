#!/bin/bash
# Saves the samples again from the two .fods files, with LibreOffice Calc.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# save SOURCE TARGET FILTER
save() {
	soffice "-env:UserInstallation=file://$work/profile" --headless --convert-to "$3" --outdir "$work" "$1.fods" >/dev/null
	mv "$work/$1.${3%%:*}" "$2"
}

save orders orders.xlsx xlsx
save orders orders.xls xls
save troubles troubles.xlsx xlsx
# The options are the separator, the quote and the encoding.
save orders orders-utf8.csv 'csv:Text - txt - csv (StarCalc):59,34,76'
save orders orders-gb18030.csv 'csv:Text - txt - csv (StarCalc):44,34,85'
save orders orders-utf16.txt 'csv:Text - txt - csv (StarCalc):9,34,65535'
