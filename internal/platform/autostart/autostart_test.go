package autostart

import (
	"strings"
	"testing"
)

func TestTheEntryTellsTheTruth(t *testing.T) {
	isolate(t)
	entry := Entry{Executable: "/old/cubby", Args: []string{"--home", `工作 & 100%`, "--background"}}
	moved := Entry{Executable: "/new place/cubby", Args: entry.Args}
	otherFolder := Entry{Executable: "/other/cubby", Args: []string{"--background"}}
	step := func(what string, err error, on bool, executable string) {
		t.Helper()
		if err != nil || entry.IsOn() != on || !strings.Contains(storedForTest(), executable) {
			t.Fatalf("%s: %v, on is %v, the entry is %q", what, err, entry.IsOn(), storedForTest())
		}
	}
	step("a repair without an entry", moved.Repair(), false, "")
	step("on", entry.Set(true), true, "/old/")
	step("another data folder's repair", otherFolder.Repair(), true, "/old/")
	step("another data folder's off", otherFolder.Set(false), true, "/old/")
	step("disabled by the system", disableAsTheSystemDoes(), false, "/old/")
	step("a repair while disabled", moved.Repair(), false, "/new place/")
	step("on again", moved.Set(true), true, "/new place/")
	step("off", moved.Set(false), false, "")
	if storedForTest() != "" {
		t.Error("off left the entry")
	}
}
