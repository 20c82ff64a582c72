package idle

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	getLastInputInfo = windows.NewLazySystemDLL("user32.dll").NewProc("GetLastInputInfo")
	getTickCount     = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetTickCount")
)

func sinceInput() (since time.Duration, isKnown bool) {
	info := struct{ size, tick uint32 }{size: 8}
	if succeeded, _, _ := getLastInputInfo.Call(uintptr(unsafe.Pointer(&info))); succeeded == 0 {
		return 0, false
	}
	now, _, _ := getTickCount.Call()
	// Both counts wrap after 49 days, which the unsigned difference allows for.
	return time.Duration(uint32(now)-info.tick) * time.Millisecond, true
}

// NoteCapture does nothing, since Windows does not count a browser's picture as input.
func NoteCapture(time.Time) {}
