package chrome

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"

	"cubby/assets"
	"cubby/internal/platform/cmdline"
	"cubby/internal/platform/disk"
	"cubby/internal/platform/shelllink"
)

const shortcutExtension = ".lnk"

// The desktop is often redirected to OneDrive, under a local name.
func userDesktop() (string, error) {
	return windows.KnownFolderPath(windows.FOLDERID_Desktop, windows.KF_FLAG_DEFAULT)
}

func isShortcutOf(path, tag string) bool {
	var link shelllink.Link
	err := disk.Retry(func() (err error) {
		link, err = shelllink.Read(path)
		return err
	})
	return err == nil && link.Description == tag
}

func writeShortcut(path string, instance Instance, command []string) error {
	link := shelllink.Link{
		Target: command[0], Arguments: cmdline.Windows(command[1:]...),
		Description: instance.shortcutTag(), Icon: filepath.Join(instance.dir, "icon.ico"), AppID: instance.appID(),
	}
	if err := disk.Ensure(link.Icon, assets.Icon{Color: instance.Tint()}.ICO(), 0o644); err != nil {
		return err
	}
	if old, err := shelllink.Read(path); err == nil && old == link {
		return nil
	}
	// Saved off the desktop, which then gets a whole file or none.
	draft := filepath.Join(instance.dir, rand.Text()[:8]+shortcutExtension)
	defer func() { _ = os.Remove(draft) }()
	if err := link.Save(draft); err != nil {
		return &fs.PathError{Op: "save", Path: path, Err: err}
	}
	content, err := disk.Read(draft)
	if err != nil {
		return err
	}
	return disk.Ensure(path, content, 0o644)
}
