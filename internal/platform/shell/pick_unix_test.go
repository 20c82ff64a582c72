//go:build unix

package shell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPickTellsAChoiceFromACancelAndAFailure(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	for script, want := range map[string]string{
		`echo "/picked $*"`:                      "/picked --file-selection --modal --title=T --save --confirm-overwrite --filename=工作.zip --file-filter=*.zip",
		"exit 1":                                 "",
		"echo 'cannot open display' >&2; exit 1": "Type the full path instead.",
	} {
		if err := os.WriteFile(filepath.Join(dir, "zenity"), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
		got, err := Pick(t.Context(), Picker{Kind: FileToSave, Title: "T", Extension: "zip", Name: "工作.zip"})
		if err == nil && got != want || err != nil && (want == "" || !strings.HasSuffix(err.Error(), want)) {
			t.Errorf("%s: got %q, %v", script, got, err)
		}
	}
}
