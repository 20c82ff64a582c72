package browsers

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"time"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/internal/lang"
)

const (
	// connectWait is how long a browser that was just started gets for its extension.
	connectWait = 15 * time.Second
	// reconnectWait is how long one that already runs gets.
	reconnectWait = 5 * time.Second
	blankPage     = "about:blank"
)

// Opening says how to open a browser.
type Opening struct {
	// URL is a page to open in place of the start page.
	URL string
	// MayRestart allows a restart of a browser that comes up without its extension.
	// A person who only clicked a shortcut would lose what they had begun.
	MayRestart bool
	// Agent is the client that asks. The person's own request has none, and does not give way to their typing.
	Agent bridge.Caller
	// isForRun starts a closed browser without its start page.
	isForRun bool
}

// Opened describes a browser that runs.
type Opened struct {
	Instance  chrome.Instance
	Connected bool
	// Unconfirmed says that the URL was sent once, and was not seen to open.
	Unconfirmed bool
	Notes       []lang.Message
}

// Open starts the browser, or brings it to the front.
func (s *Supervisor) Open(ctx context.Context, how Opening) (opened Opened, err error) {
	if how.Agent.ID == "" {
		s.personsOpenings.Add(1)
		defer s.personsOpenings.Add(-1)
	}
	err = s.operate(ctx, Starting, func(chrome.Instance) error {
		opened, err = s.open(ctx, how)
		return err
	})
	return opened, err
}

// SetUpExtension installs the extension again. A running browser is closed for it, and opened again.
func (s *Supervisor) SetUpExtension(ctx context.Context) (opened Opened, err error) {
	err = s.operate(ctx, Closing, func(instance chrome.Instance) error {
		if err := s.shutDown(ctx, instance); err != nil {
			return err
		}
		s.setExtensionState(chrome.ExtensionPending)
		s.enter(Starting)
		opened, err = s.open(ctx, Opening{MayRestart: true})
		return err
	})
	return opened, err
}

// open is not interrupted once it has begun, which would leave a browser half set up. Only how.URL depends on asked.
func (s *Supervisor) open(asked context.Context, how Opening) (Opened, error) {
	ctx := context.WithoutCancel(asked)
	wasForRun := !how.isForRun && s.Keep()
	instance, err := s.reconcile()
	s.awaitPause = s.pauseFor(asked, instance, how)
	if err == nil && instance.Relocated {
		// The folder was moved or copied while this browser was open, so it still runs the old folder's extension.
		if err = s.shutDown(ctx, instance); err == nil {
			instance, err = s.reconcile()
		}
	}
	if err == nil {
		err = s.writeExtension(true)
	}
	if err != nil {
		return Opened{}, err
	}
	if instance.Extension != chrome.ExtensionManual {
		// It may be connecting, or on its way out.
		waitUntil(ctx, reconnectWait, func() bool { return s.isConnected() || !s.Launcher.IsRunning(instance) })
	}
	if s.isStillStarting(instance) {
		waitUntil(asked, connectWait, func() bool { return !s.isStillStarting(instance) })
	}
	opened := Opened{Instance: instance}
	switch {
	case how.isForRun:
		opened.Notes, err = s.startAsWanted(ctx, instance, blankPage, how.MayRestart)
	case how.URL != "":
		err = s.openOnPage(asked, &opened, how)
	default:
		if wasForRun {
			s.replaceEmptyPage(ctx, instance.DefaultURL)
		}
		err = s.openOrRaise(ctx, &opened, how)
	}
	if err != nil {
		return Opened{}, err
	}
	if opened.Connected = s.isConnected(); !opened.Connected {
		if current, err := s.Instance(); err == nil {
			instance = current // the start may have changed the extension's state
		}
		opened.Notes = append(opened.Notes, s.whyNotConnected(instance))
	}
	return opened, nil
}

// openOrRaise starts the browser on its start page, or shows the one that runs.
func (s *Supervisor) openOrRaise(ctx context.Context, opened *Opened, how Opening) (err error) {
	instance := opened.Instance
	if link := s.Links(s.id); link != nil {
		if s.raise(ctx, link, opened, how) == nil {
			return nil
		}
		waitUntil(ctx, reconnectWait, func() bool { return !s.Launcher.IsRunning(instance) })
	}
	switch {
	case !s.isAlive(instance):
		opened.Notes, err = s.startAsWanted(ctx, instance, instance.DefaultURL, how.MayRestart)
	case !how.MayRestart && !s.isStillStarting(instance):
		_, err = s.Launcher.Start(instance, instance.DefaultURL)
	}
	return err
}

