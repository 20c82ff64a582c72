package browsers

import (
	"context"
	"log/slog"
	"time"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/extension"
	"cubby/internal/events"
	"cubby/internal/fault"
)

// Link is a live connection to a browser's extension.
type Link interface {
	Call(context.Context, bridge.Request) (bridge.Reply, error)
	Close()
	Info() LinkInfo
}

// LinkInfo describes a connection.
type LinkInfo struct {
	// Build is that of the extension's running code.
	Build                      string
	ConnectedAt, LastHeartbeat time.Time
}

// Links returns a browser's connection by its ID, or nil.
type Links func(id string) Link

// LinksOf gives the connections of a hub.
func LinksOf(hub *bridge.Hub) Links {
	return func(id string) Link {
		if conn := hub.Get(id); conn != nil {
			return hubLink{conn}
		}
		return nil
	}
}

type hubLink struct{ *bridge.Conn }

func (l hubLink) Info() LinkInfo { return LinkInfo{l.Build, l.ConnectedAt, l.LastHeartbeat()} }

func (s *Supervisor) isConnected() bool { return s.Links(s.id) != nil }

// LinkInfo describes the browser's connection, if it has one.
func (s *Supervisor) LinkInfo() (info LinkInfo, isConnected bool) {
	if link := s.Links(s.id); link != nil {
		return link.Info(), true
	}
	return info, false
}

// LinkChanged takes note that the extension has connected or gone.
func (s *Supervisor) LinkChanged() {
	isConnected := s.isConnected()
	slog.Info("extension", "instance", s.id, "connected", isConnected)
	if isConnected {
		s.setSlowStart(nil)
		s.setExtensionState(chrome.ExtensionInstalled)
		if instance, err := s.Instance(); err == nil {
			s.resumeProxy(instance) // Windows may have started the browser
			s.Launcher.Release(instance)
		}
		return
	}
	s.watchForExit()
	s.Bus.Publish(events.BrowserChanged{ID: s.id})
}

// Connect returns the connection of a running browser with a current extension. It never starts one.
func (s *Supervisor) Connect(ctx context.Context) (link Link, err error) {
	if link = s.Links(s.id); link == nil {
		if link, err = s.awaitLink(ctx); err != nil {
			return nil, err
		}
	}
	if link.Info().Build == extension.Build() {
		return s.explainingProxy(link), nil
	}
	// An extension whose files on disk are whole reloads itself as it reconnects.
	if s.writeExtension(true) == nil {
		link.Close()
	}
	instance, _ := s.Instance()
	return nil, fault.New(fault.NotConnected, "The extension in %q is outdated, and is updating itself. Try again in a moment; if that fails, close the browser and open it again.", instance.Name)
}

// awaitLink gives a running browser a moment to reconnect, and else says why there is no connection.
func (s *Supervisor) awaitLink(ctx context.Context) (Link, error) {
	instance, err := s.Instance()
	if err != nil {
		return nil, err
	}
	if s.currentOperation() == BackingUp {
		return nil, beingBackedUp(fault.NotConnected)
	}
	if s.State(instance) != Closed && instance.Extension != chrome.ExtensionManual {
		s.refreshExtension()
		waitUntil(ctx, reconnectWait, func() bool { return s.isConnected() || s.State(instance) == Closed })
	}
	switch link, state := s.Links(s.id), s.State(instance); {
	case link != nil:
		return link, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case state == Closed:
		return nil, fault.New(fault.NotConnected, "%q is closed. Open it with local_launch, or with its desktop shortcut.", instance.Name)
	case s.isStillStarting(instance):
		why := s.whyNotConnected(instance)
		return nil, &fault.Error{Code: fault.NotConnected, Format: why.Format, Args: why.Args}
	case state == Running:
		return nil, fault.New(fault.NotConnected, "%q is open, but does not answer. %v", instance.Name, s.whyNotConnected(instance))
	}
	return nil, fault.New(fault.NotConnected, "%q is starting or closing. Try again in a few seconds.", instance.Name)
}
