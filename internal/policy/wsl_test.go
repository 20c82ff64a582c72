package policy

import (
	"testing"

	"cubby/internal/auth"
)

func TestAnAgentInWSLFollowsOtherUntilItHasARule(t *testing.T) {
	const agent = "codex@Ubuntu"
	rules := Rules{}.clone()
	for i, step := range []struct {
		change Change
		want   bool
	}{{AllowAll("codex"), true}, {AllowOnly("codex", nil), false}, {AllowAll(agent), true}, {AllowOnly(agent, nil), false}, {AllowAll(auth.OtherAgent), false}} {
		if step.change(&rules); rules.Allows(agent, "work") != step.want {
			t.Errorf("after change %d, it is not %v", i, step.want)
		}
	}
}
