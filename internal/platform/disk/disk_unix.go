//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Document is the mode of a file that is saved for the person.
const Document = Private

func setMode(path string, mode fs.FileMode) error { return os.Chmod(path, mode) }

func isTransient(error) bool { return false }

func isFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

// MakePrivateDir creates a folder, if need be, that only its owner can enter.
func MakePrivateDir(path string) error { return os.MkdirAll(path, 0o700) }

// RealPath returns the path of an existing file with every link resolved.
func RealPath(path string) (string, error) { return filepath.EvalSymlinks(path) }

func hasHardLinks(path string) bool {
	var info syscall.Stat_t
	return syscall.Stat(path, &info) == nil && info.Nlink > 1
}
