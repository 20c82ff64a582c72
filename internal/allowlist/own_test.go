package allowlist

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/settings"
)

func TestOnlyAnUnchangedOwnFileIsUploaded(t *testing.T) {
	dir, downloads := home.Dir(t.TempDir()), t.TempDir()
	c := Checker{dir, settings.Open(dir.Settings()), &OwnFiles{}}
	synctest.Test(t, func(t *testing.T) {
		own := func(name string) string {
			path := write(t, filepath.Join(downloads, name), "own")
			if err := c.Own.Add("work", path); err != nil {
				t.Fatal(err)
			}
			return path
		}
		swapped := own("swapped")
		was, _ := os.Stat(swapped)
		twin := write(t, filepath.Join(downloads, "twin"), "bad")
		if os.Chtimes(twin, was.ModTime(), was.ModTime()) != nil || os.Rename(twin, swapped) != nil {
			t.Fatal("not swapped")
		}
		late := write(t, filepath.Join(downloads, "late"), "own")
		time.AfterFunc(reportWait/2, func() { _ = c.Own.Add("work", late) })
		for _, path := range []string{late, own("kept")} {
			if _, err := c.Upload("work", path); err != nil {
				t.Error(err)
			}
		}
		for path, browser := range map[string]string{
			own("theirs"): "bank", swapped: "work", write(t, own("edited"), "edited"): "work", write(t, filepath.Join(downloads, "person's"), ""): "work",
		} {
			if _, err := c.Upload(browser, path); !fault.Is(err, fault.Forbidden) {
				t.Errorf("%s in %s gave %v", path, browser, err)
			}
		}
	})
}
