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

// Log appends entries to the activity record of a data folder.
type Log struct {
	dir home.Dir

	mu   sync.Mutex
	file *os.File
	size int64
}

// New returns the record of a data folder.
func New(dir home.Dir) *Log { return &Log{dir: dir} }

func current(dir home.Dir) string  { return filepath.Join(dir.Logs(), "activity.jsonl") }
func previous(dir home.Dir) string { return filepath.Join(dir.Logs(), "activity-previous.jsonl") }

// Add writes one entry.
func (l *Log) Add(entry Entry) error {
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.file == nil || l.size > rollAt {
		if err := l.reopen(); err != nil {
			return err
		}
	}
	// The break goes first, so that a line which a crash has torn spoils no other.
	written, err := l.file.Write(append([]byte{'\n'}, line...))
	l.size += int64(written)
	return err
}

func (l *Log) reopen() (err error) {
	_ = l.file.Close()
	l.file, l.size = nil, 0
	if info, err := os.Stat(current(l.dir)); err == nil && info.Size() <= rollAt {
		l.size = info.Size()
	} else if err == nil {
		if err := disk.Rename(current(l.dir), previous(l.dir)); err != nil {
			return err
		}
	}
	if err = os.MkdirAll(l.dir.Logs(), 0o700); err == nil {
		l.file, err = os.OpenFile(current(l.dir), os.O_APPEND|os.O_CREATE|os.O_WRONLY, disk.Private)
	}
	return err
}

// Close lets go of the file. A later Add opens it again.
func (l *Log) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.file.Close()
	l.file = nil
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
