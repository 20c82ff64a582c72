package tray

import (
	"testing"
	"time"

	"cubby/internal/activity"
	"cubby/internal/events"
	"cubby/internal/owner"
)

func TestTheStateIsReadOnlyAfterAChange(t *testing.T) {
	reads, now := 0, time.Now()
	f := newFollower(func() owner.State {
		reads++
		return owner.State{Browsers: []owner.Browser{{ID: "a"}}}
	}, nil)
	f.current(now)
	f.hear(events.Heartbeat{ID: "a", At: now})
	if len(f.changed) > 0 {
		t.Error("a heartbeat redraws a closed menu")
	}
	f.hear(events.CallEnded{Browsers: []string{"a"}, Entry: activity.Entry{Tool: "control_page"}})
	if browser := f.current(now.Add(30 * time.Second)).Browsers[0]; reads != 1 || !browser.LastHeartbeat.Equal(now) || browser.LastAction.Tool != "control_page" {
		t.Errorf("%+v after %d reads", browser, reads)
	}
	f.hear(events.BrowserChanged{ID: "a"})
	f.current(now)
	if f.current(now); reads != 2 {
		t.Errorf("%d reads", reads)
	}
}
