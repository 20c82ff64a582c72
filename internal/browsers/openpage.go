package browsers

import (
	"context"
	"time"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/lang"
)

// answerWait is how long a connected browser gets to show that it is awake.
const answerWait = 20 * time.Second

// openOnPage shows how.URL, and starts the browser for it if need be. Loading an address can change something,
// so it is sent once at most, and only to an extension that has just answered: a late one could act after a pause.
func (s *Supervisor) openOnPage(asked context.Context, opened *Opened, how Opening) (err error) {
	instance := opened.Instance
	link, _ := s.awakeLink(asked, instance)
	if link == nil && asked.Err() == nil && !s.isAlive(instance) {
		// A page on the command line would load even if the person paused agents during the start.
		if opened.Notes, err = s.startAsWanted(context.WithoutCancel(asked), instance, blankPage, how.MayRestart); err != nil {
			return err
		}
		var tabs []firstTab
		link, tabs = s.awakeLink(asked, instance)
		for _, tab := range tabs {
			if tab.URL == blankPage && asked.Err() == nil {
				return opened.noteDelivery(asked, tab.show(asked, link, how.URL, how.Agent))
			}
		}
	}
	switch current, _ := s.Instance(); {
	case asked.Err() != nil:
		cause := fault.From(context.Cause(asked))
		return fault.New(cause.Code, "%v The address was not opened.", cause)
	case link != nil:
		return opened.noteDelivery(asked, s.raise(asked, link, opened, how))
	case s.isConnected():
		return fault.New(fault.Timeout, "%q does not answer; it may be frozen or busy. The address was not opened.", instance.Name)
	case current.Extension != chrome.ExtensionManual && s.Launcher.HasExtension(instance):
		return fault.New(fault.NotConnected, "%v The address was not opened.", s.whyNotConnected(current))
	}
	// Without the extension, only the command line is left.
	err = s.startWindow(instance, how.URL)
	opened.Unconfirmed = true
	return err
}

// awakeLink gives the connection, if the extension answers on it, and the browser's tabs.
func (s *Supervisor) awakeLink(ctx context.Context, instance chrome.Instance) (Link, []firstTab) {
	link := s.Links(s.id)
	if link == nil || ctx.Err() != nil {
		return nil, nil
	}
	tabs, err := awaitTabs(ctx, link, answerWait)
	if fault.Is(err, fault.NotConnected) {
		// The worker is starting again, or the browser is on its way out.
		waitUntil(ctx, reconnectWait, func() bool { return s.isConnected() || !s.Launcher.IsRunning(instance) })
		if link = s.Links(s.id); link != nil {
			tabs, err = awaitTabs(ctx, link, reconnectWait)
		}
	}
	if err != nil {
		return nil, nil
	}
	return link, tabs
}

// noteDelivery takes the outcome of the call that carried the URL. As on the command line, the page need not load.
func (o *Opened) noteDelivery(asked context.Context, err error) error {
	switch {
	case err == nil || asked.Err() != nil:
		return err // the error of a call that was interrupted says how far it came
	case fault.Is(err, fault.Timeout) || fault.Is(err, fault.NotConnected):
		o.Unconfirmed = true
		o.Notes = append(o.Notes, lang.NewMessage("The address was sent once, but was not seen to open. Check control_tabs before you repeat it."))
	case fault.Is(err, fault.NavigationFailed) || fault.Is(err, fault.Forbidden):
		o.Notes = append(o.Notes, lang.NewMessage("The browser is open, but the page is not. %v", fault.From(err)))
	default:
		return err
	}
	return nil
}
