package disk

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"cubby/internal/fault"
)

// CheckReplace returns the reason why Replace would refuse the file at path, if there is one.
func CheckReplace(path string) error {
	_, _, err := replaceable(path)
	return err
}

// Replace atomically changes a file that a person owns from old to data.
// The file keeps its mode, and a symbolic link to it stays a link.
func Replace(path string, old, data []byte) error {
	target, mode, err := replaceable(path)
	if err != nil {
		return err
	}
	now, err := Read(target)
	if err != nil {
		return Explain(err)
	}
	if !bytes.Equal(now, old) {
		return fault.New(fault.Busy, "%s changed just now, and was left alone. Try again.", path)
	}
	return Explain(Write(target, data, mode))
}

// replaceable returns the file that path leads to and its mode, if a new file can take its place without loss.
func replaceable(path string) (target string, mode fs.FileMode, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && Exists(path) {
		return "", 0, fault.New(fault.Storage, "%s is a link to a file that is missing, and was left alone. Restore that file or delete the link, and try again.", path)
	} else if err != nil {
		return "", 0, Explain(err)
	}
	if info.Mode()&0o200 == 0 {
		return "", 0, fault.New(fault.Storage, "%s is read-only and was left alone. Make it writable, and try again.", path)
	}
	if target, err = RealPath(path); err != nil {
		return "", 0, Explain(err)
	}
	// An atomic write makes a new file, so the other names would keep the old content.
	if hasHardLinks(target) {
		return "", 0, fault.New(fault.Storage, "%s has a hard link, which a change would break, and was left alone. Use a symbolic link or a copy instead, and try again.", path)
	}
	// Only an attempt tells whether the folder takes a new file.
	probe, err := os.CreateTemp(filepath.Dir(target), tempPattern)
	if err != nil {
		return "", 0, Explain(err)
	}
	return target, info.Mode().Perm(), Explain(errors.Join(probe.Close(), RemoveAll(probe.Name())))
}
