// Package install looks after what Cubby puts outside its data folder: the login entry, shortcuts and agents' entries.
package install

import (
	"errors"
	"log/slog"
	"path/filepath"
	"slices"

	"cubby/chrome"
	"cubby/internal/auth"
	"cubby/internal/clientconfig"
	"cubby/internal/home"
	"cubby/internal/platform/autostart"
	"cubby/internal/platform/disk"
)

// Installation is that of one executable and one data folder. Using it needs no running Cubby.
type Installation struct {
	Autostart autostart.Entry
	// Relay is the entry that clients get.
	Relay   clientconfig.Entry
	Roster  *auth.Roster
	Desktop *chrome.Desktop
	store   *chrome.Store
	dir     home.Dir
	wsl     *wslRecords
}

// Of returns a data folder's installation: that of the installed program, or else of this executable.
func Of(dir home.Dir) (Installation, error) {
	executable, err := dir.Program()
	return Installation{
		dir:       dir,
		wsl:       newWSLRecords(dir),
		Roster:    auth.OpenRoster(dir, nil),
		Autostart: autostart.Entry{Executable: executable, Args: dir.Command("--background")},
		Relay:     clientconfig.Entry{Command: executable, Args: dir.Command("stdio")},
		store:     chrome.NewStore(string(dir)),
		Desktop:   &chrome.Desktop{Command: append([]string{executable}, dir.Command("launch")...)},
	}, err
}

// HasShortcut reports whether the instance's shortcut is on the desktop.
func (i Installation) HasShortcut(instance chrome.Instance) bool {
	_, exists, _ := i.Desktop.Find(instance)
	return exists
}

// FollowExecutable points the login entry and the agents' entries at the executable, which may have moved.
// It gives each of its own entries a key. It brings back nothing that the person has deleted.
func (i Installation) FollowExecutable() {
	warn := func(what string, err error) {
		if err != nil {
			slog.Warn("not repaired", "what", what, "error", err)
		}
	}
	warn("record of the installation", i.keepRecord())
	isInstalled := i.dir.Installed() != ""
	warn("login entry", i.Autostart.Repair())
	for _, client := range clientconfig.All() {
		warn(client.ID, client.LeaveFormerFile(i.Relay, !i.Roster.IsDisconnected(client.ID)))
		entry, _ := client.Entry()
		if entry != nil && client.IsOwn(*entry, i.Relay) || client.File == "" && len(i.Relay.Args) == 1 {
			warn(client.ID, client.RefreshSkill()) // another data folder's Cubby leaves it alone
		}
		if entry == nil || !client.IsOwn(*entry, i.Relay) {
			continue
		}
		// An unpacked copy leaves the entry of another alone, as long as that exists.
		hasMoved := filepath.IsAbs(entry.Command) && entry.Command != i.Relay.Command && (isInstalled || !disk.Exists(entry.Command))
		// Another copy may be of an older version, which would refuse the arguments of this one.
		if hasMoved || entry.Command == i.Relay.Command {
			warn(client.ID, i.upgradeEntry(client, *entry))
		}
	}
}

// upgradeEntry gives an entry this executable, the client's ID and its key. That of a disconnected client stays useless.
func (i Installation) upgradeEntry(client clientconfig.Client, old clientconfig.Entry) error {
	key, err := i.Roster.Upgrade(client.ID, old.Key())
	wanted := client.RelayEntry(i.Relay, key)
	if key == "" && err == nil || old.Is(wanted) {
		return err
	} else if err != nil {
		wanted = client.RelayEntry(i.Relay, old.Key()) // a moved program is followed all the same
	}
	_, unwritten := client.Connect(wanted)
	if old.ClientID() == "" { // version 0.1.0 wrote it, and had no skill
		return errors.Join(err, unwritten, client.InstallSkill())
	}
	return errors.Join(err, unwritten)
}

// keepRecord puts an installed program in charge again after its data folder was deleted or replaced.
func (i Installation) keepRecord() error {
	if i.dir.Installed() != "" || i.dir.IsUninstalled() || !i.dir.IsDefault() || !disk.Exists(filepath.Join(filepath.Dir(i.Relay.Command), "uninstall-cubby.exe")) {
		return nil
	}
	return i.dir.MarkInstalled(i.Relay.Command)
}

// Uninstall takes away all that it can, and returns what went wrong. The data folder stays.
func (i Installation) Uninstall() (failures []error) {
	failures = append(failures, i.Autostart.Set(false))
	instances, _ := i.store.List()
	for _, instance := range instances {
		failures = append(failures, i.Desktop.Remove(instance))
	}
	failures = append(failures, i.leaveWSL()...)
	for _, client := range clientconfig.All() {
		failures = append(failures, client.LeaveFormerFile(i.Relay, false))
		entry, err := client.Entry()
		// An entry with other arguments belongs to another data folder.
		if entry != nil && entry.Command != "" && !client.IsOwn(*entry, i.Relay) {
			continue
		}
		if entry != nil {
			_, err = client.Disconnect()
		}
		failures = append(failures, err, client.RemoveSkill(clientconfig.All()...))
	}
	return slices.DeleteFunc(failures, func(err error) bool { return err == nil })
}
