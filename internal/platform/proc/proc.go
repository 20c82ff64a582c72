// Package proc starts programs that outlive Cubby.
package proc

import (
	"errors"
	"os/exec"
)

// ErrConfined means that whatever this process starts would end together with its job.
var ErrConfined = errors.New("the job cannot be left")

// Process is a started program.
type Process struct {
	// Exited is closed once the program has ended; Err is valid from then on.
	Exited chan struct{}
	Err    error
	cmd    *exec.Cmd
}

// Start runs cmd as it is configured and reaps it in the background.
func Start(cmd *exec.Cmd) (*Process, error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &Process{Exited: make(chan struct{}), cmd: cmd}
	go func() {
		p.Err = cmd.Wait()
		close(p.Exited)
	}()
	return p, nil
}

// Kill ends the program at once and waits until it is gone.
func (p *Process) Kill() {
	if !p.HasExited() {
		kill(p.cmd)
		<-p.Exited
	}
}

// HasExited reports whether the program has ended.
func (p *Process) HasExited() bool {
	select {
	case <-p.Exited:
		return true
	default:
		return false
	}
}

// Status describes how the program ended. It is valid once Exited is closed.
func (p *Process) Status() string { return p.cmd.ProcessState.String() }
