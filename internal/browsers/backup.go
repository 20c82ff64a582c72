package browsers

import (
	"context"

	"cubby/chrome"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
)

func beingBackedUp(code fault.Code) error {
	return fault.New(code, "The browser is being backed up, and stays closed until that has ended. Try again then.")
}

// BackUp runs pack on a closed browser, and refuses to open it meanwhile.
// pack calls checkClosed as its last step, because a browser can also be started without Cubby.
func (s *Supervisor) BackUp(ctx context.Context, pack func(instance chrome.Instance, checkClosed func() error) error) error {
	checkClosed := func() error {
		instance, err := s.Instance()
		if err == nil && (s.Launcher.IsRunning(instance) || s.isConnected() || !instance.AwaitClosed()) {
			return fault.New(fault.BrowserRunning, "%q is open, so no backup was made. Close it first, then back it up.", instance.Name)
		}
		return err
	}
	return s.operate(ctx, BackingUp, func(chrome.Instance) error {
		instance, err := s.reconcile() // after a rename that was killed, its settings are still under the former name
		if err == nil {
			err = checkClosed()
		}
		if err != nil {
			return err
		}
		return pack(instance, checkClosed)
	})
}

// Import adds a closed browser with its shortcut; see chrome.Store.Import. A name that is taken is refused.
func (r *Registry) Import(ctx context.Context, plan chrome.Blueprint, unpack func(profileDir string) error, prepare func(*chrome.Instance) error) (notes []lang.Message, err error) {
	return r.addClosed(ctx, plan.Name, func() (chrome.Instance, error) { return r.Store.Import(ctx, plan, unpack, prepare) })
}

// addClosed holds the name while build makes a browser, and then gives that its shortcut and its settings.
func (r *Registry) addClosed(ctx context.Context, name string, build func() (chrome.Instance, error)) (notes []lang.Message, err error) {
	release, err := r.claims.claim(ctx, name)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := r.vacate(name); err != nil {
		return nil, err
	}
	instance, err := build()
	if err != nil {
		return nil, err
	}
	s := r.Supervisor(instance.ID())
	s.refreshExtension()
	notes = s.finishImport()
	if _, err := s.reconcile(); err != nil {
		notes = append(notes, lang.NewMessage("The browser is in the list, but cannot open yet. %v", fault.From(err)))
	}
	r.Bus.Publish(events.BrowserChanged{ID: s.id})
	return notes, nil
}

// finishImport writes the first shortcut of an imported browser. After a kill, the next start does so.
func (s *Supervisor) finishImport() []lang.Message {
	var imported Opened
	s.warn("import not finished", s.withRecord(func(instance chrome.Instance) error {
		if !instance.NeedsShortcut {
			return nil
		}
		imported.Instance = instance
		s.writeShortcut(&imported)
		instance.NeedsShortcut = false
		return instance.Save()
	}))
	return imported.Notes
}
