#!/bin/bash
# Stands in for wsl.exe. Each folder in $TEST_WSL/homes is a distribution's home, and one with the file .running runs.
# The files "hang" and "stub" in $TEST_WSL make it do that. Windows' drives are in "$TEST_WSL/my drives".
say() { printf '%s\r\n' "$@" | iconv -f UTF-8 -t UTF-16LE; }
echo "$*" >>"$TEST_WSL/calls"
[ -e "$TEST_WSL/hang" ] && exec sleep 100
[ -e "$TEST_WSL/stub" ] && say '未安装适用于 Linux 的 Windows 子系统。' && exit 1

if [ "$1" = --list ]; then
	for home in "$TEST_WSL"/homes/*; do
		[ "${3:-}" != --running ] || [ -e "$home/.running" ] && say "${home##*/}"
	done
	exit 0
fi

home=$TEST_WSL/homes/$2
[ ! -d "$home" ] && say 'There is no distribution with the supplied name.' && exit 255
touch "$home/.running"
echo 'wsl: A localhost proxy configuration was detected but not mirrored into WSL.' >&2
exec env -i HOME="$home" SHELL=/bin/bash PATH="$(dirname "$(realpath "$0")"):/usr/bin:/bin" TEST_WSL="$TEST_WSL" WSL_DISTRO_NAME="$2" "${@:4}"
