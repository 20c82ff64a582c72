#!/bin/sh
# Runs a Windows program under Wine. Use it in place of `wine`: wine.sh PROGRAM [arguments]
# Debian's Wine has no preloader, so Linux's randomly placed heap can take an address that Wine needs. About one
# process in a thousand then dies at its start, without a word under WINEDEBUG=-all. Children inherit the fixed layout.
setarch --addr-no-randomize true 2>/dev/null || exec wine "$@" # a container may not allow it
exec setarch --addr-no-randomize wine "$@"
