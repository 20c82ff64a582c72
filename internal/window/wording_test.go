package window

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	icons "cubby/assets"
	"cubby/internal/fault"
	"cubby/internal/owner"
	"cubby/internal/settings"
)

func TestEachRewordingHasItsMessage(t *testing.T) {
	for part := range rewordings {
		if !slices.ContainsFunc(icons.ChineseText(), func(catalog []byte) bool { return bytes.Contains(catalog, []byte(part)) }) {
			t.Errorf("no message has %q", part)
		}
	}
}

func TestAMistakeAtAFieldQuotesNoKey(t *testing.T) {
	note := settings.Change{Key: "maxOpenForRuns", Value: []byte(`"many"`)}.Check()
	err := fault.New(fault.InvalidArgument, "Nothing was saved, because of the value for %s. %v", "maxOpenForRuns", fault.From(note))
	var most int
	if _, failed := fmt.Sscanf(messageOf(err), "Type a whole number from 1 to %d. Nothing was saved.", &most); failed != nil {
		t.Error(messageOf(err))
	}
}

func TestSitesAndAgentsShowAsThePersonKnowsThem(t *testing.T) {
	sites := []string{"xn--fsqu00a.xn--0zwm56d", "a_b.test", "[::1]"}
	v := view{
		Browsers: []owner.Browser{{Sites: sites}},
		Agents:   []agent{{Access: owner.Access{Client: "codex"}, Live: true}},
		Callers:  []string{"codex-mcp-client", "codex-cli", "my-cursor-script"},
	}
	v.makeReadable()
	got := fmt.Sprint(v.Browsers[0].Sites, " ", keysAsTyped(map[string]bool{sites[0]: true})["例子.测试"], v.Callers, sites[0])
	if got != "例子.测试, a_b.test, [::1] true [Codex my-cursor-script]xn--fsqu00a.xn--0zwm56d" {
		t.Error(got)
	}
}
