//go:build unix

package chrome

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"cubby/assets"
	"cubby/internal/platform/cmdline"
	"cubby/internal/platform/disk"
)

const shortcutExtension = ".desktop"

func userDesktop() (string, error) {
	if named, err := exec.Command("xdg-user-dir", "DESKTOP").Output(); err == nil {
		return strings.TrimSuffix(string(named), "\n"), nil
	}
	user, err := os.UserHomeDir()
	return filepath.Join(user, "Desktop"), err
}

func isShortcutOf(path, tag string) bool {
	content, err := os.ReadFile(path)
	return err == nil && bytes.Contains(content, []byte("\nX-Cubby-Tag="+tag+"\n"))
}

func writeShortcut(path string, instance Instance, command []string) error {
	icon := filepath.Join(instance.dir, "icon.png")
	if err := disk.Ensure(icon, assets.Icon{Color: instance.Tint()}.PNG(128), 0o644); err != nil {
		return err
	}
	return disk.Ensure(path, []byte(strings.Join([]string{
		"[Desktop Entry]",
		"Type=Application",
		"Name=" + cmdline.DesktopValue(instance.Name),
		"Exec=" + cmdline.DesktopExec(command...),
		"Icon=" + cmdline.DesktopValue(icon),
		"Terminal=false",
		"X-Cubby-Tag=" + instance.shortcutTag() + "\n",
	}, "\n")), 0o755)
}
