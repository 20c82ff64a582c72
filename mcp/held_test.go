package mcp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cubby/internal/apptest"
	"cubby/internal/asks"
	"cubby/internal/events"
	"cubby/internal/owner"
)

// copier is a Cubby whose person has a Chrome profile, and whose held calls reply at once.
type copier struct {
	*apptest.Cubby
	t       *testing.T
	notices chan events.Notice
}

func newCopier(t *testing.T) copier {
	c := copier{apptest.Start(t), t, make(chan events.Notice, 100)}
	c.Gate.HoldTime = 0
	profile := filepath.Join(os.Getenv("CUBBY_SOURCE_DATA"), "Default")
	must(t, os.Mkdir(profile, 0o700))
	must(t, os.WriteFile(filepath.Join(profile, "Preferences"), []byte("{}"), 0o600))
	must(t, os.WriteFile(filepath.Join(profile, "..", "Local State"), []byte(`{"profile": {"info_cache": {"Default": {"name": "Ada"}}}}`), 0o600))
	t.Cleanup(c.Owner.Follow(func(event events.Event) {
		if notice, ok := event.(events.Notice); ok {
			c.notices <- notice
		}
	}))
	return c
}

func (c copier) create(name, want string) string {
	c.t.Helper()
	return expectReply(c.t, c.Cubby, "local_create", fmt.Sprintf(`{"isolationName": %q, "defaultUrl": "about:blank", "sourceProfileName": "Default"}`, name), want)
}

// answer takes the next notification, and answers its request.
func (c copier) answer(isAllowed bool, comment string) {
	c.t.Helper()
	_, err := c.Owner.Answer(c.t.Context(), asks.Reply{ID: (<-c.notices).Ask, IsDone: isAllowed, Comment: comment})
	must(c.t, err)
}

// expect requires so many browsers on the disk, and so many requests before the person.
func (c copier) expect(browsers, requests int) {
	c.t.Helper()
	if made, _ := os.ReadDir(c.Home.Path("instances")); len(made) != browsers || len(c.Owner.Asks()) != requests {
		c.t.Fatalf("the disk has %v, and the person sees %+v", made, c.Owner.Asks())
	}
}

func TestACopyOfAProfileIsHeldForThePersonEachTime(t *testing.T) {
	c := newCopier(t)
	c.create("Copy", "needs_approval")
	c.create("Copy", "needs_approval")
	c.expect(0, 1)
	if shown := c.Owner.Asks()[0]; len(c.notices) != 1 || !strings.Contains(shown.Message, `profile "Ada"`) || !strings.Contains(shown.Message, `"Copy"`) {
		t.Fatalf("%d notifications of %+v", len(c.notices), shown)
	}

	t.Log("an approval does nothing by itself, and nothing for another call")
	c.answer(true, "")
	c.create("Second", "needs_approval")
	c.expect(0, 1)
	c.answer(false, "Not that one")
	if reply := c.create("Second", `"declined"`); !strings.Contains(reply, "Not that one") {
		t.Error(reply)
	}
	c.create("Copy", `"created":true`)
	c.create("Copy", `"created":false`)
	c.expect(1, 0)

	t.Log("it is used up")
	_, err := c.Owner.Rename(t.Context(), owner.Text{Name: "Copy", Text: "Kept"})
	must(t, err)
	c.create("Copy", "needs_approval")
	c.expect(1, 1)
}

func TestOneApprovalMakesOneCopyForAllWaitingCalls(t *testing.T) {
	c, replies := newCopier(t), make(chan string)
	c.Gate.HoldTime = time.Minute
	const calls = 4
	posted := make(chan struct{}, 100)
	defer c.Owner.Follow(func(event events.Event) {
		if _, ok := event.(events.AsksChanged); ok {
			posted <- struct{}{}
		}
	})()
	for range calls {
		go func() { replies <- c.create("Copy", `"created"`) }()
	}
	for range calls + 1 { // the first call also checks the list against the rules
		<-posted
	}
	c.answer(true, "")
	all := ""
	for range calls {
		all += <-replies
	}
	if c.expect(1, 0); strings.Count(all, `"created":true`) != 1 || len(c.notices) > 0 {
		t.Errorf("%d more notifications, and %s", len(c.notices), all)
	}
}

func TestARuleAgainstACopyOutranksAnApproval(t *testing.T) {
	c := newCopier(t)
	c.create("Copy", "needs_approval")
	c.answer(true, "")
	allow(t, c.Cubby)
	c.create("Copy", "forbidden")
	expectReply(t, c.Cubby, "local_profiles", "", `"profiles":[]`)
	c.expect(0, 0)

	t.Log("lifting the rule does not release the old approval")
	_, err := c.Owner.Allow(t.Context(), owner.Allowance{Client: "other", All: true})
	must(t, err)
	c.create("Copy", "needs_approval")
	c.answer(true, "")
	must(t, os.WriteFile(c.Home.Settings(), []byte(`{"agentsMayCopyProfiles": false}`), 0o600))
	c.create("Copy", "forbidden")
	c.create("Second", "forbidden")
	c.expect(0, 0)
	_, err = c.Owner.Create(t.Context(), owner.Creation{Name: "Own", Profile: "Default"})
	must(t, err)
}
