package proc

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Detached starts a program that the end of this process, its terminal or its job does not end.
func Detached(path string, args ...string) (*Process, error) {
	start := func(flags uint32) (*Process, error) {
		cmd := exec.Command(path, args...)
		cmd.Dir = os.Getenv("SystemRoot") // a working folder cannot be renamed or deleted
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP | flags}
		return Start(cmd)
	}
	// Agents run their servers in a job that dies with them. Some jobs forbid leaving.
	process, err := start(windows.CREATE_BREAKAWAY_FROM_JOB)
	if errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		return start(0)
	}
	return process, err
}

func kill(cmd *exec.Cmd) { _ = cmd.Process.Kill() }
