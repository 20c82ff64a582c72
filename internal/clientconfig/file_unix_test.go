//go:build unix

package clientconfig

import (
	"os"
	"testing"
)

// Symbolic links need a privilege on Windows.
func TestADanglingLinkIsRefused(t *testing.T) {
	client := withFiles(t)[0]
	must(t, os.Symlink("missing", client.File))
	expectRefusal(t, client, "a link to a file that is missing")
	if target, err := os.Readlink(client.File); target != "missing" {
		t.Errorf("the link leads to %q (%v)", target, err)
	}
}
