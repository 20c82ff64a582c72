package app_test

import (
	"path/filepath"
	"testing"

	"cubby/internal/app"
	"cubby/internal/apptest"
	"cubby/internal/clientconfig"
	"cubby/internal/home"
	"cubby/internal/install"
)

func TestAQuitRightAfterTheStartStillFollowsAMovedProgram(t *testing.T) {
	apptest.Isolate(t)
	dir := home.Dir(t.TempDir())
	installation, err := install.Of(dir)
	apptest.Must(t, err)
	cursor, err := clientconfig.Find("cursor")
	apptest.Must(t, err)
	before := cursor.RelayEntry(installation.Relay, "")
	before.Command = filepath.Join(t.TempDir(), "gone", filepath.Base(before.Command))
	_, err = cursor.Connect(before)
	apptest.Must(t, err)

	a, err := app.New(t.Context(), dir)
	apptest.Must(t, err)
	apptest.Must(t, a.Listening(1, 1))
	a.Release()

	entry, err := cursor.Entry()
	apptest.Must(t, err)
	if entry.Command != installation.Relay.Command {
		t.Errorf("the agent still starts %s", entry.Command)
	}
}
