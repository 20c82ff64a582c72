package mcp

import (
	"os"
	"path/filepath"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/auth"
	"cubby/internal/gate"
	"cubby/internal/presence"
)

func TestAFileNameStaysANameInTheDownloadFolder(t *testing.T) {
	c := apptest.Start(t, "Work")
	browser, err := c.Owner.Browser("Work")
	must(t, err)
	// The person has chosen another folder in the browser's settings.
	folder := filepath.Join(t.TempDir(), "Mine")
	must(t, os.WriteFile(filepath.Join(browser.ProfileDir, "Default", "Preferences"), encode(map[string]any{"download": map[string]string{"default_directory": folder}}), 0o600))
	_, pass, err := c.Gate.Admit(t.Context(), gate.Call{Caller: presence.Caller{Principal: auth.Principal{Kind: auth.Agent}}, Effect: reads, Browsers: []string{"Work"}, Trace: c.Gate.Trace.Begin("save")})
	must(t, err)
	defer func() { _ = pass.End(nil) }()
	for _, one := range [][2]string{
		{"orders", "orders.csv"}, {"orders.csv", "orders (1).csv"}, {"Q3.CSV", "Q3.CSV"}, {"run.bat", "run.bat.csv"},
		{"NUL", "_NUL.csv"}, {"com1.x.csv", "_com1.x.csv"}, {"C:a", "C_a.csv"}, {"a.txt:stream", "a.txt_stream.csv"},
		{"..", "_.._.csv"}, {"a?\n*", "a___.csv"}, {"a\u202Eexe", "a_exe.csv"},
	} {
		path, err := (&call{pass: pass, args: arguments{"fileName": one[0]}}).save("table", []byte(one[0]), ".csv")
		must(t, err)
		if content, _ := os.ReadFile(filepath.Join(folder, one[1])); string(content) != one[0] {
			t.Errorf("%q went to %s, and not to %s", one[0], path, one[1])
		}
	}
}

func TestAFileNameThatCannotBeUsedStopsTheCall(t *testing.T) {
	c := apptest.Start(t, "Work")
	for _, name := range []string{"../a", `..\\a`, `C:\\a.csv`} {
		expectReply(t, c, "control_extract", `{"isolationName": "Work", "output": "csv", "fileName": "`+name+`"}`, "without a folder")
	}
	expectReply(t, c, "control_page", `{"isolationName": "Work", "fileName": "a"}`, "needs output")
	if len(c.Reached) > 0 {
		t.Error("a call reached the browser")
	}
}
