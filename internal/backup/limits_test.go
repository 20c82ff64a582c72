package backup

import (
	"archive/zip"
	"fmt"
	"strings"
	"testing"

	"cubby/internal/fault"
)

func TestFarPastTheLimitsOfAList(t *testing.T) {
	empty := func(count int, pattern string, comment string) (items []item) {
		for i := range count {
			items = append(items, item{FileHeader: zip.FileHeader{Name: fmt.Sprintf(pattern, i), Comment: comment}})
		}
		return items
	}
	for cause, items := range map[string][]item{
		"too many folders": empty(5000, "profile/%d/"+strings.Repeat("a/", maxDepth-2)+"a", ""),
		"too many files":   empty(1000, "profile/%d", strings.Repeat("c", 60_000)),
	} {
		if files, err := unpack(t, t.TempDir(), backupWith(t, items...)); files != nil || !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}

func TestFarPastTheLimitsOfABackup(t *testing.T) {
	for _, found := range []contents{{bytes: 100 * maxBytes}, {paths: make([]string, 5*maxEntries)}, {folders: 5 * maxEntries}, {listBytes: 5 * maxListBytes}} {
		if err := found.checkSize(); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), "A backup can hold") {
			t.Errorf("got %v", err)
		}
	}
}
