package tray

import (
	"context"
	"errors"
	"testing"
	"unsafe"

	"github.com/lxn/win"
	"golang.org/x/sys/windows"

	"cubby/internal/fault"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
)

func TestADialogKeepsItsInputAfterAnErrorAndCancelsItsWork(t *testing.T) {
	name, submitted := &field{label: "Name"}, make(chan bool)
	var tries []string
	f := form{title: "Test", fields: []*field{name}, submit: func(ctx context.Context, progress func(int64, int64)) error {
		if tries = append(tries, name.text); len(tries) == 1 {
			return fault.Note("Not like that.")
		}
		progress(1, 4)
		<-ctx.Done()
		return ctx.Err()
	}}
	go func() {
		ok, _ := show(f)
		submitted <- ok
	}()
	var d dialog
	eventually(t, "the dialog shows", func() bool {
		window, _ := titles.Load(f.title)
		d.window, _ = window.(win.HWND)
		return win.IsWindowVisible(d.window)
	})
	d.send(firstFieldID, win.WM_SETTEXT, 0, uintptr(unsafe.Pointer(shell.Wide("工作 😀"))))
	win.PostMessage(d.window, win.WM_KEYDOWN, win.VK_RETURN, 0)
	eventually(t, "the error shows", d.says("Not like that."))
	win.PostMessage(d.window, win.WM_COMMAND, win.IDOK, 0)
	eventually(t, "the progress shows", d.says("Copying the profile: 25%"))
	win.PostMessage(d.window, win.WM_KEYDOWN, win.VK_ESCAPE, 0)
	if <-submitted || len(tries) != 2 || tries[1] != "工作 😀" {
		t.Errorf("the dialog was submitted with %q", tries)
	}
}

func TestADialogSaysWhenCancelCameTooLate(t *testing.T) {
	causes, submitted := make(chan error, 1), make(chan bool)
	f := form{title: "Late", submit: func(ctx context.Context, _ func(int64, int64)) error {
		<-ctx.Done()
		causes <- context.Cause(ctx)
		return nil
	}}
	go func() {
		ok, _ := show(f)
		submitted <- ok
	}()
	var d dialog
	eventually(t, "the dialog shows", func() bool {
		window, _ := titles.Load(f.title)
		d.window, _ = window.(win.HWND)
		return win.IsWindowVisible(d.window)
	})
	win.PostMessage(d.window, win.WM_COMMAND, win.IDOK, 0)
	win.PostMessage(d.window, win.WM_COMMAND, win.IDCANCEL, 0)
	eventually(t, "it says so", d.says("It was too late to cancel, so this has been done."))
	win.PostMessage(d.window, win.WM_COMMAND, win.IDCANCEL, 0)
	if cause := <-causes; !<-submitted || !errors.Is(cause, owner.ErrCancelled) {
		t.Errorf("it did not count as submitted, or was ended by %v", cause)
	}
}

func (d *dialog) says(want string) func() bool {
	return func() bool {
		text := make([]uint16, 100)
		d.send(messageID, win.WM_GETTEXT, uintptr(len(text)), uintptr(unsafe.Pointer(&text[0])))
		return windows.UTF16ToString(text) == want
	}
}
