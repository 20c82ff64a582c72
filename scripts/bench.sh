#!/bin/bash
# Measures Cubby beside its peers, and prints Markdown tables: bench.sh [NAME...]
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

need_packages chromium dbus-daemon dbus-bin dbus-tests
need_npm bench
CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o cubby .
# Cubby shows its icon once a program on the session bus has the name of a tray.
dbus-run-session -- bash -c '
	dbus-test-tool echo --session --name=org.kde.StatusNotifierWatcher 2>/dev/null &
	node --experimental-websocket bench/run.mjs "$@"' bash "$@"
