package tray

import (
	"fmt"
	"log/slog"
	"strings"

	"cubby/internal/asks"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
	"cubby/internal/version"
)

type verb int

const (
	nothing verb = iota
	about
	answerDeclined
	answerDone
	answerWithComment
	changeName
	changeStartPage
	closeBrowser
	copyConfiguration
	newBrowser
	newToken
	openBrowser
	openLogs
	openManual
	openProfileFolder
	openSettings
	openTasks
	openWindow
	quit
	refreshShortcuts
	removeBrowser
	restoreBrowser
	runDoctor
	runTask
	setAgent
	setAutostart
	setMode
	setPauseAll
	setPaused
	setUpExtension
	showActivity
	showAsk
	showTroubles
	undoLoginCopy
	welcome
)

// click is what a menu item asks for. A tick carries the state that it asks for, so a late click cannot undo another.
type click struct {
	verb verb
	name string
	on   bool
	mode string
	// ask is the ID of a request.
	ask int64
	// task runs in the browsers of group, or else in the one with name.
	task, group string
}

type actions struct{ owner *owner.Owner }

// perform runs in a goroutine of its own, and shows any failure with its remedy.
func (x actions) perform(c click) {
	var err error
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil && x.owner.Life().Err() == nil {
			slog.Warn("click failed", "verb", c.verb, "code", fault.From(err).Code)
			shell.Alert(lang.Error(err))
		}
	}()
	err = x.run(c)
}

func (x actions) run(c click) (err error) {
	o, ctx := x.owner, x.owner.Life()
	named, turned := owner.Named{Name: c.name}, owner.Switch{Name: c.name, On: c.on}
	switch c.verb {
	case nothing:
	case showAsk:
		err = x.showAsk(c.ask)
	case answerDone, answerDeclined:
		_, err = o.Answer(ctx, asks.Reply{ID: c.ask, IsDone: c.verb == answerDone})
	case answerWithComment:
		err = x.askComment(c.ask)
	case openWindow:
		shell.YieldForeground()
		_, err = o.OpenWindow(ctx, owner.None{})
	case openTasks:
		shell.YieldForeground()
		err = o.OpenWindowAtTasks(ctx)
	case openBrowser:
		shell.YieldForeground()
		_, err = o.Launch(ctx, named)
	case closeBrowser:
		_, err = o.Close(ctx, named)
	case changeName:
		err = x.askName(c.name)
	case changeStartPage:
		err = x.askStartPage(c.name)
	case openProfileFolder:
		err = x.openProfileFolder(c.name)
	case setUpExtension:
		err = x.setUpExtension(c.name)
	case undoLoginCopy:
		err = x.undoLoginCopy(c.name)
	case removeBrowser:
		err = x.remove(c.name)
	case restoreBrowser:
		err = x.askRestore()
	case newBrowser:
		err = x.askNewBrowser()
	case welcome:
		err = x.welcome()
	case refreshShortcuts:
		err = x.refreshShortcuts()
	case copyConfiguration:
		err = x.copyConfiguration()
	case setAutostart:
		_, err = o.SetAutostart(ctx, turned)
	case setPauseAll:
		_, err = o.SetPauseAll(ctx, turned)
	case setPaused:
		if c.on {
			_, err = o.Pause(ctx, named)
		} else {
			_, err = o.Resume(ctx, named)
		}
	case setMode:
		err = x.setMode(c)
	case setAgent:
		err = x.setAgent(turned)
	case newToken:
		err = x.offerNewToken("")
	case openSettings:
		err = x.openSettings()
	case showActivity:
		err = x.showActivity()
	case runDoctor:
		err = x.runDoctor()
	case runTask:
		err = x.runTask(c)
	case showTroubles:
		err = x.showTroubles()
	case openManual:
		_, err = o.OpenManual(ctx, owner.None{})
	case openLogs:
		err = shell.Open(o.Home().Logs())
	case about:
		shell.Inform(lang.T("Cubby %s\n\nNamed, isolated Chrome browsers for you and your AI agents.\n\nMCP: %s/mcp\nData: %s", version.Number, o.State().Address, o.Home()))
	case quit:
		_, err = o.Quit(ctx, owner.None{})
	}
	return err
}

func (x actions) openProfileFolder(name string) error {
	browser, err := x.owner.Browser(name)
	if err != nil {
		return err
	}
	return shell.Open(browser.ProfileDir)
}

func (x actions) setUpExtension(name string) error {
	browser, err := x.owner.Browser(name)
	if err != nil || browser.Status != owner.Closed && !shell.Confirm(lang.T("%q has to close and open again for this. Go on?", name)) {
		return err
	}
	outcome, err := x.owner.SetUpExtension(x.owner.Life(), owner.Named{Name: name})
	if outcome.Status == owner.Connected {
		notify(lang.T("The extension of %q is set up and connected.", name))
	}
	tell(outcome.Notes)
	return err
}

func (x actions) remove(name string) error {
	if err := x.owner.CheckRemovable(name); err != nil {
		return err
	}
	if !shell.Confirm(lang.T("Remove %q?\n\nIts shortcut goes and agents can no longer use it. Its profile, with its logins, is kept.", name)) {
		return nil
	}
	removal, err := x.owner.Remove(x.owner.Life(), owner.Named{Name: name})
	if removal.KeptIn != "" {
		shell.Inform(lang.T("%q is removed. Its profile is kept in:\n%s\n\nTo bring it back, choose More, then Restore a removed browser.", name, removal.KeptIn))
	}
	return err
}

func (x actions) refreshShortcuts() error {
	paths, err := x.owner.WriteShortcuts(x.owner.Life(), owner.None{})
	if err == nil {
		notify(lang.T("Shortcuts on the desktop: %d.", len(paths)))
	}
	return err
}

func (x actions) copyConfiguration() error {
	copied, err := x.owner.CopyConfiguration(x.owner.Life(), owner.Named{})
	if err != nil {
		return err
	}
	if err := shell.Copy(copied.JSON); err != nil {
		_, _ = x.owner.SetAgent(x.owner.Life(), owner.Switch{Name: copied.ID}) // nobody has its token
		return err
	}
	notify(lang.T("%s is on the clipboard. Paste it into one agent's MCP settings. It holds a token of its own, so do not share it.", copied.Title))
	return nil
}

func (x actions) setAgent(turned owner.Switch) error {
	next, err := x.owner.SetAgent(x.owner.Life(), turned)
	if err == nil {
		shell.Inform(next)
	}
	return err
}

func (x actions) showTroubles() error {
	state := x.owner.State()
	troubles := strings.Join(lang.Lines(state.Troubles), "\n\n")
	if state.IsDisplaced() {
		return x.offerNewToken(troubles + "\n\n")
	}
	shell.Alert(troubles)
	return nil
}

func (x actions) offerNewToken(preface string) (err error) {
	if shell.Confirm(preface + lang.T("Make a new token?\n\nEvery copied configuration stops working at once. Agents added through Connect an agent carry on.")) {
		_, err = x.owner.NewToken(x.owner.Life(), owner.None{})
	}
	return err
}

func (x actions) openSettings() error {
	path, err := x.owner.SettingsFile()
	if err != nil {
		return err
	}
	return shell.Edit(path)
}

func tell(notes []string) {
	if len(notes) > 0 {
		shell.Inform(strings.Join(notes, "\n\n"))
	}
}
