//go:build unix

package autostart

import (
	"os"
	"testing"
)

var storedForTest = stored

func isolate(t *testing.T) { t.Setenv("XDG_CONFIG_HOME", t.TempDir()) }

func disableAsTheSystemDoes() error {
	return os.WriteFile(entryPath(), []byte(stored()+"Hidden=true\n"), 0o644)
}
