package app

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// AllowedPath resolves links and ".." in path, and returns the result if it lies inside
// allowedFolders and outside Cubby's own data.
func (a *App) AllowedPath(path string) (string, error) {
	if !filepath.IsAbs(path) {
		return "", fault.New(fault.InvalidArgument, "%q is not a full path. Start it from the drive or the root.", path)
	}
	folders := a.Settings.Current().AllowedFolders
	refusal := a.notInSettings(fault.Note("%s is outside the folders that agents may use.", path), "allowedFolders")
	// Merely looking at another computer's share would send it the user's credentials.
	volume := filepath.VolumeName(path)
	onVolume := func(folder string) bool { return strings.EqualFold(filepath.VolumeName(folder), volume) }
	if len(volume) > len("C:") && !slices.ContainsFunc(folders, onVolume) {
		return "", refusal
	}

	resolved, missing := disk.RealPath(path)
	for parent := filepath.Clean(path); resolved == "" && parent != filepath.Dir(parent); {
		parent = filepath.Dir(parent)
		resolved, _ = disk.RealPath(parent)
	}
	switch {
	case isInside(resolved, string(a.Home)):
		return "", fault.New(fault.Forbidden, "%s is part of Cubby's own data, which no tool may use. Copy the file to an allowed folder first.", path)
	case !slices.ContainsFunc(folders, func(folder string) bool { return isInside(resolved, folder) }):
		return "", refusal // whether it exists stays unsaid
	case missing != nil:
		return "", fault.New(fault.InvalidArgument, "%s does not exist or cannot be read. Check the path.", path)
	}
	return resolved, nil
}

// isInside compares identities, not spellings: Windows has several for one folder.
func isInside(path, folder string) bool {
	wanted, err := os.Stat(folder)
	if err != nil {
		return false
	}
	for ; filepath.IsAbs(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, wanted) {
			return true
		}
		if path == filepath.Dir(path) {
			break
		}
	}
	return false
}

func (a *App) notInSettings(cause *fault.Error, key string) error {
	if _, mistake := a.Settings.Load(); mistake != nil {
		return fault.New(fault.Forbidden, "%v The user's latest settings are not in force: %v", cause, fault.From(mistake))
	}
	return fault.New(fault.Forbidden, "%v Only the user can allow it, under %s in Cubby's settings (%s).", cause, key, a.Home.Settings())
}

// SaveScreenshot stores a picture in Cubby's folder for them, which keeps the latest ones, and returns its path.
func (a *App) SaveScreenshot(picture []byte, extension string) (string, error) {
	const kept = 200
	folder := a.Home.Path("screenshots")
	if old, _ := os.ReadDir(folder); len(old) >= kept {
		for _, entry := range old[:len(old)-kept+1] {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // one that is open stays until the next time
		}
	}
	path := filepath.Join(folder, time.Now().Format("20060102-150405.000-")+rand.Text()[:4]+"."+extension)
	return path, disk.Explain(disk.Ensure(path, picture, disk.Private))
}
