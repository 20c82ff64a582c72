package settings

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/platform/disk"
	"cubby/internal/textfile"
)

// CheckRename returns the reason why RenameInstance would fail, if there is one. It changes nothing.
func (s *Source) CheckRename(oldName, newName string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	before, after, err := s.planRename(oldName, newName)
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	return disk.CheckReplace(s.path)
}

// RenameInstance renames a key under "instances", and keeps every other byte of the file.
// It does nothing where the old name has no entry, so it is safe to repeat.
func (s *Source) RenameInstance(oldName, newName string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	before, after, err := s.planRename(oldName, newName)
	if err != nil {
		return err
	}
	if !bytes.Equal(before, after) {
		if err := disk.Replace(s.path, before, after); err != nil {
			return err
		}
	}
	// The copy is renamed by itself, because it outlives a file that is empty or missing.
	lastGood := s.lastGood
	if !isBlank(after) && s.isValid(after) {
		lastGood = after
	} else if renamed, err := withKeyRenamed(s.path, lastGood, oldName, newName); err == nil {
		lastGood = renamed
	}
	s.seen = nil
	return disk.Explain(s.keep(lastGood))
}

// planRename returns the file's bytes as they are, and as the rename leaves them.
func (s *Source) planRename(oldName, newName string) (before, after []byte, err error) {
	if before, err = read(s.path); err != nil {
		return nil, nil, err
	}
	if _, mistake := Parse(s.path, before); mistake != nil {
		if _, had := s.fallback().instances[chrome.IDOf(oldName)]; had || mentions(before, oldName) {
			return nil, nil, fault.New(fault.InvalidArgument, "The settings of %q cannot follow a new name while the file has a mistake. Correct it first: %v", oldName, mistake)
		}
		return before, before, nil
	}
	after, err = withKeyRenamed(s.path, before, oldName, newName)
	return before, after, err
}

// mentions reports whether a file that cannot be parsed may have an entry of this name.
func mentions(data []byte, name string) bool {
	file, err := textfile.Decode("", data)
	return err != nil || strings.Contains(strings.ToLower(string(file.Text)), strings.ToLower(name))
}

func withKeyRenamed(path string, data []byte, oldName, newName string) ([]byte, error) {
	parsed, err := Parse(path, data)
	if err != nil {
		return nil, err
	}
	find := func(name string) int {
		return slices.IndexFunc(parsed.keys, func(key instanceKey) bool { return key.id == chrome.IDOf(name) })
	}
	from, to := find(oldName), find(newName)
	if from < 0 {
		return data, nil
	}
	file, err := textfile.Decode(path, data)
	if err != nil {
		return nil, err
	}
	if to >= 0 && to != from {
		return nil, file.MistakeOnLine(parsed.keys[to].line, fault.Note("Both %q and %q have settings. Remove one of the two entries, and try again.", oldName, newName))
	}
	key := parsed.keys[from]
	return file.Encode(slices.Concat(file.Text[:key.start], hujson.String(newName), file.Text[key.end:])), nil
}
