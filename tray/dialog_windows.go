package tray

import (
	"context"
	"runtime"
	"sync"
	"unsafe"

	"github.com/lxn/win"
	"golang.org/x/sys/windows"

	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
)

// Posted to a dialog by its submit.
const (
	progressMessage = win.WM_APP + iota
	finishedMessage
)

const appIconID = 1

var (
	dialogBoxIndirectParam = user32.NewProc("DialogBoxIndirectParamW")
	// dialogs holds the open ones by their thread; each has its own.
	dialogs sync.Map
	// titles holds their windows, so that a second click raises the first dialog.
	titles sync.Map
	// A process can make only so many callbacks, so all dialogs share one.
	dialogProcedure = windows.NewCallback(func(window win.HWND, message uint32, wParam, lParam uintptr) uintptr {
		d, _ := dialogs.Load(windows.GetCurrentThreadId())
		return d.(*dialog).handle(window, message, wParam, lParam)
	})
)

type dialog struct {
	form
	window win.HWND
	// cancel is set while submit runs.
	cancel      context.CancelCauseFunc
	isCancelled bool
	// isTooLate is set once submit has succeeded in spite of Cancel. Any button then closes the dialog.
	isTooLate  bool
	outcome    chan error
	showsError bool
}

func show(f form) (submitted bool, err error) {
	if window, isOpen := titles.LoadOrStore(f.title, win.HWND(0)); isOpen {
		win.SetForegroundWindow(window.(win.HWND))
		return false, nil
	}
	defer titles.Delete(f.title)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	dialogs.Store(windows.GetCurrentThreadId(), &dialog{form: f, outcome: make(chan error, 1)})
	defer dialogs.Delete(windows.GetCurrentThreadId())

	controls := win.INITCOMMONCONTROLSEX{DwICC: win.ICC_STANDARD_CLASSES | win.ICC_PROGRESS_CLASS}
	controls.DwSize = uint32(unsafe.Sizeof(controls))
	win.InitCommonControlsEx(&controls)
	result, _, cause := dialogBoxIndirectParam.Call(uintptr(win.GetModuleHandle(nil)), uintptr(unsafe.Pointer(&layOut(f)[0])), 0, dialogProcedure, 0)
	if int32(result) <= 0 {
		return false, fault.New(fault.Internal, "The dialog could not be opened (%v). Quit Cubby and start it again.", cause)
	}
	return result == win.IDOK, nil
}

func (d *dialog) control(id int) win.HWND { return win.GetDlgItem(d.window, int32(id)) }

//go:uintptrescapes
func (d *dialog) send(id int, message uint32, wParam, lParam uintptr) uintptr {
	return win.SendMessage(d.control(id), message, wParam, lParam)
}

func (d *dialog) handle(window win.HWND, message uint32, wParam, lParam uintptr) uintptr {
	switch message {
	case win.WM_INITDIALOG:
		d.window = window
		d.fill()
	case win.WM_COMMAND:
		d.press(int(win.LOWORD(uint32(wParam))))
	case progressMessage:
		d.showProgress(wParam)
	case finishedMessage:
		d.finish(<-d.outcome)
	case win.WM_CTLCOLORSTATIC:
		if !d.showsError || win.HWND(lParam) != d.control(messageID) {
			return 0
		}
		win.SetTextColor(win.HDC(wParam), win.RGB(0xc4, 0x2b, 0x1c))
		win.SetBkColor(win.HDC(wParam), win.COLORREF(win.GetSysColor(win.COLOR_BTNFACE)))
		return uintptr(win.GetSysColorBrush(win.COLOR_BTNFACE))
	default:
		return 0
	}
	return 1
}

func (d *dialog) fill() {
	titles.Store(d.title, d.window)
	// Not win.LoadIcon: it takes the number as a pointer, which Go's runtime can crash on.
	icon, _, _ := user32.NewProc("LoadIconW").Call(uintptr(win.GetModuleHandle(nil)), appIconID)
	const smallIcon, bigIcon = 0, 1
	win.SendMessage(d.window, win.WM_SETICON, smallIcon, icon)
	win.SendMessage(d.window, win.WM_SETICON, bigIcon, icon)
	win.ShowWindow(d.control(progressID), win.SW_HIDE)
	d.fitScrollBar()
	for i, field := range d.fields {
		id := firstFieldID + i
		for _, choice := range field.choices {
			d.send(id, win.CB_ADDSTRING, 0, uintptr(unsafe.Pointer(shell.Wide(choice))))
		}
		switch {
		case field.choices != nil:
			d.send(id, win.CB_SETCURSEL, 0, 0)
		case field.ticked:
			d.send(id, win.BM_SETCHECK, win.BST_CHECKED, 0)
		case field.hint != "":
			const alsoWithFocus = 1
			d.send(id, win.EM_SETCUEBANNER, alsoWithFocus, uintptr(unsafe.Pointer(shell.Wide(field.hint))))
		}
	}
}

