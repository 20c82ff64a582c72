package browsers

import (
	"context"
	"errors"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/extension"
	"cubby/internal/allowlist"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
)

// Creation asks for a browser. Its URL has been checked.
type Creation struct {
	Name, DefaultURL, SourceProfile string
	// MayReopen, if set, is asked whether a browser that has the name already may be opened instead.
	MayReopen func(id string) error
	// MayBuild, if set, is asked before a new one is made.
	MayBuild func() error
	// OnBuilt, if set, is told the ID of a new browser before it first opens.
	OnBuilt func(id string)
	// Agent is the client that asks, if one does.
	Agent bridge.Caller
	// Progress, if set, follows the copy of SourceProfile in bytes.
	Progress func(done, total int64)
}

// Created describes a browser that was created or reopened.
type Created struct {
	Opened
	IsNew    bool
	Shortcut string
}

// ErrCancelled is the cause with which the person's Cancel ends a context. A caller that only goes away has another.
var ErrCancelled = fault.New(fault.Cancelled, "It was cancelled, and nothing was changed.")

// Create makes the browser unless it exists, opens it and writes its shortcut.
// If a new one cannot be opened, or the person cancels meanwhile, nothing of it stays. One that only found the person busy stays closed.
func (r *Registry) Create(ctx context.Context, request Creation) (created Created, err error) {
	release, err := r.claims.claim(ctx, request.Name)
	if err != nil {
		return created, err
	}
	defer release()
	instance, exists, err := r.Store.Find(request.Name)
	switch {
	case err != nil:
	case exists && request.MayReopen == nil:
		err = fault.New(fault.InvalidArgument, "A browser named %q exists already. Choose another name.", instance.Name)
	case exists:
		err = request.MayReopen(instance.ID())
	default:
		instance, err = r.build(ctx, request)
	}
	if err != nil {
		return created, err
	}

	s := r.Supervisor(instance.ID())
	// The record is there now, and a cancellation must not leave a browser that was never opened.
	err = s.operate(context.WithoutCancel(ctx), Starting, func(instance chrome.Instance) error {
		created.Opened, err = s.open(ctx, Opening{MayRestart: true, Agent: request.Agent})
		if err == nil && !exists && errors.Is(context.Cause(ctx), ErrCancelled) && s.shutDown(context.WithoutCancel(ctx), instance) == nil {
			if s.withRecord(r.Store.Discard) == nil {
				return ErrCancelled
			}
		}
		// An agent's call can also end while it waits for the person to pause.
		foundNoPause := fault.Is(err, fault.Busy) || request.Agent.ID != "" && ctx.Err() != nil
		switch {
		case err == nil:
			created.Shortcut = s.writeShortcut(&created.Opened)
		case exists || r.Launcher.IsRunning(instance):
		case foundNoPause:
			s.writeShortcut(&Opened{Instance: instance})
		default:
			s.warn("instance not discarded", s.withRecord(r.Store.Discard))
		}
		return err
	})
	if err != nil {
		return Created{}, err
	}
	created.IsNew = !exists
	created.explain(request, instance.Unopened)
	return created, nil
}

func (r *Registry) build(ctx context.Context, request Creation) (chrome.Instance, error) {
	if request.MayBuild != nil {
		if err := request.MayBuild(); err != nil {
			return chrome.Instance{}, err
		}
	}
	browser, err := chrome.FindBrowser(r.Settings.Current().Browser)
	if err != nil {
		return chrome.Instance{}, err
	}
	if err := r.vacate(request.Name); err != nil {
		return chrome.Instance{}, err
	}
	plan := chrome.Blueprint{Name: request.Name, DefaultURL: request.DefaultURL, Browser: browser}
	if request.SourceProfile != "" {
		plan.Source = &chrome.ProfileCopy{
			UserData: chrome.LocalData(browser.Kind), Profile: request.SourceProfile,
			DropExtension: extension.ID, Progress: request.Progress,
		}
	}
	instance, err := r.Store.Create(ctx, plan)
	if err != nil {
		return instance, err
	}
	r.OnNew(instance.ID())
	if request.OnBuilt != nil {
		request.OnBuilt(instance.ID())
	}
	return instance, nil
}

// CheckSource returns the local profile in this folder, or the reason why it cannot be copied now.
func (r *Registry) CheckSource(folder string) (chrome.Profile, error) {
	browser, err := chrome.FindBrowser(r.Settings.Current().Browser)
	if err != nil {
		return chrome.Profile{}, err
	}
	source := chrome.ProfileCopy{UserData: chrome.LocalData(browser.Kind), Profile: folder}
	for _, profile := range chrome.LocalProfiles(source.UserData) {
		if profile.Folder == folder {
			return profile, source.Check()
		}
	}
	return chrome.Profile{}, source.Check()
}

// writeShortcut returns its path. A desktop that cannot be written costs only a note.
func (s *Supervisor) writeShortcut(about *Opened) string {
	path, err := s.Desktop.Write(about.Instance)
	if err != nil {
		about.Notes = append(about.Notes, lang.NewMessage("The desktop shortcut was not written. %v", fault.From(err)))
		return ""
	}
	return path
}

// explain takes whether this is the browser's first start, since the call that copied it may have found no pause.
func (c *Created) explain(request Creation, isFirstStart bool) {
	switch {
	case request.SourceProfile != "" && isFirstStart && request.SourceProfile == c.Instance.SourceProfile:
		c.Notes = append(c.Notes, lang.NewMessage("Bookmarks and history were copied. Logins may not carry over, because %s ties them to its own folder: sign in again where a site asks. On Windows it also resets the extensions, the search engine and the start pages. Sync is off in the copy.", c.Instance.Browser.Title()))
		if c.Instance.HasOnlyEncryptedBookmarks() {
			c.Notes = append(c.Notes, EncryptedBookmarksNote())
		}
	case request.SourceProfile != "":
		c.Notes = append(c.Notes, lang.NewMessage("The browser existed already, so nothing was copied."))
	}
	if request.DefaultURL != c.Instance.DefaultURL {
		c.Notes = append(c.Notes, lang.NewMessage("The browser existed already and keeps its start page. Use control_navigate to go elsewhere."))
	}
}

// EncryptedBookmarksNote is for a copy or an import whose bookmarks Cubby can neither read nor vouch for.
func EncryptedBookmarksNote() lang.Message {
	return lang.NewMessage("The original keeps its bookmarks only in encrypted form, so they may not open here. If they are missing, export them in the original's bookmark manager, and import that file in this browser.")
}

// Repair gives a new record to a browser whose record is damaged. program is the person's word on which browser it is, or "".
func (r *Registry) Repair(ctx context.Context, name, program string) error {
	release, err := r.claims.claim(ctx, name)
	if err != nil {
		return err
	}
	defer release()
	var browser chrome.Browser
	if program != "" {
		if browser, err = chrome.FindBrowser(program); err != nil {
			return err
		}
	}
	instance, err := r.Store.Repair(chrome.Blueprint{Name: name, DefaultURL: allowlist.CompleteURL(""), Browser: browser})
	if err == nil {
		r.Bus.Publish(events.BrowserChanged{ID: instance.ID()})
	}
	return err
}
