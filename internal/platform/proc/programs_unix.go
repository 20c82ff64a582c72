//go:build !windows

package proc

import (
	"os"
	"path/filepath"
)

// ProgramsNamed returns the executable's path for each process with this file name that the user may look at.
func ProgramsNamed(name string) (paths []string) {
	links, _ := filepath.Glob("/proc/[0-9]*/exe")
	for _, link := range links {
		if path, _ := os.Readlink(link); filepath.Base(path) == name {
			paths = append(paths, path)
		}
	}
	return paths
}
