package disk

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

func newDraft(dir string) (draft, error) {
	path := tempPath(dir)
	file, err := os.OpenFile(dir, os.O_WRONLY|unix.O_TMPFILE, Private)
	if err != nil {
		// Some file systems have no nameless files.
		file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, Private)
		return draft{file, path, func() error { return nil }}, err
	}
	return draft{file, path, func() error {
		if err := unix.Linkat(unix.AT_FDCWD, fmt.Sprint("/proc/self/fd/", file.Fd()), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW); err != nil {
			return &fs.PathError{Op: "link", Path: path, Err: err}
		}
		return nil
	}}, nil
}

// Free returns how many bytes can be written to the disk of a folder.
func Free(dir string) (uint64, error) {
	var info unix.Statfs_t
	err := unix.Statfs(dir, &info)
	return info.Bavail * uint64(info.Bsize), err
}
