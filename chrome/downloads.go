package chrome

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"cubby/internal/platform/disk"
)

// DownloadFolder is where the browser puts its downloads, which the person can change in the browser's settings.
func (i Instance) DownloadFolder() (string, error) {
	content, _ := readPrefs(i.inProfile("Preferences")) // the record stands in for a file that cannot be read
	folder, _ := content.at("download")["default_directory"].(string)
	if content == nil {
		folder = i.Downloads
	}
	if filepath.IsAbs(folder) {
		return folder, nil
	}
	return userDownloads()
}

// giveDownloadFolder points a new profile at a folder of its own under the person's Downloads.
// The browser creates the folder with its first download.
func (s *Store) giveDownloadFolder(instance *Instance) error {
	downloads, err := userDownloads()
	if err != nil {
		slog.Warn("no Downloads folder, so the browser chooses one", "error", err)
		return nil
	}
	instance.Downloads = s.freeDownloadFolder(downloads, instance.Name)

	// These keys are not protected from tampering, so they hold even where the set-up run fails.
	path := instance.inProfile("Preferences")
	content, err := readPrefs(path)
	if err != nil {
		return err
	}
	if content == nil {
		content = prefs{}
	}
	for _, section := range []string{"download", "savefile"} {
		if content.at(section) == nil {
			content[section] = map[string]any{}
		}
		content.at(section)["default_directory"] = instance.Downloads
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return content.write(path)
}

// freeDownloadFolder avoids what is on disk, and the folders of renamed and removed browsers, which may not exist yet.
func (s *Store) freeDownloadFolder(downloads, name string) string {
	others, _ := s.List()
	for _, removed := range s.Removed() {
		if instance, err := loadInstance(removed.instanceDir()); err == nil {
			others = append(others, instance)
		}
	}
	isTaken := func(folder string) bool {
		return disk.Exists(folder) || slices.ContainsFunc(others, func(other Instance) bool { return sameName(other.Downloads, folder) })
	}
	folder := filepath.Join(downloads, fileStem(name)+" (Cubby)")
	for n := 2; isTaken(folder); n++ {
		folder = filepath.Join(downloads, fmt.Sprintf("%s (Cubby %d)", fileStem(name), n))
	}
	return folder
}
