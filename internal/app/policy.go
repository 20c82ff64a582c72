package app

import (
	"errors"
	"io/fs"
	"maps"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/platform/disk"
)

const policyFormat = 1

// policy is what the person has taken away from agents. It is stored as control.json, by instance ID.
type policy struct {
	Format    int  `json:"format"`
	PausedAll bool `json:"pausedAll"`
	// Paused overrides PausedAll.
	Paused   map[string]bool `json:"paused"`
	ReadOnly map[string]bool `json:"readOnly"`

	// damage is set where the file could not be read.
	damage error
}

func (p policy) isPaused(id string) bool {
	if paused, overridden := p.Paused[id]; overridden {
		return paused
	}
	return p.PausedAll
}

func (p policy) refusal(name string, changes bool) error {
	switch id := chrome.IDOf(name); {
	case p.isPaused(id):
		return fault.New(fault.Paused, "The user has paused %q. Only they can resume it, from Cubby's menu; tell them, and wait.", name)
	case changes && p.ReadOnly[id]:
		return fault.New(fault.Forbidden, "The user has made %q read-only, and this call could change something. Only they can lift that, from Cubby's menu. Reading still works.", name)
	}
	return nil
}

func policyPath(dir home.Dir) string { return dir.Path("control.json") }

// A file that cannot be read may have held a pause, so it counts as one.
func loadPolicy(dir home.Dir) (stored policy) {
	err := disk.ReadJSON(policyPath(dir), &stored)
	if errors.Is(err, fs.ErrNotExist) || err == nil && stored.Format == policyFormat {
		return stored
	}
	return policy{PausedAll: true, damage: fault.Note("%s is damaged or from a newer Cubby, so agents are paused. Resume them, and set Read-only again where you had it.", policyPath(dir))}
}

func (a *App) currentPolicy() policy {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.policy
}

// changePolicy takes effect even if it cannot be stored: a pause must not fail on a full disk.
func (a *App) changePolicy(change func(*policy)) error {
	a.records.Lock()
	defer a.records.Unlock()
	old := a.currentPolicy()
	next := policy{Format: policyFormat, PausedAll: old.PausedAll, Paused: map[string]bool{}, ReadOnly: map[string]bool{}}
	maps.Copy(next.Paused, old.Paused)
	maps.Copy(next.ReadOnly, old.ReadOnly)
	change(&next)

	a.mu.Lock()
	a.policy = next
	for use, cancel := range a.uses {
		if refusal := use.refusedBy(next); refusal != nil {
			cancel(refusal)
		}
	}
	a.mu.Unlock()
	for _, conn := range a.hub.All() {
		a.sendState(conn.Instance)
	}
	a.changed()
	if err := disk.WriteJSON(policyPath(a.Home), next); err != nil {
		return fault.New(fault.Storage, "The change holds only until Cubby ends. %v", fault.From(disk.Explain(err)))
	}
	return nil
}

// SetPaused pauses or resumes agents in one instance, or in all if name is "".
func (a *App) SetPaused(name string, paused bool) error {
	if name == "" {
		return a.changePolicy(func(p *policy) {
			p.PausedAll = paused
			clear(p.Paused)
		})
	}
	instance, err := a.Find(name)
	if err != nil {
		return err
	}
	return a.changePolicy(func(p *policy) { p.Paused[instance.ID()] = paused })
}

// SetReadOnly lets agents only read in an instance, or lifts that.
func (a *App) SetReadOnly(name string, readOnly bool) error {
	instance, err := a.Find(name)
	if err != nil {
		return err
	}
	return a.changePolicy(func(p *policy) { p.ReadOnly[instance.ID()] = readOnly })
}
