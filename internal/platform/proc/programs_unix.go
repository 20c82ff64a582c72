//go:build !windows

package proc

import (
	"os"
	"path/filepath"
)

// ProgramsNamed returns the executable's path for each process with this file name that the user may look at.
func ProgramsNamed(name string) (paths []string) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		if path, _ := os.Readlink(process + "/exe"); filepath.Base(path) == name {
			paths = append(paths, path)
		}
	}
	return paths
}
