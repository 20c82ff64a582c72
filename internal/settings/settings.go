// Package settings reads settings.json, which the user edits and Cubby never overwrites.
package settings

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"cubby/chrome"
	"cubby/internal/platform/disk"
)

// DefaultPort is the port that Cubby tries first.
const DefaultPort = 28229

// Settings is the content of settings.json.
type Settings struct {
	Port           int
	Browser        string
	Language       string
	AllowedFolders []string
	LoginDomains   []string
	// instances is keyed by instance ID.
	instances map[string]instance
}

type instance struct {
	proxy string
	flags []string
}

func defaults() Settings { return Settings{Port: DefaultPort} }

// BrowserFlags returns what the user added to the command line of the instance with this name.
func (s Settings) BrowserFlags(name string) []string {
	own := s.instances[chrome.IDOf(name)]
	flags := slices.Clone(own.flags)
	if own.proxy != "" {
		flags = append(flags, "--proxy-server="+own.proxy)
	}
	return flags
}

// Source follows the settings file.
type Source struct {
	path string

	mu      sync.Mutex
	seen    []byte
	good    Settings
	problem error
}

// Open returns the source for the file at path, which need not exist.
func Open(path string) *Source {
	source := &Source{path: path, good: defaults()}
	if data, err := disk.Read(source.lastGoodPath()); err == nil {
		if lastGood, err := Parse(path, data); err == nil {
			source.good = lastGood
		}
	}
	return source
}

// The copy keeps a typo from taking a browser off its proxy at the next login.
func (s *Source) lastGoodPath() string {
	return filepath.Join(filepath.Dir(s.path), "settings.last-good")
}

// Load returns the settings as they are now. If the file has a mistake, it returns the last good ones with it.
func (s *Source) Load() (Settings, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data, err := disk.Read(s.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		data = []byte{}
	case err != nil:
		return s.good, disk.Explain(err)
	}
	if s.seen != nil && bytes.Equal(data, s.seen) {
		return s.good, s.problem
	}
	s.seen = data
	var parsed Settings
	if parsed, s.problem = Parse(s.path, data); s.problem == nil {
		s.good = parsed
		if len(data) > 0 || disk.Exists(s.lastGoodPath()) {
			_ = disk.Ensure(s.lastGoodPath(), data, disk.Private) // the settings hold for this run regardless
		}
	}
	return s.good, s.problem
}

// Current is Load for callers that leave reporting a mistake to others.
func (s *Source) Current() Settings {
	current, _ := s.Load()
	return current
}
