package policy

import (
	"strings"
	"testing"

	"cubby/internal/auth"
)

func TestNoAgentGainsBrowsersByAnotherName(t *testing.T) {
	agents := []auth.Principal{{ID: "codex"}, {ID: "codex", IsBare: true}, {ID: "cursor"}, {ID: "cursor", IsBare: true}, {ID: "copy-1"}, {ID: "other"}}
	rules := Rules{}.clone()
	for _, step := range []struct {
		change Change
		// want has the browsers of each of agents.
		want string
	}{
		{AllowAll("codex"), "abc abc abc abc abc abc"},
		{AllowOnly("codex", []string{"a"}), "a - abc - - -"},
		{AllowCreated(agents[1], "c"), "ac c abc - - -"},
		{AllowOnly("other", []string{"a", "b"}), "ac ac abc ab ab ab"},
		{AllowCreated(agents[4], "c"), "ac ac abc ab abc ab"},
		{AllowOnly("other", []string{"a"}), "ac ac abc a ac a"},
		{AllowOnly("other", []string{"a", "b"}), "ac ac abc ab abc ab"},
		{AllowAll("copy-1"), "ac ac abc ab abc ab"},
		{AllowOnly("copy-1", []string{"b"}), "ac ac abc ab b ab"},
		{AllowAll("other"), "ac ac abc abc b abc"},
		{forget("c"), "a a abc abc b abc"},
	} {
		step.change(&rules)
		rules = rules.clone()
		var got []string
		for _, agent := range agents {
			seen := strings.Map(func(id rune) rune { return map[bool]rune{true: id, false: -1}[rules.Admits(agent, string(id))] }, "abc")
			got = append(got, map[bool]string{true: "-", false: seen}[seen == ""])
		}
		if strings.Join(got, " ") != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
}
