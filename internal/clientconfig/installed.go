package clientconfig

import (
	"io/fs"
	"path/filepath"
	"strings"

	"cubby/internal/platform/disk"
)

// madeSuffix ends the name of an empty file beside the settings that Cubby has made for a client which was absent.
const madeSuffix = ".cubby-made"

func (c Client) markAsMadeByCubby() {
	if disk.Exists(c.File) {
		_ = disk.Write(c.File+madeSuffix, nil, disk.Private) // without it, the client only shows as installed
	}
}

// IsInstalled reports whether the client has left its traces for this user. What Cubby has made for it does not count.
func (c Client) IsInstalled() bool {
	hasFile := c.File != "" && disk.Exists(c.File)
	isMade := hasFile && isMadeByCubby(c.File)
	if hasFile && !isMade || disk.Exists(c.formerFile) && !isMadeByCubby(c.formerFile) {
		return true
	}
	// One client's folder can be inside another's, as Cline's is in that of VS Code.
	hasOwnFile := false
	_ = filepath.WalkDir(c.sign, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir() || path == c.skillFile():
		case isMadeByCubby(path):
			isMade = true
		default:
			hasOwnFile = true
			return filepath.SkipAll
		}
		return nil
	})
	return hasOwnFile || !isMade && disk.Exists(c.sign)
}

func isMadeByCubby(path string) bool {
	return disk.Exists(strings.TrimSuffix(strings.TrimSuffix(path, backupSuffix), madeSuffix) + madeSuffix)
}
