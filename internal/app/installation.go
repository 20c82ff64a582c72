package app

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"cubby/chrome"
	"cubby/internal/clients"
	"cubby/internal/home"
	"cubby/internal/platform/autostart"
	"cubby/internal/platform/disk"
)

// Installation is what Cubby puts outside its data folder. Using it needs no running Cubby.
type Installation struct {
	Autostart autostart.Entry
	// Relay is the entry that clients get.
	Relay   clients.Entry
	desktop *chrome.Desktop
	store   *chrome.Store
}

// InstallationOf returns the installation of this executable for a data folder.
func InstallationOf(dir home.Dir) (Installation, error) {
	executable, err := os.Executable()
	return Installation{
		Autostart: autostart.Entry{Executable: executable, Args: dir.Command("--background")},
		Relay:     clients.Entry{Command: executable, Args: dir.Command("stdio")},
		store:     chrome.NewStore(string(dir)),
		desktop:   &chrome.Desktop{Command: append([]string{executable}, dir.Command("launch")...)},
	}, err
}

// HasShortcut reports whether the instance's shortcut is on the desktop.
func (i Installation) HasShortcut(instance chrome.Instance) bool {
	_, exists, _ := i.desktop.Find(instance)
	return exists
}

// followExecutable points what is installed at this executable, which may have moved.
// It brings back nothing that the person has deleted.
func (i Installation) followExecutable(instances []chrome.Instance) {
	warn := func(what string, err error) {
		if err != nil {
			slog.Warn("not repaired", "what", what, "error", err)
		}
	}
	warn("login entry", i.Autostart.Repair())
	for _, instance := range instances {
		if i.HasShortcut(instance) {
			_, err := i.desktop.Write(instance)
			warn("shortcut", err)
		}
	}
	for _, client := range clients.All() {
		if entry, _ := client.Entry(); entry != nil && slices.Equal(entry.Args, i.Relay.Args) && filepath.IsAbs(entry.Command) && !disk.Exists(entry.Command) {
			_, err := client.Connect(i.Relay)
			warn(client.ID, err)
		}
	}
}

// Uninstall takes away all that it can, and returns what went wrong. The data folder stays.
func (i Installation) Uninstall() (failures []error) {
	failures = append(failures, i.Autostart.Set(false))
	instances, _ := i.store.List()
	for _, instance := range instances {
		failures = append(failures, i.desktop.Remove(instance))
	}
	for _, client := range clients.All() {
		entry, err := client.Entry()
		// An entry with other arguments belongs to another data folder.
		if entry != nil && (entry.Command == "" || slices.Equal(entry.Args, i.Relay.Args)) {
			_, err = client.Disconnect()
		}
		failures = append(failures, err)
	}
	return slices.DeleteFunc(failures, func(err error) bool { return err == nil })
}
