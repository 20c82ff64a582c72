package proxy

import (
	"encoding/binary"
	"net/netip"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"
)

var getExtendedTCPTable = windows.NewLazySystemDLL("iphlpapi.dll").NewProc("GetExtendedTcpTable")

// isOtherUsers reports whether a connection comes from another person's session.
// Services pass, because an antivirus program may make the browser's connections for it.
func isOtherUsers(from, to netip.AddrPort) bool {
	var own, other uint32
	process, found := processOf(from, to)
	if !found || windows.ProcessIdToSessionId(windows.GetCurrentProcessId(), &own) != nil {
		return false
	}
	if windows.ProcessIdToSessionId(process, &other) != nil {
		other = listedSession(process)
	}
	return other != 0 && other != own
}

func processOf(from, to netip.AddrPort) (id uint32, found bool) {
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

// listedSession finds the session of a process that Cubby may not open, or returns 0.
func listedSession(process uint32) uint32 {
	var size uint32
	_ = windows.NtQuerySystemInformation(windows.SystemProcessInformation, nil, 0, &size) // it fails, and gives the size
	list := make([]byte, size+64<<10)                                                     // with room for processes that start meanwhile
	if windows.NtQuerySystemInformation(windows.SystemProcessInformation, unsafe.Pointer(&list[0]), uint32(len(list)), &size) != nil {
		return 0
	}
	for offset := uint32(0); ; {
		entry := (*windows.SYSTEM_PROCESS_INFORMATION)(unsafe.Pointer(&list[offset]))
		if entry.UniqueProcessID == uintptr(process) {
			return entry.SessionID
		} else if entry.NextEntryOffset == 0 {
			return 0
		}
		offset += entry.NextEntryOffset
	}
}
