package mcp

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"cubby/internal/allowlist"
	"cubby/internal/apptest"
	"cubby/internal/owner"
)

func TestARefusedCallLearnsNothingAboutFiles(t *testing.T) {
	c, folder := apptest.Start(t, "Bank", "Paused", "Work"), t.TempDir()
	must(t, os.WriteFile(c.Home.Settings(), fmt.Appendf(nil, `{"allowedFolders": [%q]}`, folder), 0o600))
	allow(t, c, "Paused", "Work")
	_, err := c.Owner.Pause(t.Context(), owner.Named{Name: "Paused"})
	must(t, err)
	present, download := filepath.Join(folder, "present.txt"), filepath.Join(t.TempDir(), "statement.pdf")
	must(t, os.WriteFile(present, nil, 0o600))
	must(t, os.WriteFile(download, nil, 0o600))
	bank, _ := c.Owner.Browser("Bank")
	must(t, c.Gate.Allowed.Own.Add(bank.ID, download))

	calls := func(path string) map[string]string {
		upload := fmt.Sprintf(`"selector": "input", "paths": [%q]`, path)
		return map[string]string{
			"control_upload": upload, "control_batch": `"steps": [{"tool": "upload", "arguments": {` + upload + `}}]`,
			"control_navigate": fmt.Sprintf(`"url": %q`, allowlist.FileURL(path)),
		}
	}
	absent := filepath.Join(folder, "absent.txt")
	for browser, code := range map[string]string{"Bank": "unknown_instance", "Paused": `"paused"`} {
		refusal := expectReply(t, c, "control_tabs", fmt.Sprintf(`{"isolationName": %q}`, browser), code)
		for _, path := range []string{present, absent, download, download + ".old"} {
			for tool, arguments := range calls(path) {
				expectReply(t, c, tool, fmt.Sprintf(`{"isolationName": %q, %s}`, browser, arguments), refusal)
			}
		}
	}
	for len(c.Reached) > 0 {
		<-c.Reached
	}
	for path, want := range map[string]string{absent: "does not exist", download: "outside the folders"} {
		for tool, arguments := range calls(path) {
			expectReply(t, c, tool, `{"isolationName": "Work", `+arguments+`}`, want)
		}
	}
	if len(c.Reached) > 0 {
		t.Errorf("%+v reached the browser", <-c.Reached)
	}
}
