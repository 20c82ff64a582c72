//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

// Detached starts a program that the end of this process, its terminal or its job does not end.
func Detached(path string, args ...string) (*Process, error) {
	cmd := exec.Command(path, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return Start(cmd)
}

// The program may be a wrapper script, so its whole group goes where it leads one.
func kill(cmd *exec.Cmd) {
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	_ = cmd.Process.Kill()
}
