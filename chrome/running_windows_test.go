package chrome

import (
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/lxn/win"
	"golang.org/x/sys/windows"
)

// These are no locals, since a callback can move the stack.
var (
	pumped      win.MSG
	windowClass win.WNDCLASSEX
)

func TestSeveralWindowsAreClosedByExit(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	instance, wide := Instance{dir: filepath.Join(t.TempDir(), "a")}, windows.StringToUTF16Ptr
	open := func(class string, parent win.HWND) win.HWND {
		windowClass = win.WNDCLASSEX{LpszClassName: wide(class), LpfnWndProc: windows.NewLazySystemDLL("user32.dll").NewProc("DefWindowProcW").Addr()}
		windowClass.CbSize = uint32(unsafe.Sizeof(windowClass))
		win.RegisterClassEx(&windowClass) // it fails harmlessly the second time
		return win.CreateWindowEx(0, wide(class), wide(instance.ProfileDir()), 0, 0, 0, 0, 0, parent, 0, 0, nil)
	}
	defer win.DestroyWindow(open("Chrome_MessageWindow", win.HWND_MESSAGE))

	for _, c := range []struct {
		frames    int
		knowsExit bool
		want      []string
	}{{1, true, []string{"close"}}, {2, true, []string{"exit"}}, {2, false, []string{"exit", "exit", "close", "close"}}} {
		for range c.frames {
			open("Chrome_WidgetWin_1", 0)
		}
		frames, _ := instance.windows()
		asked := make(chan bool)
		go func() {
			instance.AskToClose()
			close(asked)
		}()
		var got []string
		for left := len(frames); left > 0 && win.GetMessage(&pumped, 0, 0, 0) > 0; {
			switch {
			case pumped.Message == win.WM_CLOSE:
				got, left = append(got, "close"), left-1
			case pumped.Message == win.WM_COMMAND && pumped.WParam == exitCommand:
				if got = append(got, "exit"); c.knowsExit {
					left = 0
				}
			}
		}
		for _, frame := range frames {
			win.DestroyWindow(frame)
		}
		if <-asked; !slices.Equal(got, c.want) {
			t.Errorf("%+v got %q", c, got)
		}
	}
}
