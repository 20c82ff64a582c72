package focus

import (
	"github.com/lxn/win"
	"golang.org/x/sys/windows"

	"cubby/internal/platform/shell"
)

var getAsyncKeyState = windows.NewLazySystemDLL("user32.dll").NewProc("GetAsyncKeyState")

// win32 relies on the foreground lock, which keeps a background program from taking the keyboard. But programs switch
// that lock off, and a browser can inherit the right to come to the front. The keyboard is then given back.
type win32 struct {
	pid     func() int
	pointer win.POINT
}

func openDesktop(pid func() int) desktop { return &win32{pid: pid} }

func isDown(keys ...uintptr) bool {
	for _, key := range keys {
		if state, _, _ := getAsyncKeyState.Call(key); state&0x8000 != 0 {
			return true
		}
	}
	return false
}

func (d *win32) look(theirs window) scene {
	front, browser, was := win.GetForegroundWindow(), uint32(d.pid()), d.pointer
	win.GetCursorPos(&d.pointer)
	usesMouse := d.pointer != was || isDown(win.VK_LBUTTON, win.VK_RBUTTON)
	isOutside := usesMouse && theirs != 0 && win.GetAncestor(win.WindowFromPoint(d.pointer), win.GA_ROOT) != win.HWND(theirs)
	return scene{
		front: window(front), isBrowser: browser != 0 && processOf(front) == browser, isShown: browser != 0 && showsWindow(browser),
		isReaching: isOutside || isDown(win.VK_MENU, win.VK_LWIN, win.VK_RWIN),
	}
}

func processOf(w win.HWND) (pid uint32) {
	win.GetWindowThreadProcessId(w, &pid)
	return pid
}

func showsWindow(pid uint32) bool {
	// The walk is bounded, since windows that change their order meanwhile can lead it in a circle.
	for w, left := win.GetWindow(win.GetDesktopWindow(), win.GW_CHILD), 5000; w != 0 && left > 0; w, left = win.GetWindow(w, win.GW_HWNDNEXT), left-1 {
		if win.IsWindowVisible(w) && processOf(w) == pid {
			return true
		}
	}
	return false
}

func (*win32) activate(w window) {
	shell.ClaimForeground()
	win.SetForegroundWindow(win.HWND(w))
}

func (*win32) keepBehind(window) {}

func (*win32) close() {}

func release(func() int) {}
