package proxy

import (
	"net/netip"
	"unsafe"

	"golang.org/x/sys/windows"

	"cubby/internal/platform/proc"
)

// isOtherUsers reports whether a connection comes from another person's session.
// Services pass, because an antivirus program may make the browser's connections for it.
func isOtherUsers(from, to netip.AddrPort) bool {
	var own, other uint32
	process, found := proc.OfConnection(from, to)
	if !found || windows.ProcessIdToSessionId(windows.GetCurrentProcessId(), &own) != nil {
		return false
	}
	if windows.ProcessIdToSessionId(process, &other) != nil {
		other = listedSession(process)
	}
	return other != 0 && other != own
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
