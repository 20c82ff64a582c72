package browsers

import (
	"context"

	"cubby/chrome"
	"cubby/internal/accounts"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/settings"
)

// CreateClosed adds an empty browser with its shortcut, and does not open it. A name that is taken is refused.
func (r *Registry) CreateClosed(ctx context.Context, name, defaultURL string, groups []string) ([]lang.Message, error) {
	browser, err := chrome.FindBrowser(r.Settings.Current().Browser)
	if err != nil {
		return nil, err
	}
	return r.addClosed(ctx, name, func() (chrome.Instance, error) {
		return r.Store.CreateClosed(ctx, chrome.Blueprint{Name: name, DefaultURL: defaultURL, Browser: browser}, func(instance *chrome.Instance) error {
			instance.Groups = groups
			r.OnNew(instance.ID())
			return nil
		})
	})
}

// Duplicate adds a closed browser with the settings, groups and bookmarks of another. Its profile is otherwise empty.
// copyRules is given its ID before it appears, so that no moment and no kill finds it without them.
func (r *Registry) Duplicate(ctx context.Context, from *Supervisor, name string, copyRules func(id string) error) ([]lang.Message, error) {
	return r.addClosed(ctx, name, func() (chrome.Instance, error) {
		original, entry, err := from.recordAndEntry()
		if err != nil {
			return chrome.Instance{}, err
		}
		plan := chrome.Blueprint{Name: name, DefaultURL: original.DefaultURL, Browser: original.Browser}
		return r.Store.CreateClosed(ctx, plan, func(instance *chrome.Instance) error {
			// An unopened browser is set to stay signed in at its first start.
			instance.Groups, instance.Unopened = original.Groups, from.StaysSignedIn(original)
			if err := instance.CopyBookmarks(original); err != nil {
				return err
			}
			if err := copyChecks(original, *instance); err != nil {
				return err
			}
			if err := r.giveEntry(*instance, entry); err != nil {
				return err
			}
			return copyRules(instance.ID())
		})
	})
}

// recordAndEntry reads both under one lock, since a rename moves the entry.
func (s *Supervisor) recordAndEntry() (record chrome.Instance, entry settings.Entry, err error) {
	// With a mistake in the file, the settings in force may be older than those that the person means.
	if _, err = s.Settings.Load(); err != nil {
		return record, "", err
	}
	if _, err = s.reconcile(); err != nil {
		return record, "", err
	}
	err = s.withRecord(func(instance chrome.Instance) error {
		own, _, err := instance.OwnSettings()
		record, entry = instance, settings.Entry(s.entryOf(instance, own))
		if instance.FormerName != "" {
			entry = settings.Entry(own.Entry)
		}
		return err
	})
	return record, entry, err
}

// giveEntry puts settings into the folder of a browser that is being made. It cannot open before the file has them too.
func (r *Registry) giveEntry(instance chrome.Instance, entry settings.Entry) error {
	// What the file has for a name wins, and could be another proxy or none.
	if written := r.Settings.Current().Entry(instance.Name); !written.IsEmpty() && !written.Equal(entry) {
		return fault.New(fault.InvalidArgument, "The settings file already has other settings under the name %q. Choose another name, or take that entry out of the file.", instance.Name)
	}
	if entry.IsEmpty() {
		return nil
	}
	if err := r.Settings.CheckPut(); err != nil {
		return err
	}
	return instance.SaveOwnSettings(chrome.OwnSettings{Entry: string(entry), Pending: true})
}

// copyChecks keeps where each check looks, so that runs are guarded here too, and nothing of whom it has found.
func copyChecks(from, to chrome.Instance) error {
	checks, err := accounts.Load(from.AccountsPath())
	if err != nil || len(checks) == 0 {
		return err
	}
	for i, check := range checks {
		checks[i] = accounts.Check{Site: check.Site, URL: check.URL, Selector: check.Selector, ByPerson: check.ByPerson, State: accounts.Unknown}
	}
	return accounts.Save(to.AccountsPath(), checks)
}
