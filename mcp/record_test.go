package mcp

import (
	"fmt"
	"path/filepath"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/events"
)

func TestARefusedUploadIsRecordedWithItsBrowser(t *testing.T) {
	c, ended := apptest.Start(t, "Work"), make(chan events.CallEnded, 10)
	defer c.Owner.Follow(func(event events.Event) {
		if call, isCall := event.(events.CallEnded); isCall {
			ended <- call
		}
	})()
	expectReply(t, c, "control_upload", fmt.Sprintf(`{"isolationName": "Work", "selector": "input", "paths": [%q]}`, filepath.Join(t.TempDir(), "a.txt")), "forbidden")
	if entry := (<-ended).Entry; entry.Instance != "Work" || len(entry.BrowserIDs) != 1 || entry.Outcome != "forbidden" {
		t.Errorf("got %+v", entry)
	}
}
