package chrome

import (
	"crypto/md5"
	"encoding/base32"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// appID is the AppUserModelID of the instance's windows, as Chromium's shell_integration_win.cc makes it.
// The taskbar pins the shortcut that has a window's ID, and else the bare browser, which opens the person's own profile.
func (i Instance) appID() string {
	browser, err := i.Browser.Locate()
	if err != nil {
		return ""
	}
	base := browser.product().windowsAppID
	if isPerUser := !isUnderProgramFiles(browser.Path); isPerUser {
		user, err := windows.GetCurrentProcessToken().GetTokenUser()
		if err != nil {
			return ""
		}
		digest := md5.Sum([]byte(user.User.Sid.String()))
		base += "." + base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(digest[:])
	}
	return shortened(base) + "." + shortened(filepath.Base(i.ProfileDir())+".Default")
}

func isUnderProgramFiles(path string) bool {
	for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)"} {
		if folder := os.Getenv(variable); folder != "" && strings.HasPrefix(strings.ToLower(path), strings.ToLower(folder)) {
			return true
		}
	}
	return false
}

// shortened keeps the two ends of a part that is longer than its half of the ID.
func shortened(part string) string {
	const most = 31
	if len(part) <= most {
		return part
	}
	return part[:most/2] + part[len(part)-(most+1)/2:]
}
