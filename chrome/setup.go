package chrome

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"cubby/extension"
)

const (
	// setupDeadline is long because a busy computer is slow to start a browser, and a second run would be no faster.
	setupDeadline     = 40 * time.Second
	setupExitWait     = 8 * time.Second
	earlierWorkerWait = 4 * time.Second
	plainFileWait     = 5 * time.Second
)

// InstallExtension loads the instance's extension folder into its closed browser for good,
// in one headless run. Branded Chrome ignores --load-extension, so this does what a person
// would do on the extensions page. Only a connection after a plain start proves that it worked.
func (l Launch) InstallExtension(ctx context.Context) error {
	// The browser may have closed since Reconcile found it open, and would load the earlier folder's extension.
	if l.Instance.Relocated && !l.Instance.Running() {
		if err := l.Instance.detachProfile(); err != nil {
			return err
		}
	}
	// Windows resets the setting in a profile from another computer, as the run starts. So the file is read before that.
	if l.StaySignedIn == nil && l.Instance.StaysSignedIn() {
		l.StaySignedIn = new(true)
	}
	first := l.runHidden(ctx, l.setUp)
	if first == nil {
		return nil
	}
	slog.Warn("set-up run failed, and is repeated", "instance", l.Instance.ID(), "error", first)
	if second := l.runHidden(ctx, l.setUp); second != nil {
		return errors.Join(first, second)
	}
	return nil
}

func (l Launch) setUp(ctx context.Context, browser *pipe) error {
	if err := l.setSignIn(ctx, browser); err != nil {
		slog.Warn("sign-in not set up", "instance", l.Instance.ID(), "error", err) // SignInDiffers tells afterwards
	}
	return install(ctx, browser, l.Instance.ExtensionDir())
}

// runHidden does work in a headless run of the closed browser, which leaves its saved tabs as they were.
func (l Launch) runHidden(ctx context.Context, work func(context.Context, *pipe) error) error {
	if l.Instance.Running() {
		return errors.New("the browser is open")
	}
	if err := l.Browser.CheckDataFolder(); err != nil {
		return err
	}
	err := l.Instance.awaitExit()
	if err == nil {
		err = l.Instance.setTabsAside()
	}
	if err == nil {
		// The run saves the size of its own small window.
		placement := l.Instance.placement()
		err = errors.Join(l.runPiped(ctx, work), l.Instance.setPlacement(placement))
	}
	if err := l.Instance.putTabsBack(); err != nil {
		slog.Warn("tabs not put back", "instance", l.Instance.ID(), "error", err) // the next start tries again
	}
	return err
}

func (l Launch) runPiped(ctx context.Context, work func(context.Context, *pipe) error) error {
	// The address bar's pop-ups take half of a start's CPU, and no one sees this run.
	browser, err := startPiped(l.Browser.Path, l.commandLine("--headless=new", "--enable-unsafe-extension-debugging",
		"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup", "about:blank"))
	if err != nil {
		return err
	}
	defer browser.close()
	defer browser.process.Kill()

	ctx, cancel := context.WithTimeout(ctx, setupDeadline)
	defer cancel()
	done := make(chan error, 1)
	go func() {
		err := work(ctx, browser)
		// An orderly exit writes the preferences. The reply may not arrive before it.
		_ = browser.call("", "Browser.close", nil, nil)
		done <- err
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
		return fmt.Errorf("the set-up run did not finish: %w", ctx.Err())
	}
	select {
	case <-browser.process.Exited:
		return err
	case <-time.After(setupExitWait):
		return errors.Join(err, errors.New("the set-up run did not exit"))
	}
}

