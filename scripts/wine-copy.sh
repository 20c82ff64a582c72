#!/bin/bash
# Makes a Wine prefix with its own registry and users, which shares the large Windows folder: wine-copy.sh FROM TO
set -euo pipefail
mkdir -p "$2/drive_c"
cp -a "$1"/{*.reg,dosdevices,.update-timestamp} "$2"
cp -a "$1"/drive_c/{users,ProgramData} "$2/drive_c"
ln -s "$1/drive_c/windows" "$2/drive_c/windows"
