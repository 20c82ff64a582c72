package install

import (
	"os"
	"path/filepath"
	"regexp"

	"cubby/internal/fault"
)

// IsStray reports whether this executable is another copy than the installed one.
func (i Installation) IsStray() bool {
	installed := i.dir.Installed()
	self, err := os.Executable()
	return installed != "" && err == nil && !isSameFile(self, installed)
}

// isSameFile sees through letter case, short names and links.
func isSameFile(one, other string) bool {
	first, err := os.Stat(one)
	if err != nil {
		return false
	}
	second, err := os.Stat(other)
	return err == nil && os.SameFile(first, second)
}

// CheckUnpacked refuses an executable that was opened inside an archive. Its folder is about to be deleted.
func CheckUnpacked() error {
	if self, err := os.Executable(); err == nil && isInArchive(self, os.TempDir()) {
		return fault.New(fault.InvalidArgument, "Cubby was started from inside its zip. Unpack the zip first (right-click it and choose Extract All), and start cubby.exe in the new folder. Or use Cubby's installer.")
	}
	return nil
}

// isInArchive knows the temporary folders of Explorer on Windows 10 and 11, WinRAR, 7-Zip, Bandizip, 360 Zip and HaoZip.
func isInArchive(program, temp string) bool {
	for folder := filepath.Dir(program); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if isSameFile(filepath.Dir(folder), temp) {
			return regexp.MustCompile(`(?i)\.zip(\.|$)|^(Rar\$EX|7zO|BNZ\.|360zip\$|HZ\$)`).MatchString(filepath.Base(folder))
		}
	}
	return false
}
