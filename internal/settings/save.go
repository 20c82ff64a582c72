package settings

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/platform/disk"
	"cubby/internal/textfile"
)

// Change is a new value for one key.
type Change struct {
	// Instance is the name of a browser, for a key under "instances".
	Instance string `json:"instance,omitempty"`
	Key      string `json:"key"`
	// Value is JSON. null takes the key out of the file, so that its default holds.
	Value json.RawMessage `json:"value"`
}

// Save writes all these changes or none, and keeps the file's comments, layout and encoding.
func (s *Source) Save(changes ...Change) error {
	for _, change := range changes {
		if problem := change.check(); problem != nil {
			return fault.New(fault.InvalidArgument, "Nothing was saved, because of the value for %s. %v", change.label(), problem)
		}
	}
	changes, err := s.keepPasswords(changes)
	if err != nil {
		return err
	}
	return s.rewrite(func(before []byte) ([]byte, error) {
		after, err := withChanges(s.path, before, changes)
		if err != nil {
			// The line has to be that of the file as it is.
			_, mistake := Parse(s.path, before)
			return nil, fault.New(fault.InvalidArgument, "Nothing was saved, because the file has a mistake. Correct it first: %v", fault.From(cmp.Or(mistake, err)))
		}
		return after, nil
	})
}

// rewrite replaces the file with what edit makes of it, which has to be valid.
func (s *Source) rewrite(edit func(before []byte) ([]byte, error)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ensureFile(); err != nil {
		return err
	}
	before, err := read(s.path)
	if err != nil {
		return err
	}
	after, err := edit(before)
	if err == nil {
		after, err = s.withoutPasswords(after)
	}
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	if err := disk.Replace(s.path, before, after); err != nil {
		return err
	}
	s.seen = nil
	_ = s.keep(after) // the next Load tries again
	return nil
}

// Check says why a value from a backup cannot be used, if it cannot.
func (c Change) Check() error {
	if problem := cmp.Or(c.check(), c.refusePassword()); problem != nil {
		return problem
	}
	return nil
}

func (c Change) label() string {
	if c.Instance == "" {
		return c.Key
	}
	return "instances." + c.Instance + "." + c.Key
}

// check puts the value through the reader that the file's own would meet.
func (c Change) check() *fault.Error {
	p := &parser{file: textfile.File{Text: c.Value}}
	known := p.topFields(&Settings{})
	if c.Instance != "" {
		known = p.instanceFields(&instance{})
	}
	value, err := hujson.Parse(c.Value)
	switch {
	case known[c.Key] == nil:
		return known.unknown(c.Key)
	case err != nil || !value.IsStandard() || !utf8.Valid(c.Value):
		return fault.Note("It is missing, or is not valid JSON.")
	case value.Value.Kind() != 'n':
		known[c.Key](value)
	}
	return p.problem
}

// withChanges fails unless the result is valid. A change can so correct a wrong value, but no other mistake.
func withChanges(path string, data []byte, changes []Change) ([]byte, error) {
	file, err := textfile.Decode(path, data)
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		if file.Text, err = change.applyTo(file); err != nil {
			return nil, err
		}
	}
	data = file.Encode(file.Text)
	_, err = Parse(path, data)
	return data, err
}

func (c Change) applyTo(file textfile.File) ([]byte, error) {
	path := []string{c.Key}
	if c.Instance != "" {
		path = []string{"instances", spellingIn(file, c.Instance), c.Key}
	}
	var items []string
	switch err := json.Unmarshal(c.Value, &items); {
	case err != nil:
		return file.SetMember(c.Value, path...)
	case items == nil:
		return file.RemoveMember(path...)
	}
	return file.SetList(items, path...)
}

// spellingIn returns a browser's name as its entry in the file has it, which may be in another case.
func spellingIn(file textfile.File, name string) string {
	parsed, _ := Parse(file.Path, file.Text) // the names are read in spite of a wrong value
	if at := slices.IndexFunc(parsed.keys, func(key instanceKey) bool { return key.id == chrome.IDOf(name) }); at >= 0 {
		return parsed.keys[at].name
	}
	return name
}
