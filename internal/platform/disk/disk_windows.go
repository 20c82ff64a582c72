package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

var setFileSecurity = windows.NewLazySystemDLL("advapi32.dll").NewProc("SetFileSecurityW")

// Document is the mode of a file that is saved for the person. It takes its folder's ACL, so that an agent's sandbox accounts can read it like its neighbours.
const Document fs.FileMode = 0o644

func setMode(path string, mode fs.FileMode) error {
	if mode != Private {
		return nil
	}
	return restrictToOwner(path, "")
}

// A file that is open elsewhere gives "access denied" to a rename, not a sharing violation.
func isTransient(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) ||
		errors.Is(err, windows.ERROR_ACCESS_DENIED)
}

func isFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

// MakePrivateDir creates a folder, if need be, that only its owner can enter.
func MakePrivateDir(path string) error {
	if Exists(path) {
		return nil
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	return restrictToOwner(path, "OICI")
}

// restrictToOwner replaces the inherited ACL with one for the user and the system.
func restrictToOwner(path, inheritance string) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	descriptor, err := windows.SecurityDescriptorFromString(
		fmt.Sprintf("D:P(A;%[1]s;FA;;;%[2]s)(A;%[1]s;FA;;;SY)", inheritance, user.User.Sid))
	if err != nil {
		return err
	}
	wide, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return err
	}
	// Its successor SetNamedSecurityInfo merges in the parent's entries under Wine. This one changes no existing child, and there is none.
	done, _, err := setFileSecurity.Call(uintptr(unsafe.Pointer(wide)), windows.DACL_SECURITY_INFORMATION, uintptr(unsafe.Pointer(descriptor)))
	// FAT and exFAT volumes have no ACLs.
	if int32(done) != 0 || errors.Is(err, windows.ERROR_NOT_SUPPORTED) || errors.Is(err, windows.ERROR_INVALID_FUNCTION) {
		return nil
	}
	return &fs.PathError{Op: "restrict", Path: path, Err: err}
}

// RealPath returns the path of an existing file with every link resolved.
// filepath.EvalSymlinks does not follow junctions, so the system is asked.
func RealPath(path string) (string, error) {
	wide, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return "", err
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	file, err := windows.CreateFile(wide, 0, shareAll, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return "", &fs.PathError{Op: "open", Path: path, Err: err}
	}
	defer func() { _ = windows.CloseHandle(file) }()
	buffer := make([]uint16, windows.MAX_LONG_PATH)
	if _, err := windows.GetFinalPathNameByHandle(file, &buffer[0], uint32(len(buffer)), 0); err != nil {
		return "", &fs.PathError{Op: "resolve", Path: path, Err: err}
	}
	resolved := windows.UTF16ToString(buffer)
	if share, ok := strings.CutPrefix(resolved, `\\?\UNC\`); ok {
		return `\\` + share, nil
	}
	return strings.TrimPrefix(resolved, `\\?\`), nil
}

func hasHardLinks(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	var info windows.ByHandleFileInformation
	return windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info) == nil && info.NumberOfLinks > 1
}