func (d *dialog) collect() {
	for i, field := range d.fields {
		switch id := firstFieldID + i; {
		case field.isTick:
			field.ticked = d.send(id, win.BM_GETCHECK, 0, 0) == win.BST_CHECKED
		case field.choices != nil:
			field.chosen = int(int32(d.send(id, win.CB_GETCURSEL, 0, 0)))
		default:
			text := make([]uint16, d.send(id, win.WM_GETTEXTLENGTH, 0, 0)+1)
			d.send(id, win.WM_GETTEXT, uintptr(len(text)), uintptr(unsafe.Pointer(&text[0])))
			field.text = windows.UTF16ToString(text)
		}
	}
}

func (d *dialog) press(button int) {
	switch {
	case d.isTooLate && (button == win.IDOK || button == win.IDCANCEL):
		win.EndDialog(d.window, win.IDOK)
	case button == win.IDCANCEL && d.cancel != nil:
		d.isCancelled = true
		d.cancel(owner.ErrCancelled)
		d.say(lang.T("Cancelling…"), false)
	case d.cancel != nil:
	case button == win.IDCANCEL || button == win.IDOK && d.submit == nil:
		d.collect()
		win.EndDialog(d.window, button)
	case button == win.IDOK:
		d.collect()
		d.begin()
	}
}

func (d *dialog) begin() {
	ctx, cancel := context.WithCancelCause(context.Background())
	d.cancel = cancel
	d.say(lang.T("One moment…"), false)
	d.enableInput(false)
	window := d.window
	go func() {
		shown := int64(-1)
		d.outcome <- d.submit(ctx, func(done, total int64) {
			if percent := done * 100 / max(total, 1); percent != shown {
				shown = percent
				win.PostMessage(window, progressMessage, uintptr(percent), 0)
			}
		})
		win.PostMessage(window, finishedMessage, 0, 0)
	}()
}

func (d *dialog) showProgress(percent uintptr) {
	win.ShowWindow(d.control(progressID), win.SW_SHOW)
	d.send(progressID, win.PBM_SETPOS, percent, 0)
	switch {
	case d.isCancelled:
	case percent < 100:
		d.say(lang.T("Copying the profile: %d%%", percent), false)
	default:
		d.say(lang.T("One moment…"), false)
	}
}

func (d *dialog) finish(failure error) {
	d.cancel(nil)
	d.cancel = nil
	switch {
	case failure == nil && d.isCancelled:
		d.isTooLate = true
		win.ShowWindow(d.control(progressID), win.SW_HIDE)
		d.send(win.IDCANCEL, win.WM_SETTEXT, 0, uintptr(unsafe.Pointer(shell.Wide(lang.T("Close")))))
		d.say(lang.T("It was too late to cancel, so this has been done."), true)
	case failure == nil:
		win.EndDialog(d.window, win.IDOK)
	case d.isCancelled:
		win.EndDialog(d.window, win.IDCANCEL)
	default:
		win.ShowWindow(d.control(progressID), win.SW_HIDE)
		d.say(lang.Error(failure), true)
		d.enableInput(true)
	}
}

// The focus moves off a control before it is disabled, or the keyboard would be dead.
func (d *dialog) enableInput(enabled bool) {
	focus := func(id int) { win.SendMessage(d.window, win.WM_NEXTDLGCTL, uintptr(d.control(id)), 1) }
	focus(messageID) // not Cancel, which a second Enter would press
	win.EnableWindow(d.control(win.IDOK), enabled)
	for i := range d.fields {
		win.EnableWindow(d.control(firstFieldID+i), enabled)
	}
	if enabled {
		focus(firstFieldID)
	}
}

func (d *dialog) say(text string, isError bool) {
	d.showsError = isError
	d.send(messageID, win.WM_SETTEXT, 0, uintptr(unsafe.Pointer(shell.Wide(text))))
	d.fitScrollBar()
}

func (d *dialog) fitScrollBar() {
	var isNeeded uintptr
	if d.send(messageID, win.EM_GETLINECOUNT, 0, 0) > messageLines {
		isNeeded = 1
	}
	_, _, _ = user32.NewProc("ShowScrollBar").Call(uintptr(d.control(messageID)), win.SB_VERT, isNeeded)
}
