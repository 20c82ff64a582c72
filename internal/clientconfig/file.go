package clientconfig

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"cubby/internal/platform/disk"
	"cubby/internal/textfile"
)

const backupSuffix = ".cubby-backup"

// format edits one kind of settings file. Each edit returns the whole text, with every other byte as it was.
type format interface {
	// find gives nil where there is no entry, and one without a command where it is not for stdio.
	find(file textfile.File) (*Entry, error)
	put(file textfile.File, entry Entry) ([]byte, error)
	remove(file textfile.File) ([]byte, error)
}

// Is reports whether two entries start the same thing.
func (e Entry) Is(other Entry) bool {
	return e.Command == other.Command && slices.Equal(e.Args, other.Args)
}

// argsAfter returns the arguments that e has after those of old, if old has some and e starts with them.
func (e Entry) argsAfter(old Entry) (added []string, ok bool) {
	count := len(old.Args)
	if count == 0 || count > len(e.Args) || !slices.Equal(e.Args[:count], old.Args) {
		return nil, false
	}
	return e.Args[count:], true
}

func (c Client) load(path string) (textfile.File, error) {
	data, err := c.storage().Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return textfile.File{}, disk.Explain(err)
	}
	if c.files != nil {
		path = filepath.ToSlash(path) // for the messages
	}
	return textfile.Decode(path, data)
}

func (c Client) readEntry() (*Entry, error) {
	file, err := c.load(c.File)
	if err != nil {
		return nil, err
	}
	return c.format.find(file)
}

// reading is what a file held at one size and time. The menu asks every second, and some files are large.
type reading struct {
	size    int64
	changed time.Time
	entry   *Entry
	err     error
}

var readings sync.Map

// Entry returns the client's entry for Cubby, or nil.
func (c Client) Entry() (*Entry, error) {
	if c.files != nil {
		return c.readEntry()
	}
	info, err := os.Stat(c.File)
	if err != nil {
		return nil, nil
	}
	cached, _ := readings.Load(c.File)
	last, _ := cached.(reading)
	if last.size != info.Size() || !last.changed.Equal(info.ModTime()) {
		last = reading{size: info.Size(), changed: info.ModTime()}
		last.entry, last.err = c.readEntry()
		readings.Store(c.File, last)
	}
	return last.entry, last.err
}

// Connect writes the entry, and reports whether the file had to change.
func (c Client) Connect(entry Entry) (changed bool, err error) {
	if c.files == nil && !c.IsInstalled() {
		defer c.markAsMadeByCubby()
	}
	return c.edit(func(file textfile.File, old *Entry) ([]byte, error) {
		if old != nil && old.Is(entry) {
			return file.Text, nil
		}
		return c.format.put(file, entry)
	})
}

// Disconnect takes the entry out, and reports whether there was one.
func (c Client) Disconnect() (changed bool, err error) {
	if c.File == "" {
		return false, nil
	}
	return c.edit(func(file textfile.File, old *Entry) ([]byte, error) {
		if old == nil {
			return file.Text, nil
		}
		// If connecting is all that has happened since the backup, that is the exact way back.
		if backup, err := c.load(c.File + backupSuffix); err == nil && len(bytes.TrimSpace(backup.Text)) > 0 {
			before, _ := c.format.find(backup)
			if redone, _ := c.format.put(backup, *old); before == nil && bytes.Equal(redone, file.Text) {
				return backup.Text, nil
			}
		}
		return c.format.remove(file)
	})
}

func (c Client) edit(change func(file textfile.File, old *Entry) ([]byte, error)) (changed bool, err error) {
	file, err := c.load(c.File)
	if err != nil {
		return false, err
	}
	old, err := c.format.find(file)
	if err != nil {
		return false, err
	}
	text, err := change(file, old)
	if err != nil || bytes.Equal(text, file.Text) {
		return false, err
	}
	defer readings.Delete(c.File)
	err = c.storage().Replace(c.File, c.File+backupSuffix, file.Encode(file.Text), file.Encode(text))
	return err == nil, disk.Explain(err)
}
