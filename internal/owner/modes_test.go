package owner_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/backup"
	"cubby/internal/fault"
	"cubby/internal/owner"
)

// expectModes requires the modes of all browsers, in memory and on disk.
func (p person) expectModes(want string) {
	p.Helper()
	live, _ := p.do("state", "{}").(owner.Summary)
	for _, summary := range []owner.Summary{live, owner.StoredSummary(p.Home)} {
		var lines []string
		for _, browser := range summary.Browsers {
			lines = append(lines, fmt.Sprint(browser.Name, " ", browser.Mode, " ", browser.SiteModes))
		}
		if got := strings.ReplaceAll(strings.Join(lines, "; "), " map[]", ""); got != want {
			p.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestModesFollowTheirBrowser(t *testing.T) {
	p := start(t, "Work")
	p.do("mode", `{"name": "Work", "mode": "browse"}`, "mode", `{"name": "Work", "mode": "ask", "sites": ["https://Bank.test/pay"]}`)
	p.do("rename", `{"name": "Work", "text": "Job"}`, "create", work)
	p.expectModes("Job browse map[bank.test:ask]; Work full")
	p.do("close", `{"name": "Job"}`, "remove", `{"name": "Job"}`, "restore", `{"name": "Job"}`)
	p.expect("Job: browse only, modes by site, closed; Work: connected")

	file := filepath.Join(t.TempDir(), "job.zip")
	_, err := p.Owner.Backup(t.Context(), owner.Transfer{Name: "Job", File: file})
	apptest.Must(t, err)
	_, err = p.Owner.Import(t.Context(), owner.Transfer{Name: "Copy", File: file})
	apptest.Must(t, err)
	p.expectModes("Copy browse map[bank.test:ask]; Job browse map[bank.test:ask]; Work full")
	zip, err := backup.Open(file)
	apptest.Must(t, err)
	defer zip.Close()
	if !zip.Manifest.ReadOnly {
		t.Error("a version without modes would import it fully open")
	}
}

func TestAMistakeChangesNoMode(t *testing.T) {
	p := start(t, "Bank", "Work")
	p.do("modes", `{"names": ["Bank", "Work"], "mode": "ask"}`)
	sites := func(from int) string {
		var hosts []string
		for i := range 300 {
			hosts = append(hosts, fmt.Sprintf(`"s%d.test"`, from+i))
		}
		return `{"name": "Bank", "mode": "browse", "sites": [` + strings.Join(hosts, ",") + `]}`
	}
	for _, argument := range []string{work, `{"name": "Work", "mode": "open"}`, `{"name": "Work", "mode": "full", "sites": [""]}`, `{"name": "Work", "sites": ["a.test"]}`} {
		p.refused("mode", argument, fault.InvalidArgument)
	}
	p.refused("modes", `{"names": ["Work", "Nobody"], "mode": "full"}`, fault.UnknownInstance)
	p.do("read-only", `{"name": "Work", "on": false}`)
	p.expectModes("Bank ask; Work ask")
	p.do("mode", sites(0))
	p.refused("mode", sites(300), fault.InvalidArgument)
}

func TestThePersonIsToldWhereAModeDoesNotHold(t *testing.T) {
	p := start(t, "Work")
	p.do("sites", `{"name": "Work", "hosts": ["pay.bank.test"]}`)
	for argument, want := range map[string]int{`["bank.test"]`: 0, `["shop.test"]`: 1} {
		if got, _ := p.do("mode", `{"name": "Work", "mode": "ask", "sites": `+argument+`}`).(owner.Outcome); len(got.Notes) != want {
			t.Errorf("%s: %q", argument, got.Notes)
		}
	}
	got, err := p.Owner.SetReadOnly(t.Context(), owner.Switch{Name: "Work", On: true})
	p.expectNotes(got, err, "of their own: bank.test, shop.test")
}
