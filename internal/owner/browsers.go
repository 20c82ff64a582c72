package owner

import (
	"context"
	"strings"
	"unicode/utf8"

	"cubby/chrome"
	"cubby/internal/allowlist"
	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/presence"
)

const maxNoteLength = 500

// Named is the argument of an operation on one browser.
type Named struct {
	Name string `json:"name,omitempty"`
}

// Text gives a browser a new name, note or start page.
type Text struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Creation asks for a new browser.
type Creation struct {
	Name string `json:"name"`
	// URL is the start page as the person typed it.
	URL string `json:"url,omitempty"`
	// Profile is the folder of the person's own Chrome profile to copy.
	Profile string `json:"profile,omitempty"`
	// Progress, if set, follows that copy in bytes.
	Progress func(done, total int64) `json:"-"`
}

// Outcome is a browser after an operation, with notes in the person's language.
type Outcome struct {
	Browser
	Notes []string `json:"notes"`
}

// Browser returns how the named browser stands.
func (o *Owner) Browser(name string) (Browser, error) {
	outcome, err := o.on(name, func(*browsers.Supervisor) ([]lang.Message, error) { return nil, nil })
	return outcome.Browser, err
}

// on runs work on the named browser, and reports how that stands afterwards.
func (o *Owner) on(name string, work func(*browsers.Supervisor) ([]lang.Message, error)) (Outcome, error) {
	supervisor, err := o.c.Registry.Find(name)
	if err != nil {
		return Outcome{}, err
	}
	notes, err := work(supervisor)
	if err != nil {
		return Outcome{}, err
	}
	instance, err := supervisor.Instance()
	return Outcome{o.describe(supervisor, instance), lang.Locals(notes)}, err
}

// change is `on` for work that has no notes.
func (o *Owner) change(name string, work func(*browsers.Supervisor) error) (Outcome, error) {
	return o.on(name, func(s *browsers.Supervisor) ([]lang.Message, error) { return nil, work(s) })
}

// after reports how a browser stands that the registry has just added.
func (o *Owner) after(name string, notes []lang.Message, err error) (Outcome, error) {
	if err != nil {
		return Outcome{}, err
	}
	return o.on(name, func(*browsers.Supervisor) ([]lang.Message, error) { return notes, nil })
}

// ErrCancelled is the cause with which a front ends an operation's context when the person presses Cancel.
var ErrCancelled = browsers.ErrCancelled

// Create makes a browser with its shortcut, and opens it. A name that is taken is refused.
func (o *Owner) Create(ctx context.Context, c Creation) (Outcome, error) {
	url := allowlist.CompleteURL(c.URL)
	if err := o.c.Allowed.URL(url); err != nil {
		return Outcome{}, err
	}
	created, err := o.c.Registry.Create(ctx, browsers.Creation{Name: c.Name, DefaultURL: url, SourceProfile: c.Profile, Progress: c.Progress})
	return o.after(c.Name, created.Notes, err)
}

// Launch starts a browser, or brings it to the front.
func (o *Owner) Launch(ctx context.Context, n Named) (Outcome, error) {
	return o.on(n.Name, func(s *browsers.Supervisor) ([]lang.Message, error) {
		opened, err := s.Open(ctx, browsers.Opening{})
		return opened.Notes, err
	})
}

// LaunchAt opens an address, as people type it, in a browser that is open or closed. It is sent once at most.
func (o *Owner) LaunchAt(ctx context.Context, t Text) (Outcome, error) {
	if strings.TrimSpace(t.Text) == "" {
		return Outcome{}, fault.New(fault.InvalidArgument, "The address is blank. Give one such as example.com, or leave it out.")
	}
	url := allowlist.CompleteURL(t.Text)
	if err := o.c.Allowed.URL(url); err != nil {
		return Outcome{}, err
	}
	return o.on(t.Name, func(s *browsers.Supervisor) ([]lang.Message, error) {
		opened, err := s.Open(ctx, browsers.Opening{URL: url})
		return opened.Notes, err
	})
}

// SetUpExtension installs the extension again. A running browser is closed for it, and opened again.
func (o *Owner) SetUpExtension(ctx context.Context, n Named) (Outcome, error) {
	return o.on(n.Name, func(s *browsers.Supervisor) ([]lang.Message, error) {
		opened, err := s.SetUpExtension(ctx)
		return opened.Notes, err
	})
}

