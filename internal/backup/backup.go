// Package backup writes a browser's profile to a zip, and reads such a zip without trusting it.
package backup

import (
	"context"
	"io"
	"time"

	"cubby/internal/accounts"
	"cubby/internal/policy"
)

const (
	format       = 1
	manifestName = "cubby-backup.json"
	profileDir   = "profile/"
)

// The limits of a backup. Write keeps to them too, so that all it makes can be imported.
const (
	maxBytes   = 64 << 30
	maxEntries = 200_000
	// maxListBytes bounds the zip's list of entries, which is all that is held in memory.
	maxListBytes     = 48 << 20
	maxManifestBytes = 1 << 20
	// A zip may unpack to freeBytes, and maxRatio times its own size beyond that.
	freeBytes = 256 << 20
	maxRatio  = 100
)

// Manifest is all that travels beside the profile. It has no field for a secret or for the path of a program.
type Manifest struct {
	Format        int    `json:"cubbyBackup"`
	Name          string `json:"name"`
	Note          string `json:"note,omitempty"`
	Color         string `json:"color"`
	DefaultURL    string `json:"defaultUrl"`
	SourceProfile string `json:"sourceProfileName,omitempty"`
	BrowserKind   string `json:"browserKind"`

	Proxy        string `json:"proxy,omitempty"`
	StaySignedIn bool   `json:"staySignedIn"`
	// FlagNames only tell what stayed behind. A flag's value can hold a password, or start a program.
	FlagNames []string `json:"flagNames,omitempty"`

	Groups        []string        `json:"groups,omitempty"`
	AccountChecks accounts.Checks `json:"accountChecks,omitempty"`

	Paused bool `json:"paused,omitempty"`
	// ReadOnly is set for every browser that is not fully open, since version 0.2.0 knows no Modes.
	ReadOnly bool         `json:"readOnly,omitempty"`
	Modes    policy.Modes `json:"modes,omitzero"`
	Sites    []string     `json:"sites,omitempty"`
	// KeptFrom are the IDs of the clients that were not allowed to use the browser.
	KeptFrom []string `json:"keptFrom,omitempty"`

	// Tasks has the content of each saved task's file by its name. They are entries of their own in the zip.
	Tasks map[string][]byte `json:"-"`
}

// Copying says how a profile is copied, in either direction.
type Copying struct {
	// Skips is asked about each file and folder, by its path in the profile with forward slashes.
	Skips func(path string) bool
	// Progress, if set, follows the unpacked bytes.
	Progress func(done, total int64)
}

const progressInterval = 100 * time.Millisecond

// meter copies through one buffer, reports its progress and stops when its context ends.
type meter struct {
	ctx         context.Context
	report      func(done, total int64)
	buffer      []byte
	done, total int64
	reportedAt  time.Time
}

func newMeter(ctx context.Context, how Copying, total int64) *meter {
	return &meter{ctx: ctx, report: how.Progress, total: total, buffer: make([]byte, 256<<10)}
}

func (m *meter) Write(chunk []byte) (int, error) {
	m.done += int64(len(chunk))
	if m.report != nil && (m.done == m.total || time.Since(m.reportedAt) >= progressInterval) {
		m.reportedAt = time.Now()
		m.report(m.done, m.total)
	}
	return len(chunk), context.Cause(m.ctx)
}

func (m *meter) copy(to io.Writer, from io.Reader) error {
	if m.ctx.Err() != nil {
		return context.Cause(m.ctx)
	}
	// The wrapper hides WriteTo, which would allocate a buffer for each file.
	_, err := io.CopyBuffer(io.MultiWriter(to, m), struct{ io.Reader }{from}, m.buffer)
	return err
}
