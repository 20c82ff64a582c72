package browsers

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"cubby/chrome"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/platform/disk"
	"cubby/internal/settings"
)

// Config is what the browsers of one data folder work with.
type Config struct {
	Store    *chrome.Store
	Desktop  *chrome.Desktop
	Settings *settings.Source
	Launcher Launcher
	Links    Links
	Bus      *events.Bus
	// OnNew is told the ID of a new browser before it first opens.
	OnNew func(id string)
}

// parts is what a registry shares with its supervisors.
type parts struct {
	Config
	life    context.Context
	forRuns openedForRuns
}

// Registry knows the browsers by name, and creates, renames, removes and restores them.
type Registry struct {
	*parts
	claims nameClaims

	// naming keeps a look-up from remembering a name that a rename is just taking away.
	naming sync.RWMutex
	// ids spares each call a search of the disk. It maps a folded name to its browser's ID.
	ids sync.Map

	mu          sync.Mutex
	supervisors map[string]*Supervisor
}

// New returns the registry. Its background work ends with ctx.
func New(ctx context.Context, config Config) *Registry {
	r := &Registry{parts: &parts{Config: config, life: ctx}, supervisors: map[string]*Supervisor{}}
	config.Bus.Subscribe(r.hearOfRunTabs)
	return r
}

// Supervisor returns that of the browser with this ID.
func (r *Registry) Supervisor(id string) *Supervisor {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.supervisors[id] == nil {
		r.supervisors[id] = &Supervisor{id: id, parts: r.parts, busy: make(chan struct{}, 1)}
	}
	return r.supervisors[id]
}

// Instances lists the records by name, and what is wrong with those that cannot be used.
func (r *Registry) Instances() ([]chrome.Instance, []error) { return r.Store.List() }

// Find returns the supervisor of the browser with this name. It never guesses a similar one.
func (r *Registry) Find(name string) (*Supervisor, error) {
	if err := chrome.CheckName(name); err != nil {
		return nil, err
	}
	key := chrome.IDOf(name)
	r.naming.RLock()
	defer r.naming.RUnlock()
	// The folder of a closed browser may have been moved by hand, so only a connected one is taken from memory.
	if id, isKnown := r.ids.Load(key); isKnown && r.Links(id.(string)) != nil {
		return r.Supervisor(id.(string)), nil
	}
	instance, found, err := r.Store.Find(name)
	if err != nil {
		return nil, err
	} else if !found {
		r.ids.Delete(key)
		return nil, r.unknown(name)
	}
	r.ids.Store(key, instance.ID())
	return r.Supervisor(instance.ID()), nil
}

func (r *Registry) unknown(name string) error {
	const mostNamed = 20
	instances, _ := r.Store.List()
	if len(instances) == 0 {
		return fault.New(fault.UnknownInstance, "No browser is named %q, and none exists yet. Create it with local_create, or from Cubby's tray menu.", name)
	}
	var names []string
	for _, other := range instances[:min(len(instances), mostNamed)] {
		names = append(names, fmt.Sprintf("%q", other.Name))
	}
	if len(instances) > mostNamed {
		names = append(names, "…")
	}
	return fault.New(fault.UnknownInstance, "No browser is named %q. These exist: %s. Use the one that was meant, or create it with local_create.", name, strings.Join(names, ", "))
}

// Secret returns that of a browser whose extension may connect now. The hidden browser of a set-up run may not.
func (r *Registry) Secret(id string) (secret string, ok bool) {
	instance, found, _ := r.Store.Get(id)
	return instance.Secret, found && r.Supervisor(id).currentOperation() != SettingUp
}

// Resume takes over the browsers at Cubby's start. It migrates their records, finishes what a kill has
// interrupted, and tells the running ones the port. The function that it returns does the slower rest.
func (r *Registry) Resume() (rest func()) {
	instances, _ := r.Store.List()
	r.resumeSettings(instances)
	r.sweepPasswords()
	var reconciled []*Supervisor
	for _, listed := range instances {
		s := r.Supervisor(listed.ID())
		if disk.Exists(listed.ForwarderPath()) && r.Launcher.IsRunning(listed) {
			s.resumeProxy(listed)
		}
		instance, err := s.reconcile()
		s.warn("not reconciled", err)
		if err != nil {
			continue
		}
		reconciled = append(reconciled, s)
		if instance.NeedsShortcut {
			s.finishImport()
		}
		if r.Launcher.IsRunning(instance) {
			s.refreshExtension()
			s.watchForExit()
		}
		s.resumeLoan(instance)
	}
	return func() {
		for _, s := range reconciled {
			s.refreshExtension()
			s.warn("shortcut not repaired", s.withRecord(s.rewriteShortcut))
		}
	}
}

// rewriteShortcut points the shortcut at this executable and the current name. It brings back none that the person has deleted.
func (s *Supervisor) rewriteShortcut(instance chrome.Instance) (err error) {
	if _, exists, _ := s.Desktop.Find(instance); exists {
		_, err = s.Desktop.Write(instance)
	}
	return err
}

// RefreshExtensions writes each open browser's configuration again, as after a change of language. A closed one gets it as it opens.
func (r *Registry) RefreshExtensions() {
	instances, _ := r.Store.List()
	for _, instance := range instances {
		if r.Launcher.IsRunning(instance) {
			r.Supervisor(instance.ID()).refreshExtension()
		}
	}
}

// WriteShortcuts writes or refreshes the shortcut of every browser.
func (r *Registry) WriteShortcuts() (paths []string, err error) {
	instances, _ := r.Store.List()
	return r.WriteShortcutsOf(instances)
}

// WriteShortcutsOf does so for some browsers. One failure does not stop the others.
func (r *Registry) WriteShortcutsOf(instances []chrome.Instance) (paths []string, err error) {
	paths = make([]string, 0, len(instances))
	var failures []error
	for _, instance := range instances {
		if path, err := r.Desktop.Write(instance); err != nil {
			failures = append(failures, err)
		} else {
			paths = append(paths, path)
		}
	}
	return paths, errors.Join(failures...)
}

// LocalProfiles lists the profiles of the person's own browser.
func (r *Registry) LocalProfiles() []chrome.Profile {
	browser, _ := chrome.FindBrowser(r.Settings.Current().Browser)
	return chrome.LocalProfiles(chrome.LocalData(browser.Kind))
}
