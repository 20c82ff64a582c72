package tray

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
	"unsafe"

	"fyne.io/systray"
	"github.com/lxn/win"
	"golang.org/x/sys/windows"

	"cubby/assets"
	"cubby/internal/platform/shell"
)

// What systray v1.12 calls its window and its icon.
const (
	systrayClass  = "SystrayClass"
	systrayIconID = 100
	// systrayMessage brings the icon's events.
	systrayMessage = win.WM_USER + 1
)

var (
	user32            = windows.NewLazySystemDLL("user32.dll")
	enumThreadWindows = user32.NewProc("EnumThreadWindows")

	trayWindow, rootMenu atomic.Uintptr
	// menuThread is the tray's thread while its menu is open, and else 0.
	menuThread    atomic.Uint32
	onNoticeClick atomic.Pointer[func()]
	// pumped is no local: GetMessage calls back into Go, which can move the stack that it then writes to.
	pumped win.MSG
)

// start adds the icon, and keeps trying while there is no taskbar, as early in a login.
// It reports false if ctx ends first.
func start(ctx context.Context, onMenu func(isOpen bool), onSessionEnd func()) bool {
	started := make(chan bool)
	go func() {
		runtime.LockOSThread()
		for pause := 500 * time.Millisecond; !register(); pause = min(pause*3/2, 10*time.Minute) {
			slog.Warn("no tray yet", "retryIn", pause)
			select {
			case <-ctx.Done():
				started <- false
				return
			case <-time.After(pause):
			}
		}
		subclass(threadWindow(windows.GetCurrentThreadId(), systrayClass), onMenu, onSessionEnd)
		started <- true
		for win.GetMessage(&pumped, 0, 0, 0) > 0 {
			win.TranslateMessage(&pumped)
			win.DispatchMessage(&pumped)
		}
	}()
	return <-started
}

// register tries systray's set-up, which tells of a failure only by refusing what follows.
func register() bool {
	systray.Register(nil, nil)
	if err := systray.SetIconFromFilePath(""); err == nil || !strings.Contains(err.Error(), systray.ErrTrayNotReadyYet.Error()) {
		return true
	}
	// What it got as far as creating would make the next try fail.
	if window := threadWindow(windows.GetCurrentThreadId(), systrayClass); window != 0 {
		win.DestroyWindow(window)
	}
	_, _, _ = user32.NewProc("UnregisterClassW").Call(uintptr(unsafe.Pointer(shell.Wide(systrayClass))), uintptr(win.GetModuleHandle(nil)))
	for win.PeekMessage(&pumped, 0, 0, 0, win.PM_REMOVE) { // drops the WM_QUIT of that window
		continue
	}
	return false
}

type windowSearch struct {
	class string
	found []win.HWND
}

var collectWindows = windows.NewCallback(func(window win.HWND, search *windowSearch) uintptr {
	var name [32]uint16
	if _, err := win.GetClassName(window, &name[0], len(name)); err == nil && windows.UTF16ToString(name[:]) == search.class {
		search.found = append(search.found, window)
	}
	return 1
})

// threadWindows looks in one thread alone: other programs use systray too.
func threadWindows(thread uint32, class string) []win.HWND {
	search := &windowSearch{class: class}
	_, _, _ = enumThreadWindows.Call(uintptr(thread), collectWindows, uintptr(unsafe.Pointer(search)))
	return search.found
}

func threadWindow(thread uint32, class string) win.HWND {
	return append(threadWindows(thread, class), 0)[0]
}

// subclass adds what systray leaves out: when the menu is open, and a log-off that was called off.
func subclass(window win.HWND, onMenu func(isOpen bool), onSessionEnd func()) {
	trayWindow.Store(uintptr(window))
	// An elevated Cubby would not hear that Explorer has restarted.
	win.ChangeWindowMessageFilterEx(window, win.RegisterWindowMessage(shell.Wide("TaskbarCreated")), win.MSGFLT_ALLOW, nil)
	var original uintptr
	original = win.SetWindowLongPtr(window, win.GWLP_WNDPROC, windows.NewCallback(func(window win.HWND, message uint32, wParam, lParam uintptr) uintptr {
		switch message {
		case win.WM_ENTERMENULOOP:
			menuThread.Store(windows.GetCurrentThreadId())
			onMenu(true)
		case win.WM_INITMENUPOPUP:
			rootMenu.CompareAndSwap(0, wParam)
		case win.WM_EXITMENULOOP:
			menuThread.Store(0)
			onMenu(false)
			win.PostMessage(window, win.WM_NULL, 0, 0) // TrackPopupMenu asks for it, or the next menu can vanish
		case systrayMessage:
			if onClick := onNoticeClick.Load(); lParam == win.NIN_BALLOONUSERCLICK && onClick != nil {
				go (*onClick)()
			}
		case win.WM_CLOSE:
			onSessionEnd() // as from an installer or taskkill
		case win.WM_ENDSESSION:
			if wParam != 0 {
				onSessionEnd()
				time.Sleep(3 * time.Second) // Windows ends the process on return; it exits by itself before that
			}
			return 0
		}
		return win.CallWindowProc(original, window, message, wParam, lParam)
	}))
}

// retitleOpenItem changes the text alone. systray's SetTitle also resets the row's
// state, and the open menu then loses its highlight and its hold on a submenu.
func retitleOpenItem(native *systray.MenuItem, title string) {
	var id uint32
	if _, err := fmt.Sscanf(native.String(), "MenuItem[%d", &id); err != nil {
		return
	}
	info := win.MENUITEMINFO{FMask: win.MIIM_STRING, DwTypeData: shell.Wide(title)}
	info.CbSize = uint32(unsafe.Sizeof(info))
	win.SetMenuItemInfo(win.HMENU(rootMenu.Load()), id, false, &info)
	const menuClass = "#32768"
	for _, window := range threadWindows(menuThread.Load(), menuClass) {
		win.InvalidateRect(window, nil, true)
	}
}

// An ampersand would mark a mnemonic.
func literalTitle(title string) string { return strings.ReplaceAll(title, "&", "&&") }

func iconFile(icon assets.Icon) []byte { return icon.ICO() }

func iconData() *win.NOTIFYICONDATA {
	data := &win.NOTIFYICONDATA{HWnd: win.HWND(trayWindow.Load()), UID: systrayIconID}
	data.CbSize = uint32(unsafe.Sizeof(*data))
	return data
}

// notifyAndAct shows a notification, and calls onClick if the person clicks it before the next one.
func notifyAndAct(text string, onClick func()) {
	onNoticeClick.Store(&onClick)
	data := iconData()
	data.UFlags, data.DwInfoFlags = win.NIF_INFO, win.NIIF_INFO
	copy(data.SzInfoTitle[:], windows.StringToUTF16("Cubby"))
	wide, _ := windows.UTF16FromString(text)
	copy(data.SzInfo[:len(data.SzInfo)-1], wide)
	if !win.Shell_NotifyIcon(win.NIM_MODIFY, data) {
		shell.Inform(text)
	}
}
