package owner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/fault"
	"cubby/internal/owner"
)

// expectRules requires the restrictions, in memory and on disk.
func (p person) expectRules(want string) {
	p.Helper()
	live, _ := p.do("state", "{}").(owner.Summary)
	for _, summary := range []owner.Summary{live, owner.StoredSummary(p.Home)} {
		var rules []string
		for _, browser := range summary.Browsers {
			if browser.Sites != nil {
				rules = append(rules, browser.Name+": "+browser.Sites.String())
			}
		}
		for _, access := range summary.Access {
			if !access.All {
				rules = append(rules, fmt.Sprint(access.Client, access.Names))
			}
		}
		if got := strings.Join(rules, "; "); got != want {
			p.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestRulesStayWithTheirBrowser(t *testing.T) {
	p := start(t, "Bank", "Work")
	p.expectRules("")
	p.do("allow", `{"client": "codex", "names": ["work"]}`, "allow", `{"client": "other"}`, "sites", `{"name": "Work", "hosts": ["https://Example.com/a", "b.test"]}`)
	p.do("rename", `{"name": "Work", "text": "Job"}`, "create", work)
	p.expectRules("Job: example.com, b.test; codex[Job]; other[]")

	const job = `{"name": "Job"}`
	p.do("close", job, "remove", job, "create", job)
	p.expectRules("codex[]; other[]")
	p.do("rename", `{"name": "Job", "text": "New"}`, "restore", job)
	p.expectRules("Job: example.com, b.test; codex[Job]; other[]")

	t.Log("a browser that takes the ID of one that was deleted by hand has none of its rules")
	restored, _ := p.Owner.Browser("Job")
	apptest.Must(t, os.RemoveAll(filepath.Dir(restored.ProfileDir)))
	p.do("rename", `{"name": "Work", "text": "Second"}`)
	if created, _ := p.do("create", work).(owner.Outcome); created.ID != restored.ID {
		t.Fatalf("the IDs are %s and %s", created.ID, restored.ID)
	}
	p.expectRules("codex[]; other[]")

	p.do("sites", `{"name": "Work", "hosts": ["a.test"]}`, "sites", `{"name": "Work", "all": true}`, "allow", `{"client": "codex", "all": true}`)
	p.expectRules("other[]")
}

func TestABadRuleChangesNothing(t *testing.T) {
	p := start(t, "Work")
	p.do("allow", `{"client": "codex"}`, "sites", `{"name": "Work", "hosts": ["a.test"]}`)
	p.refused("allow", `{"client": "kodex", "all": true}`, fault.InvalidArgument)
	p.refused("allow", `{"client": "codex", "all": true, "names": ["Work"]}`, fault.InvalidArgument)
	p.refused("allow", `{"client": "codex", "names": ["Work", "Nothing"]}`, fault.UnknownInstance)
	p.refused("sites", work, fault.InvalidArgument)
	p.refused("sites", `{"name": "Work", "all": true, "hosts": ["b.test"]}`, fault.InvalidArgument)
	p.refused("sites", `{"name": "Work", "hosts": ["b.test", "c d"]}`, fault.InvalidArgument)
	p.expectRules("Work: a.test; codex[]; other[]")
}

func TestARuleWarnsOfAnEntryWithoutTheKey(t *testing.T) {
	p := start(t)
	warning := func() string { return p.do("allow", `{"client": "codex"}`).(owner.Access).Warning }
	apptest.Must(t, os.WriteFile(filepath.Join(os.Getenv("CODEX_HOME"), "config.toml"), []byte("[mcp_servers.cubby]\ncommand = 'cubby'\nargs = ['stdio']\n"), 0o600))
	before := warning()
	p.do("agent", `{"name": "codex", "on": true}`)
	if !strings.Contains(before, "cubby connect codex") || warning() != "" {
		t.Errorf("%q, and then %q", before, warning())
	}
}
