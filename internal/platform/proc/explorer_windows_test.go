package proc

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-ole/go-ole"
	"github.com/go-ole/go-ole/oleutil"
	"github.com/lxn/win"

	"cubby/internal/platform/shelllink"
)

// Wine's desktop has no view, so the steps before and after that one are tested apart.

func TestTheDesktopIsFound(t *testing.T) {
	defer shelllink.EnterCOM()()
	win.GetDesktopWindow() // Wine starts its Explorer for this
	if err := withDesktop(func(*ole.IDispatch) error { return nil }); err != nil {
		t.Fatal(err)
	}
}

func TestAShellObjectStartsAProgramWithItsArguments(t *testing.T) {
	defer shelllink.EnterCOM()()
	object, err := oleutil.CreateObject("Shell.Application")
	if err != nil {
		t.Fatal(err)
	}
	defer object.Release()
	shell := object.MustQueryInterface(ole.IID_IDispatch)
	defer shell.Release()
	folder := filepath.Join(t.TempDir(), "数据 folder")
	if err := execute(shell, os.Getenv("ComSpec"), []string{"/c", "mkdir", folder}); err != nil {
		t.Fatal(err)
	}
	for end := time.Now().Add(45 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		if _, err := os.Stat(folder); err == nil {
			return
		} else if time.Now().After(end) {
			t.Fatal(err)
		}
	}
}
