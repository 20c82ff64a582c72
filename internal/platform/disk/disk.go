// Package disk writes files so that a crash leaves the old content or the new, never a part.
package disk

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"cubby/internal/fault"
)

// Private is the mode of a file for its owner alone. On Windows it becomes an ACL.
const Private fs.FileMode = 0o600

const tempPattern = ".cubby-*.tmp"

// Sweep removes from dir what a Write that was killed before this time has left.
func Sweep(dir string, before time.Time) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if isTemp, _ := filepath.Match(tempPattern, entry.Name()); !isTemp {
			continue
		}
		if info, err := entry.Info(); err == nil && info.ModTime().Before(before) {
			_ = os.Remove(filepath.Join(dir, entry.Name())) // the next start tries again
		}
	}
}

// Write replaces the file at path atomically.
func Write(path string, data []byte, mode fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), tempPattern)
	if err != nil {
		return err
	}
	err = setMode(temp.Name(), mode)
	if err == nil {
		_, err = temp.Write(data)
	}
	if err == nil {
		err = temp.Sync()
	}
	if err = errors.Join(err, temp.Close()); err == nil {
		err = Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// Ensure makes the file hold data, and leaves it untouched if it already does.
func Ensure(path string, data []byte, mode fs.FileMode) error {
	if old, err := Read(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return Write(path, data, mode)
}

// WriteJSON stores value in a private file.
func WriteJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return Ensure(path, append(data, '\n'), Private)
}

// ReadJSON loads a file that WriteJSON stored.
func ReadJSON(path string, value any) error {
	data, err := Read(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

// Read is os.ReadFile with Retry.
func Read(path string) (data []byte, err error) {
	err = Retry(func() error {
		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}

// Rename is os.Rename with Retry.
func Rename(from, to string) error {
	killPoint("put", to)
	return Retry(func() error { return os.Rename(from, to) })
}

// Remove deletes a file, if it is there, with Retry. RemoveAll is not for a file that others read:
// if a reader is in its way for a moment, it goes on to a call that Wine lacks, and gives up.
func Remove(path string) error {
	killPoint("remove", path)
	if err := Retry(func() error { return os.Remove(path) }); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// RemoveFolder deletes a folder of files. It removes them one by one first, so that it also works under Wine.
func RemoveFolder(dir string) error {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		_ = os.Remove(filepath.Join(dir, entry.Name())) // RemoveAll reports what stays
	}
	return RemoveAll(dir)
}

// RemoveAll is os.RemoveAll with Retry.
func RemoveAll(path string) error {
	killPoint("remove", path)
	return Retry(func() error { return os.RemoveAll(path) })
}

// Retry repeats op for about two seconds while it fails as it does when a virus scanner holds the file.
func Retry(op func() error) error {
	err := op()
	for pause := 5 * time.Millisecond; pause < 2*time.Second && isTransient(err); pause *= 2 {
		time.Sleep(pause)
		err = op()
	}
	return err
}

// Exists reports whether anything is at path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Explain turns a file error into a failure with its remedy. Other errors pass through.
func Explain(err error) error {
	_, aboutPath := errors.AsType[*fs.PathError](err)
	_, aboutLink := errors.AsType[*os.LinkError](err)
	switch {
	case !aboutPath && !aboutLink:
		return err
	case isFull(err):
		return fault.New(fault.Storage, "The disk is full (%v). Free some space and try again.", err)
	default:
		return fault.New(fault.Storage, "A file could not be used (%v). Check that its folder exists and is writable, and that no other program holds it, then try again.", err)
	}
}