func install(ctx context.Context, browser *pipe, extensionDir string) error {
	page, err := enableDeveloperMode(ctx, browser)
	if err != nil {
		return err
	}
	earlier := awaitEarlierWorker(ctx, browser, page)
	var loaded struct{ ID string }
	if err := browser.call("", "Extensions.loadUnpacked", map[string]any{"path": extensionDir}, &loaded); err != nil {
		return err
	}
	// What the pipe loaded is gone at the next start, unless it reloads itself as an ordinary unpacked extension.
	first, session, err := awaitWorker(ctx, browser, loaded.ID, earlier)
	if err != nil {
		return err
	}
	if _, err := browser.holds(session, "setTimeout(() => chrome.runtime.reload())"); err != nil {
		return err
	}
	if _, _, err = awaitWorker(ctx, browser, loaded.ID, first); err != nil {
		return err
	}
	// Only a pinned extension shows its badge. It works unpinned too.
	_, _ = browser.holds(page, fmt.Sprintf("chrome.developerPrivate.updateExtensionConfiguration({extensionId: %q, pinnedToToolbar: true})", loaded.ID))
	return nil
}

// openWithAPI returns a session that has the API of one of the browser's own pages.
// Every address under that page has it, so it tries a plain file first, which is much quicker to load.
func openWithAPI(ctx context.Context, browser *pipe, page, api string) (string, error) {
	brief, cancel := context.WithTimeout(ctx, plainFileWait)
	defer cancel()
	if session, err := openUntilAPI(brief, browser, page+"/strings.m.js", api); err == nil || ctx.Err() != nil {
		return session, err
	}
	return openUntilAPI(ctx, browser, page, api)
}

func openUntilAPI(ctx context.Context, browser *pipe, url, api string) (string, error) {
	var page struct{ TargetID string }
	if err := browser.call("", "Target.createTarget", map[string]any{"url": url}, &page); err != nil {
		return "", err
	}
	session, err := browser.attach(page.TargetID)
	if err != nil {
		return "", err
	}
	return session, poll(ctx, func() (bool, error) {
		ready, _ := browser.holds(session, "!!"+api) // fails while the page commits
		return ready, nil
	})
}

// enableDeveloperMode returns the session of the extensions page.
func enableDeveloperMode(ctx context.Context, browser *pipe) (string, error) {
	session, err := openWithAPI(ctx, browser, "chrome://extensions", "chrome.developerPrivate")
	if err != nil {
		return "", err
	}
	enabled, err := browser.holds(session, `chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})
		.then(() => chrome.developerPrivate.getProfileConfiguration()).then(profile => profile.inDeveloperMode)`)
	if err == nil && !enabled {
		err = errors.New("developer mode stayed off; a policy may forbid it")
	}
	return session, err
}

// awaitEarlierWorker lets an extension that is installed already finish its start, and returns its worker, if any.
// Replaced any sooner, it leaves a half-dead worker, and no other comes.
func awaitEarlierWorker(ctx context.Context, browser *pipe, page string) (target string) {
	isEnabled := fmt.Sprintf(`chrome.developerPrivate.getExtensionInfo(%q).then(info => info.state === "ENABLED")`, extension.ID)
	if enabled, _ := browser.holds(page, isEnabled); enabled {
		ctx, cancel := context.WithTimeout(ctx, earlierWorkerWait)
		defer cancel()
		target, _, _ = awaitWorker(ctx, browser, extension.ID, "")
	}
	return target
}

// awaitWorker attaches to the extension's service worker, once there is one other than previous.
func awaitWorker(ctx context.Context, browser *pipe, extensionID, previous string) (target, session string, err error) {
	err = poll(ctx, func() (bool, error) {
		var list struct {
			TargetInfos []struct{ TargetID, Type, URL string }
		}
		err := browser.call("", "Target.getTargets", nil, &list)
		for _, info := range list.TargetInfos {
			if info.Type == "service_worker" && info.TargetID != previous && strings.Contains(info.URL, extensionID) {
				target = info.TargetID
			}
		}
		return target != "", err
	})
	if err == nil {
		session, err = browser.attach(target)
	}
	if err == nil {
		err = poll(ctx, func() (bool, error) {
			return browser.holds(session, "!!self.chrome?.runtime?.reload && !!self.registration.active")
		})
	}
	return target, session, err
}

func poll(ctx context.Context, check func() (bool, error)) error {
	for ctx.Err() == nil {
		if ok, err := check(); ok || err != nil {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
	return ctx.Err()
}
