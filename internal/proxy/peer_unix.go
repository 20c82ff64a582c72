//go:build !windows

package proxy

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"os"
	"strconv"
	"strings"
)

// isOtherUsers reports whether the system lists a connection as another user's.
func isOtherUsers(from, to netip.AddrPort) bool {
	const localColumn, remoteColumn, userColumn = 1, 2, 7
	listed := func(end netip.AddrPort) string {
		return fmt.Sprintf("%08X:%04X", binary.NativeEndian.Uint32(end.Addr().Unmap().AsSlice()), end.Port())
	}
	local, remote := listed(from), listed(to)
	// A program can reach an IPv4 address from an IPv6 socket too.
	for _, path := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		table, _ := os.ReadFile(path)
		for line := range strings.Lines(string(table)) {
			if row := strings.Fields(line); len(row) > userColumn && strings.HasSuffix(row[localColumn], local) && strings.HasSuffix(row[remoteColumn], remote) {
				return row[userColumn] != strconv.Itoa(os.Geteuid())
			}
		}
	}
	return false
}
