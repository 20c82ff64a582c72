package clientconfig

import (
	"os"
	"path/filepath"

	"cubby/internal/platform/disk"
)

// Files is a place where clients keep their settings: this computer's disks, or a distribution of WSL.
type Files interface {
	// Read gives fs.ErrNotExist for a file that is missing.
	Read(path string) ([]byte, error)
	Write(path string, data []byte) error
	// Replace changes a person's file from old to data, and keeps old at backup. It creates a file that is missing.
	Replace(path, backup string, old, data []byte) error
	// Remove deletes a file, and its folder if that is then empty.
	Remove(path string) error
}

func (c Client) storage() Files {
	if c.files == nil {
		return localFiles{}
	}
	return c.files
}

type localFiles struct{}

func (localFiles) Read(path string) ([]byte, error) { return disk.Read(path) }

func (localFiles) Write(path string, data []byte) error { return disk.Ensure(path, data, 0o644) }

func (l localFiles) Replace(path, backup string, old, data []byte) error {
	if !disk.Exists(path) {
		return l.Write(path, data)
	}
	if err := disk.CheckReplace(path); err != nil {
		return err
	}
	if err := disk.Write(backup, old, disk.Private); err != nil {
		return err
	}
	return disk.Replace(path, old, data)
}

func (localFiles) Remove(path string) error {
	err := os.Remove(path)
	_ = os.Remove(filepath.Dir(path))
	return err
}
