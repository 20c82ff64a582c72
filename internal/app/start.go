package app

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/platform/proc"
)

// start opens a closed browser, with the set-up run first where the extension needs it.
func (a *App) start(ctx context.Context, instance chrome.Instance, how opening) error {
	launch, err := a.launchOf(instance)
	if err != nil {
		return err
	}
	id, url := instance.ID(), cmp.Or(how.url, instance.DefaultURL)
	isConnected := func() bool { return a.hub.Get(id) != nil }
	if instance.Extension == chrome.ExtensionManual && !how.repairs {
		return a.startAndAwait(ctx, launch, launch.Start, url, instance.Running)
	}

	if instance.Extension == chrome.ExtensionInstalled {
		if err := a.startAndAwait(ctx, launch, launch.Start, url, isConnected); err != nil || isConnected() {
			return err
		}
		a.setExtensionState(id, chrome.ExtensionPending)
		if !how.repairs || a.shutDown(ctx, instance) != nil {
			return nil
		}
	}
	if a.setUp(ctx, launch) {
		if err := a.startAndAwait(ctx, launch, launch.Start, url, isConnected); err != nil || isConnected() {
			return err
		}
		_ = a.shutDown(ctx, instance) // if it stays open, it still gets the guide
	}
	a.setExtensionState(id, chrome.ExtensionManual)
	guide, err := writeGuide(instance)
	if err != nil {
		return err
	}
	return a.startAndAwait(ctx, launch, launch.StartOnExtensionsPage, guide, instance.Running)
}

func (a *App) setUp(ctx context.Context, launch chrome.Launch) bool {
	id := launch.Instance.ID()
	a.mu.Lock()
	a.inSetup[id] = true
	a.mu.Unlock()
	err := launch.InstallExtension(ctx)
	// Behind a wrapper, the browser can outlast the process that was started.
	waitUntil(ctx, reconnectWait, func() bool { return !launch.Instance.Running() })
	a.mu.Lock()
	delete(a.inSetup, id)
	a.mu.Unlock()
	slog.Info("extension set-up", "instance", id, "error", err)
	return err == nil
}

// startAndAwait starts the browser and waits for ready. It fails only if the browser does not run.
func (a *App) startAndAwait(ctx context.Context, launch chrome.Launch, start func(url string) (*proc.Process, error), url string, ready func() bool) error {
	process, err := start(url)
	if err != nil {
		return err
	}
	instance := launch.Instance
	waitUntil(ctx, connectWait, func() bool { return ready() || process.HasExited() })
	if process.HasExited() && process.Err == nil && waitUntil(ctx, 2*time.Second, instance.Running) {
		// What was started was only a launcher.
		waitUntil(ctx, connectWait, ready)
	}
	if !process.HasExited() || instance.Running() || a.hub.Get(instance.ID()) != nil {
		return nil
	}
	return fault.New(fault.BrowserFailed, "The browser %s exited at once (%v). Check that it starts by itself, that there is a display, and that its flags in the settings are right.", launch.Browser.Path, process.Status())
}
