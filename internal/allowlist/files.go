// Package allowlist checks addresses, files and login domains against what the person's settings allow.
package allowlist

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/lang"
	"cubby/internal/platform/disk"
	"cubby/internal/settings"
)

// Checker checks by the settings as they are at each call.
type Checker struct {
	Home     home.Dir
	Settings *settings.Source
	Own      *OwnFiles
}

// Path resolves links and ".." in path, and returns the result if it lies inside
// allowedFolders and outside Cubby's own data.
func (c Checker) Path(path string) (string, error) {
	if !filepath.IsAbs(path) {
		return "", fault.New(fault.InvalidArgument, "%q is not a full path. Start it from the drive or the root.", path)
	}
	folders := c.Settings.Current().AllowedFolders
	refusal := c.notInSettings(lang.NewMessage("%s is outside the folders that agents may use.", path), "allowedFolders")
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
	case isInside(resolved, string(c.Home)):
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

func (c Checker) notInSettings(cause lang.Message, key string) error {
	if _, mistake := c.Settings.Load(); mistake != nil {
		// The mistake's own message can quote the name of a browser that this agent may not see.
		return fault.New(fault.Forbidden, "%v The user's latest settings (%s) have a mistake, so they are not in force. Cubby's menu says where it is.", cause, c.Home.Settings())
	}
	return fault.New(fault.Forbidden, "%v Only the user can allow it, under %s in Cubby's settings (%s).", cause, key, c.Home.Settings())
}
