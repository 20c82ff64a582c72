//go:build unix

package home

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

// Windows refuses to move a folder whose lock file is open.
func TestAClaimEndsWhenItsFolderIsMovedOrReplaced(t *testing.T) {
	for _, replaced := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			dir := Dir(filepath.Join(t.TempDir(), "data"))
			ended, release := claim(t, dir, 1)
			endsWithin := func(limit time.Duration) bool {
				select {
				case <-ended:
					return true
				case <-time.After(limit):
					return false
				}
			}
			if endsWithin(time.Minute + time.Millisecond) {
				t.Fatal("the claim ended by itself")
			}
			if err := os.Rename(string(dir), string(dir)+" moved"); err != nil {
				t.Fatal(err)
			}
			if replaced {
				claim(t, dir, 2)
			}
			if !endsWithin(2 * claimCheckInterval) {
				t.Fatal("the claim goes on")
			}
			release()
			if endpoint, ok := dir.Endpoint(); ok != replaced || ok && endpoint.Port != 2 {
				t.Errorf("the endpoint is %v, %v", endpoint, ok)
			}
		})
	}
}
