//go:build unix

package autostart

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"cubby/internal/platform/cmdline"
	"cubby/internal/platform/disk"
)

var switchedOff = regexp.MustCompile(`(?m)^(Hidden=true|X-GNOME-Autostart-enabled=false)\n`)

func entryPath() string {
	config, _ := os.UserConfigDir()
	return filepath.Join(config, "autostart", "cubby.desktop")
}

func stored() string {
	content, _ := os.ReadFile(entryPath())
	return string(content)
}

func (e Entry) marker() string { return "\nX-Cubby-Args=" + cmdline.DesktopExec(e.Args...) + "\n" }

// exists is false for the entry of another data folder.
func (e Entry) exists() bool { return strings.Contains(stored(), e.marker()) }

func isDisabled() bool { return switchedOff.MatchString(stored()) }

func (e Entry) write() error {
	command := cmdline.DesktopExec(append([]string{e.Executable}, e.Args...)...)
	content := "[Desktop Entry]\nType=Application\nName=Cubby\nExec=" + command + e.marker() + switchedOff.FindString(stored())
	return disk.Ensure(entryPath(), []byte(content), 0o644)
}

func enable() error {
	return disk.Ensure(entryPath(), []byte(switchedOff.ReplaceAllString(stored(), "")), 0o644)
}

func remove() error { return os.Remove(entryPath()) }
