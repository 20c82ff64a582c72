package policy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"sync"

	"cubby/internal/auth"
	"cubby/internal/clientconfig"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/platform/disk"
)

// A version that meets a number it does not know pauses all agents.
const (
	// plainFormat has the fields of format 1. Version 0.1.0 takes a browser's ID from its name, and would miss the rules of a renamed one.
	plainFormat = 2
	// modesFormat adds the modes that version 0.2.0 cannot enforce. It is written only while a browser has one.
	modesFormat = 3
)

var errDamaged = errors.New("the rules cannot be used")

type storedRules struct {
	Format int `json:"format"`
	// ReadOnly has the browsers that are read-only on every site.
	ReadOnly map[string]bool `json:"readOnly"`
	Rules
}

func storedFrom(rules Rules) storedRules {
	stored := storedRules{plainFormat, map[string]bool{}, rules.clone()}
	for id, modes := range rules.Modes {
		if modes.Browser == ReadOnly && len(modes.Sites) == 0 {
			stored.ReadOnly[id] = true
			delete(stored.Modes, id)
		} else {
			stored.Format = modesFormat
		}
	}
	return stored
}

// Store holds the current rules, and keeps them in control.json.
type Store struct {
	path string
	// sparePath has a copy, so that damage to the file lifts no rule.
	sparePath string
	bus       *events.Bus

	mu     sync.Mutex
	rules  Rules
	damage error

	// saving is apart from mu, so that a slow disk delays no decision and no pause.
	saving sync.Mutex
}

// Load reads the rules of a data folder, and writes nothing.
func Load(dir home.Dir, bus *events.Bus) *Store {
	s := &Store{path: dir.Path("control.json"), sparePath: dir.Path("control.last-good"), bus: bus}
	stored, err := read(s.path)
	if s.rules = stored.Rules; err == nil {
		return s
	}
	spare, spareErr := read(s.sparePath)
	if errors.Is(err, fs.ErrNotExist) {
		s.rules = spare.Rules
	} else {
		// A file that cannot be read may have held a pause, so it counts as one.
		s.rules = spare.clone()
		PauseAll(true)(&s.rules)
		s.damage = fault.New(fault.Storage, "%s is damaged or from a newer Cubby, so agents are paused. Resume them, and set each browser's mode again.", s.path)
		if spareErr == nil {
			s.damage = fault.New(fault.Storage, "%s is damaged or from a newer Cubby, so agents are paused. Your other rules were taken from a spare copy. Check them, and resume the agents.", s.path)
		}
	}
	if spareErr != nil && !errors.Is(spareErr, fs.ErrNotExist) {
		s.rules = s.rules.clone()
		PauseAll(true)(&s.rules)
		for _, client := range append(clientconfig.IDs(), auth.OtherAgent) {
			AllowOnly(client, nil)(&s.rules)
		}
		s.damage = fault.New(fault.Storage, "The rules in %s and their spare copy cannot be read, so agents are paused and may use no browser. Set each browser's sites and modes again, allow each agent its browsers in Cubby's window or with cubby allow, and resume them.", s.path)
	}
	return s
}

// read gives no rules with an error. A misspelt key, site or mode is one, since it may have been meant to restrict.
func read(path string) (stored storedRules, err error) {
	data, err := disk.Read(path)
	if err != nil {
		return storedRules{}, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if !json.Valid(data) || decoder.Decode(&stored) != nil || stored.Format < 1 || stored.Format > modesFormat {
		return storedRules{}, errDamaged
	}
	for id, sites := range stored.Sites {
		if stored.Sites[id], err = ParseSites(sites); err != nil || len(sites) == 0 {
			return storedRules{}, errDamaged
		}
	}
	stored.Rules = stored.clone()
	for id, modes := range stored.Modes {
		normal, err := modes.Normal()
		if err != nil || modes.Browser == "" && len(modes.Sites) == 0 {
			return storedRules{}, errDamaged
		}
		SetModes(id, normal)(&stored.Rules)
	}
	for id, isReadOnly := range stored.ReadOnly {
		if isReadOnly {
			SetMode(id, ReadOnly)(&stored.Rules)
		}
	}
	return stored, nil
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
	next.Revision = s.rules.Revision + 1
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
	if s.Current().mentions(id) {
		_ = s.Apply(forget(id)) // if this is not stored, the next change stores it
	}
}

func (s *Store) save() error {
	s.saving.Lock()
	defer s.saving.Unlock()
	stored := storedFrom(s.Current())
	return disk.Explain(cmp.Or(disk.WriteJSON(s.path, stored), disk.WriteJSON(s.sparePath, stored)))
}
