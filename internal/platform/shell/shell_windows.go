package shell

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
	"unsafe"

	"github.com/lxn/win"
	"golang.org/x/sys/windows"

	"cubby/internal/fault"
	"cubby/internal/platform/cmdline"
	"cubby/internal/platform/shelllink"
)

var user32 = windows.NewLazySystemDLL("user32.dll")

// Wide converts text for a Win32 call.
func Wide(text string) *uint16 {
	return windows.StringToUTF16Ptr(strings.ReplaceAll(text, "\x00", "\ufffd"))
}

func messageBox(text string, style uint32) int32 {
	return win.MessageBox(0, Wide(text), Wide("Cubby"), style|win.MB_SETFOREGROUND|win.MB_TOPMOST)
}

// Inform shows a message and waits until it is closed.
func Inform(text string) { messageBox(text, win.MB_ICONINFORMATION) }

// Alert shows a failure and waits until it is closed.
func Alert(text string) { messageBox(text, win.MB_ICONWARNING) }

// Confirm asks a question whose default answer is no.
func Confirm(question string) bool {
	return messageBox(question, win.MB_ICONWARNING|win.MB_YESNO|win.MB_DEFBUTTON2) == win.IDYES
}

// Open shows a folder or a page in the program that the person uses for it.
func Open(path string) error { return execute(path, nil) }

// Edit opens a text file in Notepad, since many people have no program for .json.
func Edit(path string) error {
	return execute(filepath.Join(os.Getenv("SystemRoot"), "System32", "notepad.exe"), Wide(cmdline.Windows(path)))
}

func execute(path string, arguments *uint16) error {
	defer shelllink.EnterCOM()() // shell extensions need it
	if err := windows.ShellExecute(0, nil, Wide(path), arguments, nil, windows.SW_SHOWNORMAL); err != nil {
		return cannotOpen(path, err)
	}
	return nil
}

// Copy puts text on the clipboard, and keeps it out of the clipboard's history and its cloud.
func Copy(text string) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	// A clipboard opened without a window takes no data.
	owner := win.CreateWindowEx(0, Wide("STATIC"), nil, 0, 0, 0, 0, 0, win.HWND_MESSAGE, 0, 0, nil)
	defer win.DestroyWindow(owner)
	busy := fault.New(fault.Busy, "Another program holds the clipboard. Try again.")
	for tries := 0; !win.OpenClipboard(owner); tries++ {
		if tries == 50 {
			return busy
		}
		time.Sleep(20 * time.Millisecond)
	}
	defer win.CloseClipboard()
	if !win.EmptyClipboard() || !putOnClipboard(win.CF_UNICODETEXT, windows.StringToUTF16(strings.ReplaceAll(text, "\n", "\r\n"))) {
		return busy
	}
	private, _, _ := user32.NewProc("RegisterClipboardFormatW").Call(uintptr(unsafe.Pointer(Wide("ExcludeClipboardContentFromMonitorProcessing"))))
	putOnClipboard(uint32(private), []uint16{0, 0})
	return nil
}

func putOnClipboard(format uint32, data []uint16) bool {
	memory := win.GlobalAlloc(win.GMEM_MOVEABLE, uintptr(2*len(data)))
	if memory == 0 {
		return false
	}
	copy(unsafe.Slice((*uint16)(win.GlobalLock(memory)), len(data)), data)
	win.GlobalUnlock(memory)
	if win.SetClipboardData(format, win.HANDLE(memory)) == 0 {
		win.GlobalFree(memory) // on success, the system owns it
		return false
	}
	return true
}

// YieldForeground lets the browser that this process is about to ask for come to the front.
// Only the process that the person has just used has that right.
func YieldForeground() {
	const anyProcess = 0xffffffff
	_, _, _ = user32.NewProc("AllowSetForegroundWindow").Call(anyProcess)
}

// ClaimForeground is YieldForeground after a click that went to another process, such as the browser that shows Cubby's window.
// Windows gives the right to whoever sent the last input, so this sends one that moves and presses nothing.
func ClaimForeground() {
	nothing := win.MOUSE_INPUT{Type: win.INPUT_MOUSE}
	win.SendInput(1, unsafe.Pointer(&nothing), int32(unsafe.Sizeof(nothing)))
	YieldForeground()
}

// RefreshIcons has Explorer read the icons of shortcuts again. It keeps them by path, also after their file has changed.
func RefreshIcons() {
	const associationChanged = 0x08000000
	_, _, _ = windows.NewLazySystemDLL("shell32.dll").NewProc("SHChangeNotify").Call(associationChanged, 0, 0, 0)
}

// RunShortcut does what a double click on a shortcut does.
func RunShortcut(path string) error { return execute(path, nil) }
