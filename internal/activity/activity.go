// Package activity keeps the bounded record of what agents did.
package activity

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"cubby/internal/home"
	"cubby/internal/platform/disk"
)

const (
	// Kept is how many entries Read returns at most.
	Kept = 1000
	// rollAt is the size at which the file is set aside, in place of the one before it.
	rollAt = 512 << 10
)

// Record appends entries to a data folder's record.
type Record struct {
	dir home.Dir

	mu   sync.Mutex
	file *os.File
	size int64
}

// New returns the record of a data folder.
func New(dir home.Dir) *Record { return &Record{dir: dir} }

func current(dir home.Dir) string  { return filepath.Join(dir.Logs(), "activity.jsonl") }
func previous(dir home.Dir) string { return filepath.Join(dir.Logs(), "activity-previous.jsonl") }

// Add writes one entry.
func (r *Record) Add(entry Entry) error {
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.file == nil || r.size > rollAt {
		if err := r.reopen(); err != nil {
			return err
		}
	}
	// The break goes first, so that a line which a crash has torn spoils no other.
	written, err := r.file.Write(append([]byte{'\n'}, line...))
	r.size += int64(written)
	return err
}

func (r *Record) reopen() (err error) {
	_ = r.file.Close()
	r.file, r.size = nil, 0
	if info, err := os.Stat(current(r.dir)); err == nil && info.Size() <= rollAt {
		r.size = info.Size()
	} else if err == nil {
		if err := disk.Rename(current(r.dir), previous(r.dir)); err != nil {
			return err
		}
	}
	if err = os.MkdirAll(r.dir.Logs(), 0o700); err == nil {
		r.file, err = os.OpenFile(current(r.dir), os.O_APPEND|os.O_CREATE|os.O_WRONLY, disk.Private)
	}
	return err
}

// Close lets go of the file. A later Add opens it again.
func (r *Record) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	_ = r.file.Close()
	r.file = nil
}

// Read returns the latest entries, oldest first. Cubby need not run.
func Read(dir home.Dir) []Entry {
	var lines [][]byte
	for _, path := range []string{previous(dir), current(dir)} {
		data, _ := disk.Read(path)
		lines = append(lines, bytes.Split(data, []byte{'\n'})...)
	}
	entries := []Entry{}
	for _, line := range slices.Backward(lines) {
		var entry Entry
		if len(entries) < Kept && json.Unmarshal(line, &entry) == nil {
			entries = append(entries, entry)
		}
	}
	slices.Reverse(entries)
	return entries
}
