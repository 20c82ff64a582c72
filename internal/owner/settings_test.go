package owner_test

import (
	"os"
	"strings"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/fault"
	"cubby/internal/owner"
)

func TestSettingsAreSavedAndFollowARename(t *testing.T) {
	p := start(t, "Work", "Bank")
	outcome, _ := p.do("stay-signed-in", `{"name": "work", "on": true}`).(owner.Outcome)
	if len(outcome.Notes) != 1 || !p.Owner.StaysSignedIn("Work") || p.Owner.StaysSignedIn("Bank") {
		t.Errorf("%+v", outcome)
	}
	p.do("save-settings", `{"changes": [{"key": "yieldToPerson", "value": false}, {"instance": "Work", "key": "proxy", "value": "h:1"}]}`)
	p.refused("save-settings", `{"changes": [{"key": "port", "value": 4711}, {"instance": "Nobody", "key": "proxy", "value": "h:1"}]}`, fault.UnknownInstance)
	p.refused("save-settings", `{"changes": [{"key": "port", "value": 4711}, {"key": "language", "value": "fr"}]}`, fault.InvalidArgument)
	p.do("rename", `{"name": "Work", "text": "Mail"}`)

	apptest.Must(t, os.WriteFile(p.Home.Settings(), []byte("{"), 0o600))
	read, _ := p.do("settings", "{}").(owner.Settings)
	if values := read.Values; values.YieldToPerson || values.Port == 4711 || values.Instances["Mail"].Proxy != "http://h:1" ||
		len(values.Instances) != 2 || !strings.Contains(read.Mistake, "line 1") || !p.Owner.StaysSignedIn("Mail") {
		t.Errorf("%+v", read)
	}
}
