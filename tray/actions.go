package tray

import (
	"fmt"
	"log/slog"
	"strings"

	"cubby/internal/app"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/platform/shell"
	"cubby/internal/version"
)

type verb int

const (
	nothing verb = iota
	about
	changeStartPage
	closeBrowser
	copyConfiguration
	newBrowser
	newToken
	openBrowser
	openLogs
	openProfileFolder
	openSettings
	quit
	refreshShortcuts
	removeBrowser
	runDoctor
	setAgent
	setAutostart
	setPaused
	setReadOnly
	setUpExtension
	showActivity
	showTroubles
	welcome
)

// click is what a menu item asks for. A tick carries the state that it asks for, so a late click cannot undo another.
type click struct {
	verb verb
	name string
	on   bool
}

type actions struct{ app *app.App }

// perform runs in a goroutine of its own, and shows any failure with its remedy.
func (x actions) perform(c click) {
	var err error
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil && x.app.Life().Err() == nil {
			slog.Warn("click failed", "verb", c.verb, "code", fault.From(err).Code)
			shell.Alert(lang.Error(err))
		}
	}()
	err = x.run(c)
}

func (x actions) run(c click) (err error) {
	a := x.app
	switch c.verb {
	case nothing:
	case openBrowser:
		shell.YieldForeground()
		_, err = a.Open(a.Life(), c.name)
	case closeBrowser:
		_, err = a.Close(a.Life(), c.name)
	case changeStartPage:
		err = x.askStartPage(c.name)
	case openProfileFolder:
		err = x.openProfileFolder(c.name)
	case setUpExtension:
		err = x.setUpExtension(c.name)
	case removeBrowser:
		err = x.remove(c.name)
	case newBrowser:
		err = x.askNewBrowser()
	case welcome:
		err = x.welcome()
	case refreshShortcuts:
		err = x.refreshShortcuts()
	case copyConfiguration:
		err = x.copyConfiguration()
	case setAutostart:
		err = a.Autostart.Set(c.on)
	case setPaused:
		err = a.SetPaused(c.name, c.on)
	case setReadOnly:
		err = a.SetReadOnly(c.name, c.on)
	case setAgent:
		err = x.setAgent(c.name, c.on)
	case newToken:
		err = x.newToken()
	case openSettings:
		err = x.openSettings()
	case showActivity:
		err = x.showActivity()
	case runDoctor:
		err = x.runDoctor()
	case showTroubles:
		shell.Alert(strings.Join(lang.Lines(a.State().Troubles), "\n\n"))
	case openLogs:
		err = shell.Open(a.Home.Logs())
	case about:
		shell.Inform(lang.T("Cubby %s\n\nNamed, isolated Chrome browsers for you and your AI agents.\n\nMCP: %s/mcp\nData: %s", version.Number, a.Address(), a.Home))
	case quit:
		a.Quit()
	}
	return err
}

func (x actions) openProfileFolder(name string) error {
	instance, err := x.app.Find(name)
	if err != nil {
		return err
	}
	return shell.Open(instance.ProfileDir())
}

func (x actions) setUpExtension(name string) error {
	instance, err := x.app.Find(name)
	if err != nil || instance.Running() && !shell.Confirm(lang.T("%q has to close and open again for this. Go on?", name)) {
		return err
	}
	opened, err := x.app.SetUpExtension(x.app.Life(), name)
	if opened.Connected {
		notify(lang.T("The extension of %q is set up and connected.", name))
	}
	tell(opened.Notes)
	return err
}

func (x actions) remove(name string) error {
	if err := x.app.CheckRemovable(name); err != nil {
		return err
	}
	if !shell.Confirm(lang.T("Remove %q?\n\nIts shortcut goes and agents can no longer use it. Its profile, with its logins, is kept.", name)) {
		return nil
	}
	keptIn, err := x.app.Remove(x.app.Life(), name)
	if keptIn != "" {
		shell.Inform(lang.T("%q is removed. Its profile is kept in:\n%s\n\nTo bring it back, move the folder that is there into:\n%s", name, keptIn, x.app.Home.Path("instances")))
	}
	return err
}

func (x actions) refreshShortcuts() error {
	paths, err := x.app.Materialize()
	if err == nil {
		notify(lang.T("Shortcuts on the desktop: %d.", len(paths)))
	}
	return err
}

func (x actions) copyConfiguration() error {
	err := shell.Copy(x.app.HTTPConfiguration())
	if err == nil {
		notify(lang.T("Copied. Paste it into your agent's MCP settings. It holds your token, so do not share it."))
	}
	return err
}

func (x actions) setAgent(id string, on bool) error {
	change := x.app.DisconnectAgent
	if on {
		change = x.app.ConnectAgent
	}
	next, err := change(id)
	if err == nil {
		shell.Inform(lang.Error(next))
	}
	return err
}

func (x actions) newToken() error {
	if !shell.Confirm(lang.T("Make a new token?\n\nAgents that were given the old one lose their access at once. Those added through Connect an agent carry on.")) {
		return nil
	}
	return x.app.NewToken()
}

func (x actions) openSettings() error {
	path, err := x.app.Settings.EnsureFile()
	if err != nil {
		return err
	}
	return shell.Edit(path)
}

func tell(notes []*fault.Error) {
	if len(notes) > 0 {
		shell.Inform(strings.Join(lang.Lines(notes), "\n\n"))
	}
}
