package selftest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"cubby/internal/apiclient"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/owner"
	"cubby/internal/platform/disk"
	"cubby/internal/platform/proc"
)

// sandbox is a second Cubby, with its data folder and its desktop in a temporary folder.
type sandbox struct {
	root    string
	dir     home.Dir
	process *proc.Process
	cubby   apiclient.Cubby
}

func newSandbox() (*sandbox, error) {
	root, err := os.MkdirTemp("", "cubby-selftest")
	if err != nil {
		return nil, disk.Explain(err)
	}
	return &sandbox{root: root, dir: home.Dir(filepath.Join(root, "data"))}, nil
}

func (s *sandbox) start(ctx context.Context, browser string) error {
	executable, err := os.Executable()
	if err == nil {
		err = os.Mkdir(string(s.dir), 0o700)
	}
	if err == nil {
		// The person has asked for these windows, and a move of their mouse must not hold one back.
		err = disk.WriteJSON(s.dir.Settings(), args{"browser": browser, "yieldToPerson": false})
	}
	if err != nil {
		return disk.Explain(err)
	}
	cmd := exec.Command(executable, s.dir.Command("serve", "--background")...)
	cmd.Env = append(os.Environ(), "CUBBY_PORT=0", "CUBBY_DESKTOP="+filepath.Join(s.root, "desktop"))
	if s.process, err = proc.Start(cmd); err != nil {
		return err
	}
	for end := time.Now().Add(patience); !s.process.HasExited() && ctx.Err() == nil && time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if s.cubby, err = apiclient.Find(ctx, s.dir); err == nil {
			return nil
		}
	}
	return fault.Note("A second Cubby could not be started. Security software may block it.")
}

// remove also runs after the self-test was cancelled.
func (s *sandbox) remove() (err error) {
	if s.process != nil {
		ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
		defer cancel()
		// Whatever these leave running shows in the folder that cannot be removed.
		_, _ = apiclient.Do(ctx, s.cubby, owner.Close, owner.Named{Name: browserName})
		if _, err := apiclient.Do(ctx, s.cubby, owner.Quit, owner.None{}); err != nil {
			cancel()
		}
		select {
		case <-s.process.Exited:
		case <-ctx.Done():
			s.process.Kill()
		}
	}
	// A browser's helper processes hold its files for a moment after it has gone.
	for range 20 {
		if err = disk.RemoveAll(s.root); err == nil {
			break
		}
		time.Sleep(250 * time.Millisecond)
	}
	return err
}