// raise shows a connected browser, with a new tab if how has a URL.
func (s *Supervisor) raise(ctx context.Context, link Link, opened *Opened, how Opening) error {
	params := map[string]string{"startPage": opened.Instance.DefaultURL}
	if how.URL != "" {
		params["url"] = how.URL
	}
	terms := bridge.Terms{YieldToPerson: how.Agent.ID != "" && s.Settings.Current().YieldToPerson}
	reply, err := link.Call(ctx, bridge.Request{Method: "raise", Params: params, Timeout: reconnectWait, Caller: how.Agent, Terms: terms})
	var raised struct{ Yielded bool }
	if json.Unmarshal(reply.Result, &raised) == nil && raised.Yielded {
		opened.Notes = append(opened.Notes, lang.NewMessage("The user is typing or using the mouse, so the window was not brought to the front. control_tabs lists the tabs."))
	}
	return err
}

// start opens a closed browser, with the set-up run first where the extension needs it.
func (s *Supervisor) start(ctx context.Context, instance chrome.Instance, url string, mayRestart bool) error {
	if err := cmp.Or(s.Launcher.Check(instance), s.checkProxy(instance)); err != nil {
		return err
	}
	onURL := func() (Process, error) { return s.Launcher.Start(instance, url) }
	isRunning := func() bool { return s.Launcher.IsRunning(instance) }
	// A set-up run would switch it on again, which only the person's own Set up extension may.
	if instance.Extension != chrome.ExtensionPending && instance.ExtensionIsSwitchedOff() {
		return s.startAndAwait(ctx, instance, onURL, isRunning)
	}
	switch instance.Extension {
	case chrome.ExtensionManual:
		if !mayRestart {
			return s.startAndAwait(ctx, instance, onURL, isRunning)
		}
	case chrome.ExtensionInstalled:
		if isFine, err := s.startWithExtension(ctx, instance, onURL); err != nil || isFine {
			return err
		}
		// The browser that had just closed may have written the switch only after the first look.
		if instance.ExtensionIsSwitchedOff() {
			return nil
		}
		s.setExtensionState(chrome.ExtensionPending)
		if !mayRestart || s.shutDown(ctx, instance) != nil {
			return nil
		}
	case chrome.ExtensionPending:
	}
	// On a busy computer, a set-up run can do its work and still miss its deadline.
	if s.setUp(ctx, instance) || s.Launcher.HasExtension(instance) {
		if isFine, err := s.startWithExtension(ctx, instance, onURL); err != nil || isFine {
			return err
		}
		_ = s.shutDown(ctx, instance) // if it stays open, it still gets the guide
	}
	s.setExtensionState(chrome.ExtensionManual)
	return s.startAndAwait(ctx, instance, func() (Process, error) { return s.Launcher.StartWithGuide(instance) }, isRunning)
}

// startWithExtension reports whether the extension has connected, or is only late.
func (s *Supervisor) startWithExtension(ctx context.Context, instance chrome.Instance, start func() (Process, error)) (isFine bool, err error) {
	var process Process
	err = s.startAndAwait(ctx, instance, func() (_ Process, err error) {
		process, err = start()
		return process, err
	}, s.isConnected)
	if err != nil || s.isConnected() {
		return err == nil, err
	}
	if !s.Launcher.HasExtension(instance) {
		return s.isConnected(), nil
	}
	s.setSlowStart(&slowStart{process, time.Now()})
	if s.isConnected() { // just now, so LinkChanged may have come too early to end the slow start
		s.setSlowStart(nil)
	}
	return true, nil
}

func (s *Supervisor) setUp(ctx context.Context, instance chrome.Instance) bool {
	s.enter(SettingUp)
	defer s.enter(Starting)
	err := s.Launcher.InstallExtension(ctx, instance)
	// Behind a wrapper, the browser can outlast the process that was started.
	waitUntil(ctx, reconnectWait, func() bool { return !s.Launcher.IsRunning(instance) })
	slog.Info("extension set-up", "instance", s.id, "error", err)
	return err == nil
}

// startAndAwait starts the browser and waits for ready. It fails only if the browser does not run.
func (s *Supervisor) startAndAwait(ctx context.Context, instance chrome.Instance, start func() (Process, error), ready func() bool) error {
	if err := s.awaitPause(); err != nil {
		return err
	}
	s.setSlowStart(nil)
	process, err := start()
	if err != nil {
		return err
	}
	isRunning := func() bool { return s.Launcher.IsRunning(instance) }
	waitUntil(ctx, connectWait, func() bool { return ready() || process.HasExited() })
	if process.HasExited() && process.Succeeded() && waitUntil(ctx, 2*time.Second, isRunning) {
		// What was started was only a program that starts the browser.
		waitUntil(ctx, connectWait, ready)
	}
	if !process.HasExited() || isRunning() || s.isConnected() {
		s.startedInColor(instance)
		return nil
	}
	return process.Failure()
}
