//go:build unix

package chrome

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func userDownloads() (string, error) {
	user, err := os.UserHomeDir()
	named, _ := exec.Command("xdg-user-dir", "DOWNLOAD").Output()
	// The program gives the home folder where none is named.
	if folder := filepath.Clean(strings.TrimSuffix(string(named), "\n")); filepath.IsAbs(folder) && folder != filepath.Clean(user) {
		return folder, nil
	}
	return filepath.Join(user, "Downloads"), err
}
