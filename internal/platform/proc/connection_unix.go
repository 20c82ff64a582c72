//go:build !windows

package proc

import (
	"bufio"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// OfConnection returns the process that has made a TCP connection on this computer.
func OfConnection(from, to netip.AddrPort) (id uint32, found bool) {
	// The table can skip a row while other connections come and go.
	var socket string
	for tries := 0; socket == "" && tries < 3; tries++ {
		socket = socketOf(from.Port(), to.Port())
	}
	if socket == "" {
		return 0, false
	}
	processes, _ := filepath.Glob("/proc/[0-9]*")
	// Children inherit a socket for a moment as they start, so the lowest ID is taken.
	slices.SortStableFunc(processes, func(a, b string) int { return len(a) - len(b) })
	for _, process := range processes {
		files, _ := os.ReadDir(process + "/fd")
		for _, file := range files {
			if target, _ := os.Readlink(process + "/fd/" + file.Name()); target == socket {
				number, err := strconv.ParseUint(filepath.Base(process), 10, 32)
				return uint32(number), err == nil
			}
		}
	}
	return 0, false
}

func socketOf(fromPort, toPort uint16) string {
	const localColumn, remoteColumn, inodeColumn = 1, 2, 9
	table, err := os.Open("/proc/net/tcp")
	if err != nil {
		return ""
	}
	defer func() { _ = table.Close() }()
	local, remote := fmt.Sprintf(":%04X", fromPort), fmt.Sprintf(":%04X", toPort)
	for lines := bufio.NewScanner(table); lines.Scan(); {
		if row := strings.Fields(lines.Text()); len(row) > inodeColumn && strings.HasSuffix(row[localColumn], local) && strings.HasSuffix(row[remoteColumn], remote) {
			return "socket:[" + row[inodeColumn] + "]"
		}
	}
	return ""
}

// IsRunning reports whether a process of this user has this ID.
func IsRunning(id uint32) bool { return syscall.Kill(int(id), 0) == nil }
