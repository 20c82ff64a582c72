package proc

import (
	"encoding/binary"
	"net/netip"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"
)

var getExtendedTCPTable = windows.NewLazySystemDLL("iphlpapi.dll").NewProc("GetExtendedTcpTable")

// OfConnection returns the process that has made a TCP connection on this computer.
func OfConnection(from, to netip.AddrPort) (id uint32, found bool) {
	// The table is a count, and then a MIB_TCPROW_OWNER_PID for each connection.
	const ownerPIDConnections, rowSize, localPort, remotePort, owner = 4, 24, 8, 16, 20
	for size := uint32(16 << 10); ; {
		table := make([]byte, size)
		status, _, _ := getExtendedTCPTable.Call(uintptr(unsafe.Pointer(&table[0])), uintptr(unsafe.Pointer(&size)), 0, windows.AF_INET, ownerPIDConnections, 0)
		if windows.Errno(status) == windows.ERROR_INSUFFICIENT_BUFFER {
			continue
		} else if status != 0 {
			return 0, false
		}
		for row := range slices.Chunk(table[4:4+rowSize*binary.LittleEndian.Uint32(table)], rowSize) {
			if binary.BigEndian.Uint16(row[localPort:]) == from.Port() && binary.BigEndian.Uint16(row[remotePort:]) == to.Port() {
				return binary.LittleEndian.Uint32(row[owner:]), true
			}
		}
		return 0, false
	}
}

// IsRunning reports whether a process of this user has this ID.
func IsRunning(id uint32) bool {
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, id)
	if err != nil {
		return false
	}
	defer func() { _ = windows.CloseHandle(process) }()
	state, _ := windows.WaitForSingleObject(process, 0)
	return state == uint32(windows.WAIT_TIMEOUT)
}
