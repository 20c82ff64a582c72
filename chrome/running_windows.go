package chrome

import (
	"errors"
	"path/filepath"
	"unsafe"

	"github.com/lxn/win"
	"golang.org/x/sys/windows"
)

var findWindowEx = windows.NewLazySystemDLL("user32.dll").NewProc("FindWindowExW")

func nextWindow(parent, after win.HWND, class string, title *uint16) win.HWND {
	window, _, _ := findWindowEx.Call(uintptr(parent), uintptr(after),
		uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(class))), uintptr(unsafe.Pointer(title)))
	return win.HWND(window)
}

// messageWindow returns the hidden window by which Chrome finds itself.
func messageWindow(userData string) win.HWND {
	title, err := windows.UTF16PtrFromString(userData)
	if err != nil {
		return 0
	}
	return nextWindow(win.HWND_MESSAGE, 0, "Chrome_MessageWindow", title)
}

// Chrome opens its lockfile to be deleted on close, which a reader that shares no deleting runs into.
func lockfileHeld(userData string) bool {
	path, err := windows.UTF16PtrFromString(filepath.Join(userData, "lockfile"))
	if err != nil {
		return false
	}
	file, err := windows.CreateFile(path, windows.GENERIC_READ, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE,
		nil, windows.OPEN_EXISTING, 0, 0)
	if err == nil {
		_ = windows.CloseHandle(file)
	}
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

func inUse(userData string) bool { return messageWindow(userData) != 0 || lockfileHeld(userData) }

// Running reports whether the instance's browser runs, whoever started it.
func (i Instance) Running() bool { return inUse(i.ProfileDir()) }

// hasProcesses need not look further, because Windows refuses to move a folder while a file in it is open.
func (i Instance) hasProcesses() bool { return i.Running() }

// AskToClose asks the browser to save its data and exit, by closing its windows but not their prompts.
func (i Instance) AskToClose() {
	var browser uint32
	if win.GetWindowThreadProcessId(messageWindow(i.ProfileDir()), &browser) == 0 {
		return
	}
	var own []win.HWND
	const frameClass = "Chrome_WidgetWin_1"
	for window := nextWindow(0, 0, frameClass, nil); window != 0; window = nextWindow(0, window, frameClass, nil) {
		var owner uint32
		if win.GetWindowThreadProcessId(window, &owner); owner == browser && win.GetWindow(window, win.GW_OWNER) == 0 {
			own = append(own, window)
		}
	}
	for _, window := range own {
		win.PostMessage(window, win.WM_CLOSE, 0, 0)
	}
}
