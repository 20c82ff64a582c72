package allowlist

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/internal/fault"
)

func TestFarPastTheLimitOfOwnFiles(t *testing.T) {
	c, downloads := newChecker(t, "{}"), t.TempDir()
	first, last := write(t, filepath.Join(downloads, "first"), ""), write(t, filepath.Join(downloads, "last"), "")
	c.Own = &OwnFiles{}
	add := func(path string) {
		if err := c.Own.Add("work", path); err != nil {
			t.Fatal(err)
		}
	}
	add(first)
	add(last)
	c.Own.byBrowser["work"] = append(c.Own.byBrowser["work"], slices.Repeat(c.Own.byBrowser["work"][1:], 10*maxOwnFiles)...)
	add(last)
	_, refusal := c.Upload("work", first)
	if _, err := c.Upload("work", last); err != nil || len(c.Own.byBrowser["work"]) != maxOwnFiles {
		t.Errorf("%d files are kept, and the last gave %v", len(c.Own.byBrowser["work"]), err)
	}
	if !fault.Is(refusal, fault.Forbidden) || !strings.Contains(refusal.Error(), "which this is not") {
		t.Errorf("the first gave %v", refusal)
	}
}
