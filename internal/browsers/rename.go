package browsers

import (
	"context"

	"cubby/chrome"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
)

// Rename gives a browser another name, open or closed. Its profile, rules, settings and shortcut stay its own.
func (r *Registry) Rename(ctx context.Context, s *Supervisor, name string) error {
	release, err := r.claims.claim(ctx, name)
	if err != nil {
		return err
	}
	defer release()
	return s.operate(ctx, Editing, func(chrome.Instance) error {
		if _, err := s.reconcile(); err != nil {
			return err
		}
		if err := r.vacate(name); err != nil {
			return err
		}
		err := s.withRecord(func(instance chrome.Instance) error {
			if err := r.Settings.CheckRename(instance.Name, name); err != nil {
				return err
			}
			return r.freeName(instance.Name, func() error {
				_, err := r.Store.Rename(instance, name)
				return err
			})
		})
		if err == nil {
			_, err = s.reconcile()
			s.refreshExtension()
		}
		return err
	})
}

// freeName runs a change on disk that takes a name from its browser.
func (r *Registry) freeName(name string, change func() error) error {
	r.naming.Lock()
	defer r.naming.Unlock()
	r.ids.Delete(chrome.IDOf(name))
	return change()
}

// reconcile brings the record up to date, and carries a rename, a restore or an import into the settings and the shortcut.
// Each step can be repeated, so after a kill the next start finishes it.
func (s *Supervisor) reconcile() (reconciled chrome.Instance, err error) {
	err = s.withRecord(func(instance chrome.Instance) error {
		if reconciled, err = s.Store.Reconcile(instance); err != nil {
			return err
		}
		// Until its settings have followed, the browser would start without its proxy.
		if err := s.syncSettings(reconciled); err != nil || reconciled.FormerName == "" {
			return err
		}
		s.warn("shortcut not renamed", s.rewriteShortcut(reconciled))
		reconciled.FormerName = ""
		return reconciled.Save()
	})
	return reconciled, err
}

// CheckRemovable refuses a browser that runs.
func (s *Supervisor) CheckRemovable() error {
	instance, err := s.Instance()
	if err == nil && (s.Launcher.IsRunning(instance) || s.isConnected()) {
		return fault.New(fault.BrowserRunning, "%q is open. Close it first, then remove it.", instance.Name)
	}
	return err
}

// Remove takes a closed browser off the list and the desktop, and returns the folder that keeps its data.
func (r *Registry) Remove(ctx context.Context, s *Supervisor) (keptIn string, err error) {
	err = s.operate(ctx, Editing, func(instance chrome.Instance) error {
		if err := s.CheckRemovable(); err != nil {
			return err
		}
		if _, err := s.reconcile(); err != nil {
			return err
		}
		err := s.withRecord(func(instance chrome.Instance) error {
			if err := r.packSettings(instance); err != nil {
				return err
			}
			err := r.freeName(instance.Name, func() (err error) {
				keptIn, err = r.Store.Retire(instance)
				return err
			})
			if err != nil {
				return err
			}
			return r.Desktop.Remove(instance)
		})
		// If this fails, it is done again before another browser takes the name.
		s.warn("entry left in the settings", r.vacate(instance.Name))
		return err
	})
	return keptIn, err
}

// Removed lists the browsers that can be restored, the latest first.
func (r *Registry) Removed() []chrome.Removed { return r.Store.Removed() }

// Restore brings back the browser of this name that has the key, or without one was removed last, with its shortcut.
func (r *Registry) Restore(ctx context.Context, name, key string) (notes []lang.Message, err error) {
	release, err := r.claims.claim(ctx, name)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := r.vacateForRestore(name, key); err != nil {
		return nil, err
	}
	instance, err := r.Store.RestoreByKey(name, key)
	if err != nil {
		return nil, err
	}
	defer r.Bus.Publish(events.BrowserChanged{ID: instance.ID()})
	s := r.Supervisor(instance.ID())
	restored := Opened{Instance: instance}
	if _, err := s.reconcile(); err != nil { // it is restored all the same, and each start tries again
		restored.Notes = append(restored.Notes, lang.NewMessage("The browser is in the list, but cannot open yet. %v", fault.From(err)))
	}
	s.writeShortcut(&restored)
	return restored.Notes, nil
}
