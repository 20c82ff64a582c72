package asks

import (
	"testing"
	"testing/synctest"
	"time"

	"cubby/internal/events"
	"cubby/internal/fault"
)

func TestAnUnusedApprovalLapses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		board := New(&events.Bus{})
		ticket, _, _ := board.Post("key", Request{Held: &Held{}})
		if err := board.Reply(Reply{ID: ticket.ID, IsDone: true}); err != nil {
			t.Fatal(err)
		}
		time.Sleep(ApprovalLifetime + time.Second)
		again, isNew, _ := board.Post("key", Request{Held: &Held{}})
		if _, err := board.AwaitApproval(t.Context(), again, time.Minute); !isNew || !fault.Is(err, fault.NeedsApproval) {
			t.Errorf("new: %v, and %v", isNew, err)
		}
		if _, err := board.AwaitApproval(t.Context(), ticket, time.Minute); err == nil {
			t.Error("the lapsed approval was given out")
		}
	})
}
