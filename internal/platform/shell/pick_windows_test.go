package shell

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lxn/win"

	"cubby/internal/fault"
)

// pickWith opens a dialog, and repeats act on it until it has closed.
func pickWith(ctx context.Context, t *testing.T, picker Picker, act func(dialog win.HWND)) (path string, err error) {
	picker.Title = t.Name()
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		path, err = Pick(ctx, picker)
	}()
	for {
		select {
		case <-closed:
			return path, err
		case <-time.After(100 * time.Millisecond):
		}
		if dialog := win.FindWindow(nil, Wide(picker.Title)); win.IsWindowVisible(dialog) {
			act(dialog)
		}
	}
}

func press(button uintptr) func(win.HWND) {
	return func(dialog win.HWND) { win.PostMessage(dialog, win.WM_COMMAND, button, 0) }
}

func TestTheDialogGivesTheChosenPath(t *testing.T) {
	dir := t.TempDir()
	existing := filepath.Join(dir, "备份.zip")
	if err := os.WriteFile(existing, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for want, picker := range map[string]Picker{
		dir:                          {Kind: Folder, Name: dir},
		existing:                     {Kind: FileToOpen, Extension: "zip", Name: existing},
		filepath.Join(dir, "工作.zip"): {Kind: FileToSave, Extension: "zip", Name: filepath.Join(dir, "工作")},
	} {
		if got, err := pickWith(t.Context(), t, picker, press(win.IDOK)); err != nil || !strings.EqualFold(got, want) {
			t.Errorf("want %s, got %q, %v", want, got, err)
		}
	}
}

func TestTheDialogIsCancelledByThePersonOrByItsContext(t *testing.T) {
	if got, err := pickWith(t.Context(), t, Picker{}, press(win.IDCANCEL)); got != "" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := pickWith(ctx, t, Picker{}, func(win.HWND) {
		if ctx.Err() == nil {
			if _, err := Pick(ctx, Picker{}); !fault.Is(err, fault.Busy) {
				t.Errorf("a second dialog: %v", err)
			}
		}
		cancel()
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
