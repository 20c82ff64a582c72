package settings

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"sync"

	"cubby/internal/platform/disk"
	"cubby/internal/textfile"
)

// Source follows the settings file.
type Source struct {
	path string

	mu sync.Mutex
	// seen is the content that gave current and mistake.
	seen    []byte
	current Settings
	mistake error
	// lastGood is the last content that was valid and not blank.
	lastGood []byte
}

// Open returns the source for the file at path, which need not exist.
// It converts a file that only Cubby 0.1.0 could read.
func Open(path string) *Source {
	source := &Source{path: path}
	source.lastGood, _ = read(source.lastGoodPath()) // without the copy, the defaults stand in
	source.migrateUTF16()
	return source
}

// The copy keeps a typo from taking a browser off its proxy at the next login.
func (s *Source) lastGoodPath() string {
	return filepath.Join(filepath.Dir(s.path), "settings.last-good")
}

// Load returns the settings as they are now. If the file has a mistake, it returns the last good ones with it.
// A file that is missing or blank gives the defaults, with the last good settings of each browser.
func (s *Source) Load() (Settings, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data, err := read(s.path)
	if err != nil {
		s.seen = nil
		return s.standIn(), err
	}
	if s.seen != nil && bytes.Equal(data, s.seen) {
		return s.current, s.mistake
	}
	s.seen = data
	if s.current, s.mistake = s.parseFile(data); s.mistake != nil {
		s.current = s.standIn()
	} else if isBlank(data) { // a file that is lost must not take a browser off its proxy
		s.current.instances = s.fallback().instances
	} else {
		_ = s.keep(data) // the settings hold for this run regardless
	}
	return s.current, s.mistake
}

// Current is Load for callers that leave reporting a mistake to others.
func (s *Source) Current() Settings {
	current, _ := s.Load()
	return current
}

// keep makes data the last good content.
func (s *Source) keep(data []byte) error {
	data, err := s.withoutPasswords(data)
	if err != nil {
		return err
	}
	if s.lastGood = data; len(data) == 0 {
		return nil
	}
	return disk.Ensure(s.lastGoodPath(), data, disk.Private)
}

// standIn returns the settings that hold while the file cannot be used.
func (s *Source) standIn() Settings {
	settings := s.fallback()
	settings.AgentsMayCopyProfiles = false // the file may forbid it
	return settings
}

// fallback returns the last good settings, or the defaults if there are none.
func (s *Source) fallback() Settings {
	lastGood, err := Parse(s.path, s.lastGood)
	if err != nil {
		return defaults()
	}
	lastGood.keys = nil
	return lastGood
}

func (s *Source) isValid(data []byte) bool {
	_, err := Parse(s.path, data)
	return err == nil
}

// read treats a missing file as an empty one.
func read(path string) ([]byte, error) {
	data, err := disk.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return []byte{}, nil
	}
	return data, disk.Explain(err)
}

// isBlank reports whether a file has nothing but spaces and comments.
func isBlank(data []byte) bool {
	file, err := textfile.Decode("", data)
	if err != nil {
		return false
	}
	root, err := file.JSON()
	return root == nil && err == nil
}