// Close ends a browser in an orderly way.
func (o *Owner) Close(ctx context.Context, n Named) (Outcome, error) {
	return o.change(n.Name, func(s *browsers.Supervisor) error {
		_, err := s.Close(ctx)
		return err
	})
}

// Rename gives a browser another name.
func (o *Owner) Rename(ctx context.Context, t Text) (Outcome, error) {
	return o.change(t.Name, func(s *browsers.Supervisor) error { return o.c.Registry.Rename(ctx, s, t.Text) })
}

// SetNote stores the person's words on whose account a browser is. Agents can read them.
func (o *Owner) SetNote(_ context.Context, t Text) (Outcome, error) {
	note := strings.TrimSpace(presence.PlainText(t.Text))
	if length := utf8.RuneCountInString(note); length > maxNoteLength {
		return Outcome{}, fault.New(fault.InvalidArgument, "The note has %d characters. Shorten it to %d or fewer.", length, maxNoteLength)
	}
	return o.change(t.Name, func(s *browsers.Supervisor) error {
		return s.Update(func(instance *chrome.Instance) { instance.Note = note })
	})
}

// SetStartPage changes the page that a browser opens on. It takes an address as people type it.
func (o *Owner) SetStartPage(_ context.Context, t Text) (Outcome, error) {
	return o.change(t.Name, func(s *browsers.Supervisor) error {
		url := allowlist.CompleteURL(t.Text)
		if err := o.c.Allowed.URL(url); err != nil {
			return err
		}
		return s.Update(func(instance *chrome.Instance) { instance.DefaultURL = url })
	})
}

// Removal says where a removed browser's data is.
type Removal struct {
	Name   string `json:"isolationName"`
	KeptIn string `json:"keptIn"`
}

// CheckRemovable says why Remove would refuse, so that a front need not ask the person in vain.
func (o *Owner) CheckRemovable(name string) error {
	_, err := o.change(name, (*browsers.Supervisor).CheckRemovable)
	return err
}

// Remove takes a closed browser off the list and the desktop. Its profile, settings and rules are kept for Restore.
func (o *Owner) Remove(ctx context.Context, n Named) (Removal, error) {
	supervisor, err := o.c.Registry.Find(n.Name)
	if err != nil {
		return Removal{}, err
	}
	keptIn, err := o.c.Registry.Remove(ctx, supervisor)
	return Removal{n.Name, keptIn}, err
}

// Removed lists the browsers that can be restored, the latest first.
func (o *Owner) Removed() []chrome.Removed { return o.c.Registry.Removed() }

// Restore brings back the browser of this name that was removed last.
func (o *Owner) Restore(ctx context.Context, n Named) (Outcome, error) {
	return o.RestoreChosen(ctx, Chosen{Name: n.Name})
}

// Chosen is a removed browser. Its key tells it from others of its name.
type Chosen struct {
	Name string `json:"name"`
	Key  string `json:"key"`
}

// RestoreChosen brings back one of the removed browsers.
func (o *Owner) RestoreChosen(ctx context.Context, c Chosen) (Outcome, error) {
	notes, err := o.c.Registry.Restore(ctx, c.Name, c.Key)
	return o.after(c.Name, notes, err)
}

// Damaged names a browser whose record is damaged.
type Damaged struct {
	Name string `json:"name"`
	// Browser is its kind or its program, for when its folder does not tell.
	Browser string `json:"browser,omitempty"`
}

// Repair gives a new record to a browser whose record is damaged.
func (o *Owner) Repair(ctx context.Context, d Damaged) (Outcome, error) {
	return o.after(d.Name, nil, o.c.Registry.Repair(ctx, d.Name, d.Browser))
}

// WriteShortcuts writes or refreshes the shortcut of every browser, and returns their paths.
func (o *Owner) WriteShortcuts(context.Context, None) ([]string, error) {
	return o.c.Registry.WriteShortcuts()
}

// LocalProfiles lists the profiles of the person's own browser.
func (o *Owner) LocalProfiles() []chrome.Profile { return o.c.Registry.LocalProfiles() }
