package autostart

import (
	"errors"
	"slices"
	"unicode/utf16"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"cubby/internal/platform/cmdline"
)

const (
	runKey = `Software\Microsoft\Windows\CurrentVersion\Run`
	// Task Manager and Settings keep their switch here.
	approvedKey = `Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run`
	valueName   = "Cubby"
	// Windows ignores a longer command in the Run key.
	maxCommand = 260
)

func withKey(path string, access uint32, use func(registry.Key) error) error {
	key, err := registry.OpenKey(registry.CURRENT_USER, path, access)
	if err != nil {
		return err
	}
	return errors.Join(use(key), key.Close())
}

func storedCommand() (command string) {
	_ = withKey(runKey, registry.QUERY_VALUE, func(key registry.Key) (err error) {
		command, _, err = key.GetStringValue(valueName)
		return err
	})
	return command
}

// exists is false for the entry of another data folder.
func (e Entry) exists() bool { return e.StoredProgram() != "" }

// StoredProgram returns the program that this data folder's entry starts now, or "" if there is no entry.
func (e Entry) StoredProgram() string {
	if words, _ := windows.DecomposeCommandLine(storedCommand()); len(words) > 0 && slices.Equal(words[1:], e.Args) {
		return words[0]
	}
	return ""
}

// The first byte is odd while the entry is switched off.
func isDisabled() (disabled bool) {
	_ = withKey(approvedKey, registry.QUERY_VALUE, func(key registry.Key) error {
		state, _, err := key.GetBinaryValue(valueName)
		disabled = len(state) > 0 && state[0]&1 == 1
		return err
	})
	return disabled
}

func (e Entry) write() error {
	// The program's name ends at the next quote; it has no escapes.
	command := `"` + e.Executable + `" ` + cmdline.Windows(e.Args...)
	if len(utf16.Encode([]rune(command))) > maxCommand {
		return errors.New("the path is too long for the Run key; move Cubby to a shorter one")
	}
	if command == storedCommand() {
		return nil
	}
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.SET_VALUE)
	if err != nil {
		return err
	}
	return errors.Join(key.SetStringValue(valueName, command), key.Close())
}

func deleteValue(path string) error {
	err := withKey(path, registry.SET_VALUE, func(key registry.Key) error { return key.DeleteValue(valueName) })
	if errors.Is(err, registry.ErrNotExist) {
		return nil
	}
	return err
}

func enable() error { return deleteValue(approvedKey) }

func remove() error { return errors.Join(deleteValue(runKey), deleteValue(approvedKey)) }
