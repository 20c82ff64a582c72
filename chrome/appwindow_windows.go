package chrome

import "github.com/lxn/win"

// Raise brings the window to the front, and reports whether it has one to show.
func (w AppWindow) Raise() bool {
	frames, _ := w.folder.windows()
	for _, frame := range frames {
		if !win.IsWindowVisible(frame) {
			continue
		}
		if win.IsIconic(frame) {
			win.ShowWindow(frame, win.SW_RESTORE)
		}
		win.SetForegroundWindow(frame) // if Windows refuses, it flashes the taskbar button
		return true
	}
	return false
}
