package policy

import (
	"errors"
	"io/fs"
	"sync"

	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/platform/disk"
)

// format 2 has the fields of format 1. Its number makes version 0.1.0 pause all agents:
// that version takes a browser's ID from its name, and so would miss the rules of a renamed one.
const format = 2

type storedRules struct {
	Format int `json:"format"`
	Rules
}

// Store holds the current rules, and keeps them in control.json.
type Store struct {
	path string
	bus  *events.Bus

	mu     sync.Mutex
	rules  Rules
	damage error

	// saving is apart from mu, so that a slow disk delays no decision and no pause.
	saving sync.Mutex
}

// Load reads the rules of a data folder, and writes nothing.
func Load(dir home.Dir, bus *events.Bus) *Store {
	s := &Store{path: dir.Path("control.json"), bus: bus}
	var stored storedRules
	if err := disk.ReadJSON(s.path, &stored); errors.Is(err, fs.ErrNotExist) || err == nil && stored.Format >= 1 && stored.Format <= format {
		s.rules = stored.Rules
		return s
	}
	// A file that cannot be read may have held a pause, so it counts as one.
	s.rules.PausedAll = true
	s.damage = fault.New(fault.Storage, "%s is damaged or from a newer Cubby, so agents are paused. Resume them, and set Read-only again where you had it.", s.path)
	return s
}

// Migrate writes the file in the current format. One that could not be read is left alone.
func (s *Store) Migrate() error {
	if s.Damage() != nil {
		return nil
	}
	return s.save()
}

// Current returns the rules in force.
func (s *Store) Current() Rules {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.rules
}

// Damage says why the stored rules are not in force, or is nil.
func (s *Store) Damage() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.damage
}

// Apply takes effect before it is stored, and even if it cannot be: a pause must not fail on a full disk.
func (s *Store) Apply(change Change) error {
	s.mu.Lock()
	next := s.rules.clone()
	change(&next)
	s.rules, s.damage = next, nil
	s.mu.Unlock()
	s.bus.Publish(events.RulesChanged{})
	if err := s.save(); err != nil {
		return fault.New(fault.Storage, "The change holds only until Cubby ends. %v", fault.From(err))
	}
	return nil
}

// Forget drops the rules of an ID that a new browser has taken. One that was deleted by hand may have left them.
func (s *Store) Forget(id string) {
	rules := s.Current()
	if _, hasPause := rules.Paused[id]; hasPause || rules.ReadOnly[id] {
		_ = s.Apply(func(r *Rules) { // if this is not stored, the next change stores it
			delete(r.Paused, id)
			delete(r.ReadOnly, id)
		})
	}
}

func (s *Store) save() error {
	s.saving.Lock()
	defer s.saving.Unlock()
	return disk.Explain(disk.WriteJSON(s.path, storedRules{format, s.Current().clone()}))
}
