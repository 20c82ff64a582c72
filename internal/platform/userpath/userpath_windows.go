package userpath

import (
	"errors"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"cubby/internal/fault"
)

const valueName = "Path"

// keyPath is a variable for the tests, which leave the real PATH alone.
var keyPath = "Environment"

// Add puts a folder at the end of the PATH, unless it is there already.
func Add(folder string) error {
	return edit(func(path string) string {
		switch {
		case slices.ContainsFunc(strings.Split(path, ";"), names(folder)):
			return path
		case path == "":
			return folder
		case strings.HasSuffix(path, ";"): // the ending stays, so that Remove gives back the same text
			return path + folder + ";"
		}
		return path + ";" + folder
	})
}

// Remove takes a folder off the PATH.
func Remove(folder string) error {
	return edit(func(path string) string {
		return strings.Join(slices.DeleteFunc(strings.Split(path, ";"), names(folder)), ";")
	})
}

// names returns a test for the entries that mean this folder, however they spell it.
func names(folder string) func(entry string) bool {
	return func(entry string) bool {
		expanded, _ := registry.ExpandString(strings.Trim(entry, `" `))
		return strings.EqualFold(strings.TrimRight(expanded, `\`), folder)
	}
}

func edit(change func(path string) string) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, keyPath, registry.QUERY_VALUE|registry.SET_VALUE)
	if err == nil {
		err = errors.Join(rewrite(key, change), key.Close())
	}
	if err != nil {
		return fault.New(fault.Storage, "Your PATH could not be changed (%v). That only matters for typing cubby in a terminal; change it by hand if you need to.", err)
	}
	return nil
}

// rewrite keeps the value's type, on which it depends whether %NAME% in it is expanded.
func rewrite(key registry.Key, change func(path string) string) error {
	old, kind, err := key.GetStringValue(valueName)
	if err != nil && !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	path := change(old)
	if path == old {
		return nil
	}
	defer announce()
	switch {
	case path == "":
		return key.DeleteValue(valueName)
	case kind == registry.SZ:
		return key.SetStringValue(valueName, path)
	}
	return key.SetExpandStringValue(valueName, path)
}

// announce has Explorer read the environment again, so that the next terminal has the new PATH.
func announce() {
	const allWindows, settingChange, abortIfHung, milliseconds = 0xffff, 0x001a, 0x0002, 1000
	_, _, _ = windows.NewLazySystemDLL("user32.dll").NewProc("SendMessageTimeoutW").Call(
		allWindows, settingChange, 0, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("Environment"))), abortIfHung, milliseconds, 0)
}
