package asks

import (
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cubby/internal/events"
	"cubby/internal/fault"
)

func post(t *testing.T, b *Board, key string) *Ticket {
	t.Helper()
	ticket, _, err := b.Post(key, Request{Message: key})
	if err != nil {
		t.Fatal(err)
	}
	return ticket
}

func TestTheFirstAnswerStandsAndIsCollectedOnce(t *testing.T) {
	b := New(&events.Bus{})
	ticket := post(t, b, "scan")
	if again := post(t, b, "scan"); again != ticket || len(b.Open()) != 1 {
		t.Fatal("the same key made a second request")
	}
	if err := b.Reply(Reply{ID: ticket.ID, Comment: strings.Repeat("字", MaxText+1)}); !fault.Is(err, fault.InvalidArgument) || len(b.Open()) != 1 {
		t.Fatalf("a comment that is too long gave %v", err)
	}
	if err := b.Reply(Reply{ID: ticket.ID, Comment: " not\nnow "}); err != nil {
		t.Fatal(err)
	}
	b.Meet(ticket)
	if b.Reply(Reply{ID: ticket.ID, IsDone: true}) == nil {
		t.Error("a second answer was taken")
	}
	if answer, err := b.Collect(b.Find("scan")); err != nil || answer != (Answer{"declined", "person", "not now"}) {
		t.Errorf("got %v, %v", answer, err)
	}
	if post(t, b, "scan").ID == ticket.ID {
		t.Error("a new request got the old answer")
	}
}

func TestARequestLapsesAnHourAfterItWasLastAskedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(&events.Bus{})
		kept, left := post(t, b, "kept"), post(t, b, "left")
		time.Sleep(Lifetime - time.Minute)
		b.Find("kept")
		<-left.Done
		if _, err := b.Collect(left); !fault.Is(err, fault.Timeout) {
			t.Errorf("got %v", err)
		}
		if answer, _ := b.Collect(kept); answer.Answer != "waiting" {
			t.Errorf("got %v", answer)
		}
	})
}

func TestRequestsAreLimited(t *testing.T) {
	b := New(&events.Bus{})
	for i := range MaxOpen {
		post(t, b, strconv.Itoa(i))
	}
	if _, _, err := b.Post("one more", Request{}); !fault.Is(err, fault.Busy) {
		t.Errorf("got %v", err)
	}
	post(t, b, "0")
}
