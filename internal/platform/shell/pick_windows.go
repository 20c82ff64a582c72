package shell

import (
	"context"
	"errors"
	"syscall"
	"time"
	"unsafe"

	"github.com/go-ole/go-ole"
	"github.com/lxn/win"
	"golang.org/x/sys/windows"

	"cubby/internal/platform/shelllink"
)

// Slots in the method tables of IFileDialog and IShellItem, and their constants (shobjidl_core.h).
const (
	show                = 3
	setFileTypes        = 4
	setOptions          = 9
	setFileName         = 15
	setTitle            = 17
	getResult           = 20
	setDefaultExtension = 22

	getDisplayName = 5

	overwritePrompt  = 0x2
	noChangeDir      = 0x8
	pickFolders      = 0x20
	forceFileSystem  = 0x40
	pathMustExist    = 0x800
	fileMustExist    = 0x1000
	noReadOnlyReturn = 0x8000
	fileSystemPath   = 0x80058000
	resultCancelled  = 0x800704c7

	openDialogClass = "{DC1C5A9C-E88A-4DDE-A5A1-60F82A20AEF7}"
	saveDialogClass = "{C0B4E2F3-BA21-4773-8DBA-335EC946EB8B}"
	fileDialogID    = "{42F85136-DB7E-439C-85F1-E4075D135FC8}"
)

// invoke calls a COM method. The directive moves what the arguments point at to the heap, and keeps it for the call.
//
//go:uintptrescapes
func invoke(object *ole.IUnknown, slot int, args ...uintptr) error {
	method := unsafe.Slice((*uintptr)(unsafe.Pointer(object.RawVTable)), slot+1)[slot]
	result, _, _ := syscall.SyscallN(method, append([]uintptr{uintptr(unsafe.Pointer(object))}, args...)...)
	if int32(result) < 0 {
		return ole.NewError(uintptr(uint32(result)))
	}
	return nil
}

func pick(ctx context.Context, picker Picker) (string, error) {
	defer shelllink.EnterCOM()()
	dialog, err := newFileDialog(picker)
	if err != nil {
		return "", cannotPick(err)
	}
	defer dialog.Release()
	owner := newTopmostOwner()
	defer win.DestroyWindow(owner)
	defer closeDialogsWhenDone(ctx)()
	err = invoke(dialog, show, uintptr(owner))
	if failure, ok := errors.AsType[*ole.OleError](err); ok && failure.Code() == resultCancelled {
		return "", nil
	} else if err != nil {
		return "", cannotPick(err)
	}
	return chosenPath(dialog)
}

func newFileDialog(picker Picker) (*ole.IUnknown, error) {
	class, options := openDialogClass, uintptr(fileMustExist)
	switch picker.Kind {
	case Folder:
		options = pickFolders
	case FileToSave:
		class, options = saveDialogClass, overwritePrompt|noReadOnlyReturn
	}
	dialog, err := ole.CreateInstance(ole.NewGUID(class), ole.NewGUID(fileDialogID))
	if err != nil {
		return nil, err
	}
	setText := func(slot int, text string) error { return invoke(dialog, slot, uintptr(unsafe.Pointer(Wide(text)))) }
	err = errors.Join(invoke(dialog, setOptions, options|noChangeDir|forceFileSystem|pathMustExist), setText(setTitle, picker.Title))
	if picker.Extension != "" {
		pattern := Wide(picker.patterns(";"))
		filter := &struct{ name, pattern *uint16 }{pattern, pattern}
		err = errors.Join(err, invoke(dialog, setFileTypes, 1, uintptr(unsafe.Pointer(filter))), setText(setDefaultExtension, picker.Extension))
	}
	if picker.Name != "" {
		err = errors.Join(err, setText(setFileName, picker.Name))
	}
	if err != nil {
		dialog.Release()
		return nil, err
	}
	return dialog, nil
}

// newTopmostOwner makes an unseen window over the one in front. A process in the background may not raise a window,
// but a dialog with a topmost owner is topmost too. Another program's window, as the owner, would stay disabled after a crash.
func newTopmostOwner() win.HWND {
	var front win.RECT
	win.GetWindowRect(win.GetForegroundWindow(), &front)
	owner := win.CreateWindowEx(win.WS_EX_TOPMOST|win.WS_EX_TOOLWINDOW, Wide("STATIC"), nil, win.WS_POPUP|win.WS_VISIBLE,
		front.Left+(front.Right-front.Left)/8, front.Top+(front.Bottom-front.Top)/8, 0, 0, 0, 0, 0, nil)
	win.SetForegroundWindow(owner)
	return owner
}

// closeDialogsWhenDone closes this thread's dialogs once ctx ends. It keeps trying, since the dialog may not be up yet.
func closeDialogsWhenDone(ctx context.Context) (stop func()) {
	thread, stopped := windows.GetCurrentThreadId(), make(chan struct{})
	findNext := func(after uintptr) uintptr {
		window, _, _ := user32.NewProc("FindWindowExW").Call(0, after, uintptr(unsafe.Pointer(Wide("#32770"))), 0)
		return window
	}
	stopWaiting := context.AfterFunc(ctx, func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(50 * time.Millisecond):
			}
			for window := findNext(0); window != 0; window = findNext(window) {
				if win.GetWindowThreadProcessId(win.HWND(window), nil) == thread && win.IsWindowEnabled(win.HWND(window)) {
					win.PostMessage(win.HWND(window), win.WM_COMMAND, win.IDCANCEL, 0)
				}
			}
		}
	})
	return func() {
		stopWaiting()
		close(stopped)
	}
}

func chosenPath(dialog *ole.IUnknown) (string, error) {
	var item *ole.IUnknown
	if err := invoke(dialog, getResult, uintptr(unsafe.Pointer(&item))); err != nil {
		return "", cannotPick(err)
	}
	defer item.Release()
	var path *uint16
	if err := invoke(item, getDisplayName, fileSystemPath, uintptr(unsafe.Pointer(&path))); err != nil {
		return "", cannotPick(err)
	}
	defer windows.CoTaskMemFree(unsafe.Pointer(path))
	return windows.UTF16PtrToString(path), nil
}
