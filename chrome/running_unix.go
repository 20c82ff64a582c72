//go:build unix

package chrome

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// lockHolder returns the live process that a user data folder's lock names, and its command line.
func lockHolder(userData string) (pid int, commandLine []byte) {
	target, err := os.Readlink(filepath.Join(userData, "SingletonLock"))
	if err != nil {
		return 0, nil
	}
	pid, _ = strconv.Atoi(target[strings.LastIndex(target, "-")+1:])
	commandLine, _ = os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)) // empty for a zombie
	return pid, commandLine
}

func inUse(userData string) bool {
	_, commandLine := lockHolder(userData)
	return len(commandLine) > 0
}

// pid returns the instance's browser. The lock alone proves nothing: it outlives a kill, after a
// reboot its number can belong to anything, and in a copied folder it names the original's browser.
func (i Instance) pid() (int, bool) {
	profile := i.ProfileDir()
	pid, commandLine := lockHolder(profile)
	if !bytes.Contains(commandLine, []byte(filepath.Base(profile))) {
		return 0, false
	}
	return pid, bytes.Contains(commandLine, []byte("="+profile)) || hasFileOpenIn(pid, realPath(profile))
}

// hasFileOpenIn recognises a browser that was started under another path: through a link, or before a move.
func hasFileOpenIn(pid int, dir string) bool {
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	return slices.ContainsFunc(files, func(file string) bool {
		path, _ := os.Readlink(file)
		return strings.HasPrefix(path, dir+"/")
	})
}

// Running reports whether the instance's browser runs, whoever started it.
func (i Instance) Running() bool {
	_, running := i.pid()
	return running
}

// PID is the process that shows the instance's windows, or 0.
func (i Instance) PID() int {
	if pid, running := i.pid(); running {
		return pid
	}
	return 0
}

// hasProcesses outlasts Running, because Chrome gives up its lock before its processes have finished writing.
func (i Instance) hasProcesses() bool {
	// A pattern that went on to the file would have Glob list each process's folder.
	processes, _ := filepath.Glob("/proc/[0-9]*")
	flag := []byte("--user-data-dir=" + i.ProfileDir())
	return slices.ContainsFunc(processes, func(process string) bool {
		commandLine, _ := os.ReadFile(process + "/cmdline")
		return bytes.Contains(commandLine, flag)
	})
}

// AskToClose asks the browser to save its data and exit. hasEnded reports whether it has written its last.
func (i Instance) AskToClose() (hasEnded func() bool) {
	// SIGINT is an orderly exit; SIGTERM is the hurried one of a session's end.
	if pid, running := i.pid(); running {
		_ = syscall.Kill(pid, syscall.SIGINT)
	}
	return func() bool { return !i.Running() && !i.hasProcesses() }
}
