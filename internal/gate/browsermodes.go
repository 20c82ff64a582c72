package gate

import (
	"cubby/chrome"
	"cubby/internal/policy"
)

// ModesOf says what agents may do in one of the pass's Instances.
func (p *Pass) ModesOf(instance chrome.Instance) policy.Modes {
	return p.gate.rules.Current().Modes[instance.ID()]
}
