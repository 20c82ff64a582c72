package tray

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"cubby/chrome"
	"cubby/internal/install"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
)

// form is a dialog. Each platform has its own show, which returns whether it was submitted.
type form struct {
	title, intro string
	// introLines is the room for a long intro.
	introLines     int
	fields         []*field
	accept, reject string
	// submit, if set, runs while the dialog shows its progress. After a failure the dialog
	// stays, with the message and all that was typed. Cancel ends its context.
	submit func(ctx context.Context, progress func(done, total int64)) error
}

// field is a text box, a list if it has choices, or a tick box. It holds the person's answer afterwards.
type field struct {
	label, text, hint string
	choices           []string
	chosen            int
	isTick, ticked    bool
}

func (x actions) askNewBrowser() error {
	profiles := x.owner.LocalProfiles()
	name := &field{label: lang.T("Name"), hint: lang.T("For example: Work")}
	page := &field{label: lang.T("Start page"), hint: lang.T("example.com (optional)")}
	source := &field{label: lang.T("Start from"), choices: []string{lang.T("An empty profile")}}
	for _, profile := range profiles {
		source.choices = append(source.choices, lang.T("A copy of %s's %s", profile.Browser, fmt.Sprintf("“%s” (%s)", profile.Name, profile.Folder)))
	}
	var created owner.Outcome
	_, err := show(form{
		title: lang.T("New browser"), intro: lang.T("It gets its own logins, colour and desktop shortcut. Your agents call it by its name."),
		fields: []*field{name, page, source}, accept: lang.T("Create"), reject: lang.T("Cancel"),
		submit: func(ctx context.Context, progress func(done, total int64)) (err error) {
			request := owner.Creation{Name: name.text, URL: page.text, Progress: progress}
			if source.chosen > 0 {
				request.Profile = profiles[source.chosen-1].Folder
			}
			created, err = x.owner.Create(ctx, request)
			return err
		},
	})
	tell(created.Notes)
	if state := x.owner.State(); created.Name != "" && !slices.ContainsFunc(state.Agents, func(a install.AgentState) bool { return a.Configured || a.Live }) {
		notify(lang.T("Next: click Cubby's icon and choose Connect an agent."))
	}
	return err
}

func (x actions) askStartPage(name string) error {
	browser, err := x.owner.Browser(name)
	if err != nil {
		return err
	}
	page := &field{label: lang.T("Start page"), text: browser.DefaultURL}
	_, err = show(form{
		title: lang.T("Start page of %s", name), intro: lang.T("The browser shows this page the next time it opens."),
		fields: []*field{page}, accept: lang.T("Save"), reject: lang.T("Cancel"),
		submit: func(ctx context.Context, _ func(int64, int64)) error {
			_, err := x.owner.SetStartPage(ctx, owner.Text{Name: name, Text: page.text})
			return err
		},
	})
	return err
}

func (x actions) askName(current string) error {
	browser, err := x.owner.Browser(current)
	if err != nil {
		return err
	}
	name := &field{label: lang.T("Name"), text: browser.Name}
	note := &field{label: lang.T("Note"), text: browser.Note, hint: lang.T("Whose account it is (optional)")}
	_, err = show(form{
		title: lang.T("Name and note"), intro: lang.T("The browser keeps its logins, rules and shortcut. Your agents call it by its name, and can read the note."),
		fields: []*field{name, note}, accept: lang.T("Save"), reject: lang.T("Cancel"),
		submit: func(ctx context.Context, _ func(int64, int64)) error {
			_, err := x.owner.SetNote(ctx, owner.Text{Name: current, Text: note.text})
			if err == nil && name.text != browser.Name {
				_, err = x.owner.Rename(ctx, owner.Text{Name: current, Text: name.text})
			}
			return err
		},
	})
	return err
}

func (x actions) askRestore() error {
	which := &field{label: lang.T("Browser")}
	all := x.owner.Removed()
	for _, removed := range all {
		title := removed.Name
		if slices.ContainsFunc(all, func(other chrome.Removed) bool {
			return other.Key() != removed.Key() && chrome.LookOf(other.Name) == chrome.LookOf(removed.Name)
		}) {
			title = strings.TrimSpace(title + " (" + removed.RemovedAt.Format(time.DateTime) + ") " + abridge(removed.Note, 30))
		}
		which.choices = append(which.choices, title)
	}
	if which.choices == nil {
		shell.Inform(lang.T("No browser has been removed."))
		return nil
	}
	var restored owner.Outcome
	_, err := show(form{
		title: lang.T("Restore a browser"), intro: lang.T("It comes back with its logins, rules and shortcut."),
		fields: []*field{which}, accept: lang.T("Restore"), reject: lang.T("Cancel"),
		submit: func(ctx context.Context, _ func(int64, int64)) (err error) {
			restored, err = x.owner.RestoreChosen(ctx, owner.Chosen{Name: all[which.chosen].Name, Key: all[which.chosen].Key()})
			return err
		},
	})
	tell(restored.Notes)
	return err
}

func (x actions) welcome() error {
	atLogin := &field{label: lang.T("Start Cubby at login"), isTick: true, ticked: true}
	wantsBrowser, err := show(form{
		title:  lang.T("Welcome to Cubby"),
		intro:  lang.T("Cubby gives each account or job a browser of its own, which your AI agents can use too.\n\nIts blue icon is near the clock, perhaps under the ^ arrow. Click it for everything."),
		fields: []*field{atLogin}, accept: lang.T("Create a browser"), reject: lang.T("Later"),
	})
	if err != nil {
		return err
	}
	go x.perform(click{verb: setAutostart, on: atLogin.ticked})
	if wantsBrowser {
		return x.askNewBrowser()
	}
	return nil
}
