package browsers

import (
	"cmp"
	"log/slog"
	"slices"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/settings"
)

// The settings file goes by names, and each browser's folder has a copy of its entry. This file keeps the two
// in step, so that settings stay with their browser when its name passes on. Each step can be repeated after a kill.

// syncSettings puts the browser's entry under its present name, and updates its copy. The caller holds the record.
func (s *Supervisor) syncSettings(instance chrome.Instance) error {
	own, _, err := instance.OwnSettings()
	isDamaged := err != nil || !settings.Entry(own.Entry).IsValid()
	if isDamaged {
		if s.Settings.Current().Entry(instance.Name) == "" {
			return fault.New(fault.Storage, "The settings of %q cannot be read, and may have had a proxy. Set its proxy again, or if it had none, delete %s.", instance.Name, instance.OwnSettingsPath())
		}
		own = chrome.OwnSettings{}
	}
	if own.Pending {
		if err := s.Settings.PutEntry(instance.Name, settings.Entry(own.Entry)); err != nil {
			return fault.New(fault.From(err).Code, "The settings of %q could not be written into the settings file. %v", instance.Name, fault.From(err))
		}
	}
	formerName := instance.FormerName
	if formerName == "" {
		formerName = s.outdatedName(instance, own)
	}
	if formerName != "" {
		if err := s.Settings.RenameInstance(formerName, instance.Name); err != nil {
			return err
		}
	}
	next := chrome.OwnSettings{Entry: s.entryOf(instance, own), FormerNames: own.FormerNames}
	if formerName != "" && next.Entry != "" && !own.HadName(formerName) {
		next.FormerNames = append(next.FormerNames, formerName)
	} else if next.Entry == own.Entry && !own.Pending && !isDamaged {
		return nil
	}
	s.warn("entry not noted", s.Store.NoteEntry(instance, next.Entry))
	return instance.SaveOwnSettings(next)
}

// hasLostProxy reports whether the whole entry of a browser with a proxy has gone from the file.
// A misspelt name does that, and so does an editor that saves an old state.
func (p *parts) hasLostProxy(instance chrome.Instance, own chrome.OwnSettings) bool {
	current := p.Settings.Current()
	return settings.Entry(own.Entry).Proxy() != "" && current.Entry(instance.Name) == "" && !current.IsReset()
}

// entryOf returns what the browser's own copy is to hold.
func (p *parts) entryOf(instance chrome.Instance, own chrome.OwnSettings) string {
	if p.hasLostProxy(instance, own) {
		return own.Entry
	}
	return string(p.Settings.Current().Entry(instance.Name))
}

// checkProxy keeps a browser from going direct by accident.
func (p *parts) checkProxy(instance chrome.Instance) error {
	if own, _, _ := instance.OwnSettings(); p.hasLostProxy(instance, own) {
		return fault.New(fault.Storage, "%q was not opened, because it had a proxy and its entry has gone from the settings file. Set its proxy again, or to go without one, give its name an empty entry, {}, under \"instances\".", instance.Name)
	}
	return nil
}

// outdatedName returns the former name under which the browser's entry stands again, or "".
// An editor that had the file open during a rename saves it so.
func (s *Supervisor) outdatedName(instance chrome.Instance, own chrome.OwnSettings) string {
	current := s.Settings.Current()
	if own.Entry == "" || current.Entry(instance.Name) != "" {
		return ""
	}
	for _, name := range slices.Backward(own.FormerNames) {
		if current.Entry(name) != "" && !s.isListed(name) {
			return name
		}
	}
	return ""
}

// isListed reports whether a browser has this name, or a damaged one may have it.
func (p *parts) isListed(name string) bool {
	_, found, damage := p.Store.Find(name)
	return found || damage != nil
}

// SyncSettings brings the browser's entry in the settings file and its own copy into step.
func (s *Supervisor) SyncSettings() {
	_, err := s.reconcile()
	s.warn("settings not in step", err)
}

