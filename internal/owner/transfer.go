package owner

import (
	"context"
	"sync/atomic"

	"cubby/chrome"
	"cubby/internal/backup"
	"cubby/internal/fault"
)

// The operations on backups.
var (
	Backup        = operation("backup", (*Owner).Backup)
	Import        = operation("import", (*Owner).Import)
	WatchTransfer = operation("watch-transfer", (*Owner).WatchTransfer)
)

// Transfer asks for a backup or an import.
type Transfer struct {
	// Name is optional for an import, which then takes the one in the backup.
	Name string `json:"name,omitempty"`
	// File is the zip's full path.
	File string `json:"file"`
	// Replace lets a backup take the place of any file, and not only of an earlier backup of the same browser.
	Replace bool `json:"replace,omitempty"`
	// Progress, if set, follows the profile's bytes.
	Progress func(done, total int64) `json:"-"`
	// Ticket is any unique text, by which another process can watch the transfer.
	Ticket string `json:"ticket,omitempty"`
}

// Watch asks how far a transfer has come, and may stop it. The transfer's own result says how it ended.
type Watch struct {
	Ticket string `json:"ticket"`
	Stop   bool   `json:"stop,omitempty"`
}

// Progress is in bytes. Total is 0 while it is not known.
type Progress struct {
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
}

type transfer struct {
	done, total atomic.Int64
	stop        context.CancelFunc
}

// WatchTransfer stands in for Transfer.Progress and the context, which cannot leave the process.
func (o *Owner) WatchTransfer(_ context.Context, watch Watch) (Progress, error) {
	stored, _ := o.transfers.Load(watch.Ticket)
	running, isKnown := stored.(*transfer)
	if !isKnown {
		return Progress{}, nil
	}
	if watch.Stop {
		running.stop()
	}
	return Progress{running.done.Load(), running.total.Load()}, nil
}

// runTransfer is what a backup and an import share.
func (o *Owner) runTransfer(ctx context.Context, t Transfer, work func(context.Context, backup.Copying) (Outcome, error)) (Outcome, error) {
	if err := checkFullPath(t.File); err != nil {
		return Outcome{}, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	running := &transfer{stop: stop}
	if t.Ticket != "" {
		o.transfers.Store(t.Ticket, running)
		defer o.transfers.Delete(t.Ticket)
	}
	outcome, err := work(ctx, backup.Copying{Skips: chrome.SkipsInBackup, Progress: func(done, total int64) {
		running.done.Store(done)
		running.total.Store(total)
		if t.Progress != nil {
			t.Progress(done, total)
		}
	}})
	if fault.Is(err, fault.Cancelled) {
		err = ErrCancelled
	}
	return outcome, err
}
