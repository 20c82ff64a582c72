package gate

import "cubby/bridge"

// Input says how far a step's input came.
type Input int

// The states of an input. Any doubt is Sent.
const (
	// NotSent is proven: the page got nothing.
	NotSent Input = iota
	// Sent may or may not have had its effect.
	Sent
	// Confirmed has reached the page, and its step has ended well.
	Confirmed
)

// Evidence is what is known of one step's end.
type Evidence struct {
	Input Input
	// Secret says that the step's field holds a secret, or that a fill never saw its field.
	Secret bool
	// Skipped says that the step was optional, and its target absent.
	Skipped bool
}

// Evidence is that of the step which the pass sent last. A nil pass, as of a refused call, has sent nothing.
func (p *Pass) Evidence() Evidence {
	if p == nil {
		return Evidence{}
	}
	return p.evidence
}

func evidenceOf(method string, reply bridge.Reply, failure error) Evidence {
	var step bridge.Step
	if len(reply.Steps) > 0 {
		step = reply.Steps[0]
	}
	evidence := Evidence{Input: Sent, Secret: method == "fill", Skipped: step.Skipped}
	if step.Secret != nil {
		evidence.Secret = *step.Secret
	}
	switch {
	case reply.NeverBegan, step.SentNothing && len(reply.Steps) == 1:
		evidence.Input = NotSent
	case failure == nil && !step.Unconfirmed:
		evidence.Input = Confirmed
	}
	return evidence
}
