package home

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"cubby/internal/platform/disk"
)

// ErrTaken means that another Cubby runs for this data folder.
var ErrTaken = errors.New("the data folder is in use")

// ErrReplaced is the cause that ends a claim whose folder was moved away or replaced.
var ErrReplaced = errors.New("the data folder was moved or replaced")

// claimCheckInterval is how often a claim looks at its lock file, which costs one stat.
const claimCheckInterval = time.Second

func (d Dir) lockPath() string { return d.Path("cubby.lock") }

// Claim takes the folder for this process until release is called or the process ends.
// held ends with ctx, with release, and when the folder at this path is no longer the one that was
// locked: another Cubby can then start there, and this one must not write into its files.
func (d Dir) Claim(ctx context.Context) (held context.Context, release func(), err error) {
	lock, err := d.lock()
	if err != nil {
		return nil, nil, err
	}
	locked, err := lock.Stat()
	if err != nil {
		_ = lock.Close()
		return nil, nil, disk.Explain(err)
	}
	isReplaced := func() bool {
		now, err := os.Stat(d.lockPath())
		// The folder counts as replaced only if its lock file is gone, or is another file.
		// Other errors can be temporary, as on a network drive, and must not stop Cubby.
		return errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(locked, now)
	}
	_ = disk.Remove(d.endpointPath())

	held, end := context.WithCancelCause(ctx)
	go func() {
		for tick := time.Tick(claimCheckInterval); held.Err() == nil; {
			select {
			case <-held.Done():
			case <-tick:
				if isReplaced() {
					end(ErrReplaced)
				}
			}
		}
	}()
	return held, sync.OnceFunc(func() {
		end(nil)
		if !isReplaced() {
			_ = disk.Remove(d.endpointPath())
		}
		_ = lock.Close()
	}), nil
}

func (d Dir) lock() (*flock.Flock, error) {
	if err := disk.MakePrivateDir(string(d)); err != nil {
		return nil, disk.Explain(err)
	}
	lock := flock.New(d.lockPath())
	// Running holds the lock for an instant, so one refusal proves nothing.
	ctx, cancel := context.WithTimeout(context.Background(), 300*time.Millisecond)
	defer cancel()
	_, err := lock.TryLockContext(ctx, 10*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, ErrTaken
	}
	return lock, disk.Explain(err)
}

// Running reports whether a Cubby holds the folder.
func (d Dir) Running() bool {
	lock := flock.New(d.lockPath(), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	_ = lock.Close()
	return err == nil && !free
}
