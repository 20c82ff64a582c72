package apiclient

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/owner"
	"cubby/internal/platform/proc"
)

const quitWait = 10 * time.Second

// Ensure returns the data folder's Cubby for one of the person's commands, and starts it if none runs.
func Ensure(ctx context.Context, dir home.Dir) (Cubby, error) {
	if err := dir.MarkInUse(); err != nil {
		return Cubby{}, err
	}
	return ensure(ctx, dir, func(program string, args []string) (*proc.Process, error) {
		if proc.IsInJob() {
			if process, err := startIndependent(program, args); !errors.Is(err, proc.ErrConfined) {
				return process, err
			}
		}
		return proc.Detached(program, args...)
	})
}

// ensureForAgent starts only a Cubby that outlives the agent, since the browsers would end with it.
func ensureForAgent(ctx context.Context, dir home.Dir) (Cubby, error) {
	if dir.IsUninstalled() {
		return Cubby{}, fault.New(fault.NotRunning, "Cubby was uninstalled. Ask the user to install or start it again, or to take it out of this agent's settings.")
	}
	return ensure(ctx, dir, startIndependent)
}

func startIndependent(program string, args []string) (*proc.Process, error) {
	// The data folder travels as an argument, and Cubby's other variables only by inheritance.
	needsEnvironment := slices.ContainsFunc(os.Environ(), func(variable string) bool {
		variable = strings.ToUpper(variable)
		return strings.HasPrefix(variable, "CUBBY_") && !strings.HasPrefix(variable, "CUBBY_HOME=")
	})
	return proc.Independent(program, args, needsEnvironment)
}

func ensure(ctx context.Context, dir home.Dir, start func(program string, args []string) (*proc.Process, error)) (Cubby, error) {
	if cubby, err := Find(ctx, dir); err == nil {
		return cubby, nil
	}
	program, err := dir.Program()
	if err != nil {
		return Cubby{}, err
	}
	process, err := start(program, dir.Command("--background"))
	if errors.Is(err, proc.ErrConfined) {
		return Cubby{}, fault.New(fault.NotRunning, "Cubby is not running, and one that this agent started would end with the agent, as would its browsers. Ask the user to start Cubby first, from the Start menu or with a double click, and then try again.")
	}
	if err == nil {
		// Another process may have started one at the same moment.
		if cubby, ok := await(ctx, dir, func() bool { return process == nil || !process.HasExited() || dir.Running() }); ok {
			return cubby, nil
		}
	}
	return Cubby{}, fault.New(fault.NotRunning, "Cubby could not be started. Start it with a double click to see why, or read its log in %s.", dir.Logs())
}

// Quit ends the data folder's Cubby, if one runs. It returns once that has gone, so that another can start at once.
func Quit(ctx context.Context, dir home.Dir) error {
	cubby, isRunning := await(ctx, dir, dir.Running)
	if !isRunning {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, quitWait)
	defer cancel()
	_, _ = Do(ctx, cubby, owner.Quit, owner.None{}) // it may be gone before it has answered
	for ; dir.Running(); time.Sleep(10 * time.Millisecond) {
		if now, ok := dir.Endpoint(); ok && now.PID != cubby.PID {
			break // a relay has started the next one already
		}
		if ctx.Err() != nil {
			return fault.New(fault.Timeout, "Cubby (process %d) did not quit. End that process; the browsers stay open.", cubby.PID)
		}
	}
	return nil
}
