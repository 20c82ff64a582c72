package gate

import (
	"errors"
	"testing"

	"cubby/bridge"
)

func TestOnlyProofMakesAnInputNotSent(t *testing.T) {
	failed := errors.New("failed")
	with := func(step bridge.Step) bridge.Reply { return bridge.Reply{Steps: []bridge.Step{step}} }
	for name, c := range map[string]struct {
		reply   bridge.Reply
		failure error
		want    Evidence
	}{
		"a lost connection":        {bridge.Reply{}, failed, Evidence{Input: Sent, Secret: true}},
		"a step that is cut short": {with(bridge.Step{}), failed, Evidence{Input: Sent, Secret: true}},
		"a call that never left":   {bridge.Reply{NeverBegan: true}, failed, Evidence{Input: NotSent, Secret: true}},
		"a disabled field":         {with(bridge.Step{SentNothing: true, Secret: new(false)}), failed, Evidence{Input: NotSent}},
		"an unseen input":          {with(bridge.Step{Unconfirmed: true, Secret: new(false)}), nil, Evidence{Input: Sent}},
		"a password":               {with(bridge.Step{Secret: new(true)}), nil, Evidence{Input: Confirmed, Secret: true}},
	} {
		if got := evidenceOf("fill", c.reply, c.failure); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
