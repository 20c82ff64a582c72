package presence

import (
	"strconv"
	"strings"
	"testing"

	"cubby/internal/auth"
	"cubby/internal/events"
)

func TestFarPastTheLimitOfListedAgents(t *testing.T) {
	list := New(&events.Bus{})
	list.Hold(t.Context(), NewCaller(auth.Principal{}, "held", strings.Repeat("A", 1<<20)))
	for i := range 3 * mostListed {
		list.Seen(NewCaller(auth.Principal{}, strconv.Itoa(i), "passing"))
	}
	if callers := list.Callers(); len(callers) > mostListed || callers[0].Name != strings.Repeat("A", 60) {
		t.Errorf("%d are listed, the first as %.100q", len(callers), callers[0].Name)
	}
}