// packSettings lets a browser that is about to be removed take its settings along.
func (p *parts) packSettings(instance chrome.Instance) error {
	own, _, _ := instance.OwnSettings() // a damaged copy is replaced
	own.Entry, own.Pending = p.entryOf(instance, own), true
	return instance.SaveOwnSettings(own)
}

// vacate takes out of the settings file what an earlier browser has left under a name. Call it before a browser takes that name.
func (r *Registry) vacate(name string) error {
	if r.Settings.Current().Entry(name) == "" || r.isListed(name) {
		return nil
	}
	if err := r.returnEntry(name); err != nil {
		return fault.New(fault.From(err).Code, "The settings under the name %q belong to an earlier browser, and could not be taken out of the file. %v", name, fault.From(err))
	}
	return nil
}

// vacateForRestore is vacate, except that the restored browser's own entry may stay where it is.
func (r *Registry) vacateForRestore(name, key string) error {
	all := r.Store.Removed()
	latest := slices.IndexFunc(all, func(removed chrome.Removed) bool { return removed.Is(name, key) })
	if latest < 0 {
		return nil
	}
	own, found, _ := all[latest].Instance().OwnSettings()
	if !found || r.Settings.Current().Entry(name).Equal(settings.Entry(own.Entry)) {
		return nil
	}
	if err := r.vacate(name); err != nil {
		return err
	}
	had, written := settings.Entry(own.Entry).Proxy(), r.Settings.Current().Entry(name).Proxy()
	if had != "" && written != "" && had != written && !r.isListed(name) {
		return fault.New(fault.InvalidArgument, "%q was not restored, because the settings file now has another proxy under that name. Take that entry out of the file first.", name)
	}
	return nil
}

// returnEntry gives the entry under a free name to the browser that it belongs to. One that belongs to none stays for the next.
func (r *Registry) returnEntry(name string) error {
	instances, _ := r.Store.List()
	for _, instance := range instances {
		if own, _, _ := instance.OwnSettings(); own.HadName(name) || chrome.IDOf(instance.FormerName) == chrome.IDOf(name) {
			if _, err := r.Supervisor(instance.ID()).reconcile(); err != nil {
				return err
			}
		}
	}
	entry := r.Settings.Current().Entry(name)
	leftByDeleted, wasDeleted := r.Store.EntryOfDeleted(name)
	isLeftOver := wasDeleted && entry != "" && entry.Equal(settings.Entry(leftByDeleted))
	for _, removed := range r.Store.Removed() {
		own, found, _ := removed.Instance().OwnSettings() // a damaged copy is replaced
		if entry == "" || chrome.IDOf(removed.Name) != chrome.IDOf(name) && !own.HadName(name) {
			continue
		}
		if !found {
			if err := r.packSettings(removed.Instance()); err != nil {
				return err
			}
		}
		// Other values were written after the removal, and so for the next browser.
		isLeftOver = isLeftOver || !found || entry.Equal(settings.Entry(own.Entry))
	}
	if !isLeftOver {
		return nil
	}
	return r.Settings.DropEntry(name)
}

// resumeSettings recovers the browsers' settings if the file and its last good copy are both lost.
// It also gives the browsers that an earlier version removed the entries that they left in the file.
func (r *Registry) resumeSettings(instances []chrome.Instance) {
	entries := map[string]settings.Entry{}
	for _, instance := range instances {
		if own, found, _ := instance.OwnSettings(); found && !own.Pending {
			entries[cmp.Or(instance.FormerName, instance.Name)] = settings.Entry(own.Entry)
		}
	}
	r.Settings.Recover(entries)
	if _, mistake := r.Settings.Load(); mistake != nil {
		return
	}
	var packed []string
	for _, removed := range r.Store.Removed() {
		if _, found, err := removed.Instance().OwnSettings(); !found && err == nil && r.packSettings(removed.Instance()) == nil {
			packed = append(packed, removed.Name)
		}
	}
	for _, name := range packed {
		if err := r.vacate(name); err != nil {
			slog.Warn("entry of a removed browser not taken out", "code", fault.From(err).Code)
		}
	}
}
