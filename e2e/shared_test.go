//go:build linux

package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var (
	// shared is the Cubby and browser of the tests that only need a page.
	shared        *cubby
	sharedBrowser reply
	// sharedUser is the test that has the shared browser now.
	sharedUser string
)

const sharedName = "共用"

func sharedCubby(t *testing.T) *cubby {
	t.Helper()
	user, _, _ := strings.Cut(t.Name(), "/")
	if shared == nil {
		c := prepareCubby(t, withDevTools)
		atExit = append(atExit, c.destroy)
		// Compiling the PDF engine takes seconds, so the run's processes share the result.
		engine := filepath.Join(runFolder, "pdf-engine")
		must(t, errors.Join(os.MkdirAll(engine, 0o700), os.MkdirAll(c.home, 0o700), os.Symlink(engine, filepath.Join(c.home, "pdf-engine"))))
		_, sharedBrowser = c.start().agent("sse").open(sharedName, "about:blank")
		shared = c
	} else if user != sharedUser {
		devToolsOf(t, sharedBrowser).keepOneBlankTab()
	}
	shared.t, sharedUser = t, user
	return shared
}

// openPage shows html in the shared browser's active tab.
func openPage(t *testing.T, html string) (agent, *site) {
	t.Helper()
	a, s := sharedCubby(t).agent("sse").in(sharedName), newSite(t)
	a.visit(s.page(html))
	return a, s
}
