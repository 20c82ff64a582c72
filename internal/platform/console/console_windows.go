// Package console connects the process to the terminal that started it, if one did.
package console

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32              = windows.NewLazySystemDLL("kernel32.dll")
	attachConsole         = kernel32.NewProc("AttachConsole")
	freeConsole           = kernel32.NewProc("FreeConsole")
	getConsoleProcessList = kernel32.NewProc("GetConsoleProcessList")
)

// Attach reports whether what the process prints reaches anyone. Ctrl+C and the terminal's end call interrupt.
func Attach(interrupt func()) bool {
	var processes [2]uint32
	switch count, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&processes[0])), uintptr(len(processes))); {
	case count == 1 && !isRedirected(os.Stdout):
		// A plain `go build` exe gets a console of its own from a double click.
		_, _, _ = freeConsole.Call()
		return false
	case count > 0:
		return true
	}

	const parentProcess = 0xffffffff
	if attached, _, _ := attachConsole.Call(parentProcess); attached == 0 {
		return isRedirected(os.Stderr)
	}
	reopen(&os.Stdin, "CONIN$")
	reopen(&os.Stdout, "CONOUT$")
	reopen(&os.Stderr, "CONOUT$")
	// Attaching has removed the Go runtime's own handler.
	_, _, _ = kernel32.NewProc("SetConsoleCtrlHandler").Call(windows.NewCallback(func(event uint32) uintptr {
		if interrupt(); event >= windows.CTRL_CLOSE_EVENT {
			time.Sleep(4 * time.Second) // Windows ends the process on return
		}
		return 1
	}), 1)
	return true
}

// isRedirected is true for a file, a pipe and NUL, which is a character device but no console.
func isRedirected(stream *os.File) bool {
	handle := windows.Handle(stream.Fd())
	kind, _ := windows.GetFileType(handle)
	return kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE ||
		kind == windows.FILE_TYPE_CHAR && windows.GetConsoleMode(handle, new(uint32)) != nil
}

func reopen(stream **os.File, device string) {
	if isRedirected(*stream) {
		return
	}
	if file, err := os.OpenFile(device, os.O_RDWR, 0); err == nil {
		*stream = file
	}
}
