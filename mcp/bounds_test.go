package mcp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cubby/internal/apptest"
)

func TestFarPastTheLimitOfEachArgument(t *testing.T) {
	c, tried := apptest.Start(t, "Work"), 0
	for _, one := range table() {
		for _, p := range one.params {
			if p.most == 0 {
				continue
			}
			given := map[string]any{}
			for _, other := range one.params {
				if other.required {
					given[other.name] = sample(other, "file")
				}
			}
			far := map[string]any{"string": strings.Repeat("a", 100_000), "integer": 1e15, "array": slices.Repeat([]string{"a"}, 10_000)}
			given[p.name], tried = far[p.kind], tried+1
			expectReply(t, c, one.name, string(encode(given)), fmt.Sprintf(`\"%s\" has to be`, p.name))
		}
	}
	if tried < 40 || len(c.Reached) > 0 {
		t.Errorf("%d arguments were tried, and %d calls reached the browser", tried, len(c.Reached))
	}
}

func TestFarPastTheLimitOfOpenRequests(t *testing.T) {
	c := apptest.Start(t, "Work")
	for i := range 100 {
		want := "20 requests are already waiting"
		if i < 20 {
			want = `"answer":"waiting"`
		}
		expectReply(t, c, "control_ask", fmt.Sprintf(`{"isolationName": "Work", "message": "Step %d", "timeoutMs": 0}`, i), want)
	}
	if open := c.Owner.Asks(); len(open) != 20 {
		t.Errorf("%d are shown", len(open))
	}
}
