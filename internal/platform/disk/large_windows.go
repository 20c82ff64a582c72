package disk

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

func newDraft(dir string) (draft, error) {
	path := tempPath(dir)
	wide, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return draft{}, err
	}
	handle, err := windows.CreateFile(wide, windows.GENERIC_WRITE|windows.DELETE, 0, nil, windows.CREATE_NEW, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return draft{}, &fs.PathError{Op: "create", Path: path, Err: err}
	}
	// A share may refuse either step, and the backup is still worth making.
	_ = setMode(path, Private)
	// Unlike FILE_FLAG_DELETE_ON_CLOSE, this mark can be taken back.
	setDeleted := func(isDeleted byte) error {
		return windows.SetFileInformationByHandle(handle, windows.FileDispositionInfo, &isDeleted, 1)
	}
	isMarked := setDeleted(1) == nil
	return draft{os.NewFile(uintptr(handle), path), path, func() error {
		if err := setDeleted(0); err != nil && isMarked {
			return &fs.PathError{Op: "keep", Path: path, Err: err}
		}
		return nil
	}}, nil
}

// Free returns how many bytes can be written to the disk of a folder.
func Free(dir string) (free uint64, err error) {
	wide, err := windows.UTF16PtrFromString(dir + `\`) // a share needs the backslash
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(wide, &free, nil, nil)
	}
	return free, err
}
