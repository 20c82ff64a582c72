package browsers

import (
	"context"
	"log/slog"

	"cubby/chrome"
	"cubby/internal/lang"
	"cubby/internal/settings"
)

// wantedSignIn says whether the browser is to stay signed in. With nil, its own setting is left as it is.
func wantedSignIn(current settings.Settings, instance chrome.Instance) *bool {
	if stays, isSet := current.StaySignedIn(instance.Name); isSet {
		return &stays
	}
	if instance.Unopened {
		return new(true)
	}
	return nil
}

// StaysSignedIn reports whether the browser keeps its session logins and tabs, from its next start at the latest.
func (s *Supervisor) StaysSignedIn(instance chrome.Instance) bool {
	if wanted := wantedSignIn(s.Settings.Current(), instance); wanted != nil {
		return *wanted
	}
	return instance.StaysSignedIn()
}

// startAsWanted is start, with the browser's own setting changed first where it has to be. A failure of that costs only a note.
func (s *Supervisor) startAsWanted(ctx context.Context, instance chrome.Instance, url string, mayRestart bool) (notes []lang.Message, err error) {
	if err := s.prepareProxy(instance); err != nil {
		return nil, err
	}
	// A pending extension has a set-up run of its own, which changes the setting too.
	if instance.Extension != chrome.ExtensionPending && s.Launcher.SignInDiffers(instance) {
		s.enter(SettingUp)
		slog.Info("sign-in set-up", "instance", s.id, "error", s.Launcher.ApplySignIn(ctx, instance))
		s.enter(Starting)
	}
	if err := s.start(ctx, instance, url, mayRestart); err != nil {
		return nil, err
	}
	if instance.StaysSignedIn() {
		s.replaceEmptyPage(ctx, url)
	}
	switch {
	case !s.Launcher.SignInDiffers(instance):
	case s.StaysSignedIn(instance):
		notes = append(notes, lang.NewMessage("The browser could not be set to stay signed in, so closing it ends some logins and its tabs. In its own settings, under On startup, choose Continue where you left off."))
	default:
		notes = append(notes, lang.NewMessage("The browser still keeps its logins and tabs when it closes, because its setting could not be changed. In its own settings, under On startup, choose Open the New Tab page."))
	}
	if instance.Unopened {
		s.warn("record not updated", s.Update(func(instance *chrome.Instance) { instance.Unopened = false }))
	}
	return notes, nil
}
