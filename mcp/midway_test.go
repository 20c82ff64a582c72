package mcp

import (
	"strings"
	"testing"

	"cubby/internal/apptest"
)

func batchesIn(c *apptest.Cubby) (count int) {
	for len(c.Reached) > 0 {
		if (<-c.Reached).Method == "batch" {
			count++
		}
	}
	return count
}

func TestABatchThatWasHeldMidwayNeverBeginsAgain(t *testing.T) {
	const batch = `{"isolationName":"Work","steps":[{"tool":"click","arguments":{"selector":"#order"}},{"tool":"click","arguments":{"selector":"#pay"}}]}`
	hold := func(t *testing.T) *apptest.Cubby {
		c := startAsking(t)
		c.ReplyTo("batch", `"error":{"code":"needs_approval","message":"held"},"steps":[{},{"held":{"step":1,"from":1,"tabId":2,"print":"p","hosts":["example.test"]}}]`,
			`{"failedStep":2,"results":[{"note":"ordered"}]}`)
		for range 2 {
			if reply := expectReply(t, c, "control_batch", batch, "before step 2 have run"); !strings.Contains(reply, `"failedStep":2`) || !strings.Contains(reply, "ordered") {
				t.Fatal(reply)
			}
		}
		if sent := batchesIn(c); sent != 1 {
			t.Fatalf("it was sent %d times", sent)
		}
		return c
	}
	for name, endRequest := range map[string]func(*testing.T, *apptest.Cubby){
		"another action": func(t *testing.T, c *apptest.Cubby) {
			c.ReplyTo("click", onSite, `{"note":"clicked"}`)
			expectReply(t, c, "control_click", `{"isolationName":"Work","selector":"a"}`, "clicked")
		},
		"full access": func(t *testing.T, c *apptest.Cubby) { setMode(t, c, "full") },
		"a changed page": func(t *testing.T, c *apptest.Cubby) {
			c.ReplyTo("batch", `"error":{"code":"element_not_actionable","message":"changed"}`, "")
			allowOnce(t, c)
			expectReply(t, c, "control_batch", batch, "do not send them again")
			batchesIn(c)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := hold(t)
			endRequest(t, c)
			for range 2 {
				expectReply(t, c, "control_batch", batch, "send only the steps that are left")
			}
			if sent := batchesIn(c); sent != 0 {
				t.Errorf("it was sent %d more times", sent)
			}
		})
	}
	t.Run("but one that has come to its end can", func(t *testing.T) {
		c := hold(t)
		c.ReplyTo("batch", onSite, `{"results":[{"note":"ordered"},{"note":"paid"}]}`)
		allowOnce(t, c)
		expectReply(t, c, "control_batch", batch, "paid")
		expectReply(t, c, "control_batch", batch, "paid")
	})
}
