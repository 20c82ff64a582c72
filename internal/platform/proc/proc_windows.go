package proc

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Detached starts a program that outlives this process and its terminal, and also its job where that can be left.
func Detached(path string, args ...string) (*Process, error) {
	// Agents run their servers in a job that dies with them. Some jobs forbid leaving.
	process, err := startWith(windows.CREATE_BREAKAWAY_FROM_JOB, path, args)
	if errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		return startWith(0, path, args)
	}
	return process, err
}

func startWith(flags uint32, path string, args []string) (*Process, error) {
	cmd := exec.Command(path, args...)
	cmd.Dir = os.Getenv("SystemRoot") // a working folder cannot be renamed or deleted
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP | flags}
	return Start(cmd)
}

func kill(cmd *exec.Cmd) { _ = cmd.Process.Kill() }
