package app

import (
	"fmt"
	"time"

	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/settings"
)

// settingsInterval is how soon an edit by hand is noticed. Each look wakes an idle Cubby.
const settingsInterval = 5 * time.Second

// followSettings applies what needs an action. The rest is read when it is used.
func (a *App) followSettings(last settings.Settings, lastMistake error) {
	saved := make(chan struct{}, 1)
	defer a.bus.Subscribe(func(event events.Event) {
		if _, ok := event.(events.SettingsChanged); ok {
			select {
			case saved <- struct{}{}:
			default:
			}
		}
	})()
	for {
		select {
		case <-a.Owner.Life().Done():
			return
		case <-saved:
		case <-time.After(settingsInterval):
		}
		current, mistake := a.Settings.Load()
		if current.Language != last.Language {
			lang.Use(current.Language)
			a.registry.RefreshExtensions()
		}
		isNewMistake := fmt.Sprint(mistake) != fmt.Sprint(lastMistake)
		if current.Language != last.Language || isNewMistake {
			a.bus.Publish(events.SettingsChanged{})
		}
		if mistake != nil && isNewMistake {
			a.bus.Publish(events.Notice{Message: lang.NewMessage("The last good settings stay in force. %v", fault.From(mistake))})
		}
		if current.Port != last.Port {
			a.bus.Publish(events.Notice{Message: lang.NewMessage("The new port applies when you quit Cubby and start it again.")})
		}
		last, lastMistake = current, mistake
	}
}
