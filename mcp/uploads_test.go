package mcp

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"cubby/internal/apptest"
)

func TestFarPastTheLimitOfAFolder(t *testing.T) {
	c, folder := apptest.Start(t, "Work"), t.TempDir()
	must(t, os.WriteFile(c.Home.Settings(), fmt.Appendf(nil, `{"allowedFolders": [%q]}`, folder), 0o600))
	for i := range 3 * maxFolderEntries {
		must(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i)), nil, 0o600))
	}
	expectReply(t, c, "control_upload", fmt.Sprintf(`{"isolationName": "Work", "selector": "input", "paths": [%q]}`, folder), "more than 2000 files and folders")
	if len(c.Reached) > 0 {
		t.Errorf("%+v reached the browser", <-c.Reached)
	}
}
