package proc

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/go-ole/go-ole"
	"golang.org/x/sys/windows"

	"cubby/internal/platform/cmdline"
	"cubby/internal/platform/shelllink"
)

// explorerWait bounds a call into Explorer, which has no time limit of its own.
const explorerWait = 5 * time.Second

// startByExplorer has the desktop's own process start a program, as a double click would.
func startByExplorer(path string, args []string) error {
	if windows.GetShellWindow() == 0 {
		return errors.New("there is no desktop")
	}
	done := make(chan error, 1)
	go func() {
		defer shelllink.EnterCOM()()
		done <- withDesktop(func(desktop *ole.IDispatch) error {
			return withObject(desktop.GetProperty, "Document", nil, func(view *ole.IDispatch) error { return execute(view, path, args) })
		})
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(explorerWait):
		return errors.New("the desktop does not answer")
	}
}

// withDesktop finds the desktop among Explorer's windows. A new Shell.Application would live in this process instead.
func withDesktop(use func(desktop *ole.IDispatch) error) error {
	object, err := ole.CreateInstance(ole.NewGUID("{9BA05972-F6A8-11CF-A442-00A0C90A8F39}"), ole.IID_IUnknown) // CLSID_ShellWindows
	if err != nil {
		return err
	}
	defer object.Release()
	shellWindows, err := object.QueryInterface(ole.IID_IDispatch)
	if err != nil {
		return err
	}
	defer shellWindows.Release()
	const desktopClass, needDispatch = int32(8), int32(1) // SWC_DESKTOP, SWFO_NEEDDISPATCH
	return withObject(shellWindows.CallMethod, "FindWindowSW", []any{int32(0), int32(0), desktopClass, windowFound, needDispatch}, use)
}

// windowFound takes a result that nobody needs. It is no local, since COM keeps its address while the stack can move.
var windowFound = new(int32)

// execute starts a program in the process that a shell object lives in.
func execute(object *ole.IDispatch, path string, args []string) error {
	return withObject(object.GetProperty, "Application", nil, func(shell *ole.IDispatch) error {
		_, err := shell.CallMethod("ShellExecute", path, cmdline.Windows(args...), os.Getenv("SystemRoot"), "open", int32(windows.SW_SHOWNORMAL))
		return err
	})
}

// withObject gets an object from a property or a method, and releases it after use.
func withObject(get func(string, ...any) (*ole.VARIANT, error), name string, args []any, use func(*ole.IDispatch) error) error {
	result, err := get(name, args...)
	if err != nil {
		return err
	}
	defer func() { _ = result.Clear() }()
	object := result.ToIDispatch()
	if object == nil {
		return fmt.Errorf("%s gave no object", name)
	}
	return use(object)
}
