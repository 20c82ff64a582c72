package presence

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"cubby/internal/auth"
	"cubby/internal/events"
)

func TestAgentsComeAndGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bus, changes := &events.Bus{}, 0
		bus.Subscribe(func(events.Event) { changes++ })
		list := New(bus)
		expect := func(wantChanges int, want string) {
			t.Helper()
			synctest.Wait()
			got := ""
			for _, caller := range list.Callers() {
				got += caller.Name + ";"
			}
			if got != want || changes != wantChanges {
				t.Errorf("%q after %d events", got, changes)
			}
		}
		held, seen := NewCaller(auth.Principal{}, "1", "a\nb"), NewCaller(auth.Principal{}, "2", "c")
		ctx, disconnect := context.WithCancel(t.Context())
		list.Hold(ctx, held)
		list.Seen(seen)
		list.Seen(seen)
		expect(2, "a b;c;")
		time.Sleep(recent)
		expect(2, "a b;")
		disconnect()
		expect(3, "")
	})
}
