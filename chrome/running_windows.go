package chrome

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"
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

// PID is the process that shows the instance's windows, or 0.
func (i Instance) PID() int {
	var browser uint32
	win.GetWindowThreadProcessId(messageWindow(i.ProfileDir()), &browser)
	return int(browser)
}

// hasProcesses need not look further, because Windows refuses to move a folder while a file in it is open.
func (i Instance) hasProcesses() bool { return i.Running() }

const (
	// exitCommand is IDC_EXIT of Chromium's chrome_command_ids.h: Exit in the browser's menu.
	exitCommand     = 34031
	exitCommandWait = 3 * time.Second
)

// AskToClose asks the browser to save its data and exit. hasEnded reports whether it has written its last.
func (i Instance) AskToClose() (hasEnded func() bool) {
	// Chrome gives up its lock before it has finished writing, so the process itself is watched.
	browser := uint32(i.PID())
	i.closeWindows()
	return func() bool { return !i.Running() && !isAlive(browser) }
}

func isAlive(pid uint32) bool {
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, pid)
	if err != nil {
		return false
	}
	defer func() { _ = windows.CloseHandle(process) }()
	state, _ := windows.WaitForSingleObject(process, 0)
	return state == uint32(windows.WAIT_TIMEOUT)
}

// closeWindows never closes a prompt.
func (i Instance) closeWindows() {
	frames, prompts := i.windows()
	// Windows that close one by one are not restored, apart from the last. Exit keeps them all.
	if len(frames) > 1 {
		for _, frame := range frames {
			win.PostMessage(frame, win.WM_COMMAND, exitCommand, 0)
		}
		ctx, cancel := context.WithTimeout(context.Background(), exitCommandWait)
		defer cancel()
		if poll(ctx, func() (bool, error) {
			framesNow, promptsNow := i.windows()
			return len(framesNow) == 0 || slices.ContainsFunc(promptsNow, func(prompt win.HWND) bool { return !slices.Contains(prompts, prompt) }), nil
		}) == nil {
			return
		}
		frames, _ = i.windows()
	}
	for _, frame := range frames {
		win.PostMessage(frame, win.WM_CLOSE, 0, 0)
	}
}

// windows lists the browser's own windows, and the visible ones that belong to those.
func (i Instance) windows() (frames, prompts []win.HWND) {
	var browser uint32
	if win.GetWindowThreadProcessId(messageWindow(i.ProfileDir()), &browser) == 0 {
		return nil, nil
	}
	const frameClass = "Chrome_WidgetWin_1"
	for window := nextWindow(0, 0, frameClass, nil); window != 0; window = nextWindow(0, window, frameClass, nil) {
		var process uint32
		switch win.GetWindowThreadProcessId(window, &process); {
		case process != browser:
		case win.GetWindow(window, win.GW_OWNER) == 0:
			frames = append(frames, window)
		case win.IsWindowVisible(window):
			prompts = append(prompts, window)
		}
	}
	return frames, prompts
}
