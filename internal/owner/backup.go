package owner

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cubby/chrome"
	"cubby/internal/backup"
	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/platform/disk"
	"cubby/internal/policy"
)

// Backup writes a closed browser to a zip, with its settings and rules and without any secret of Cubby's.
func (o *Owner) Backup(ctx context.Context, t Transfer) (Outcome, error) {
	return o.runTransfer(ctx, t, func(ctx context.Context, how backup.Copying) (Outcome, error) {
		return o.on(t.Name, func(s *browsers.Supervisor) (notes []lang.Message, err error) {
			err = s.BackUp(ctx, func(instance chrome.Instance, checkClosed func() error) error {
				if err := o.checkBackupFile(t); err != nil {
					return err
				}
				manifest := o.manifestOf(s, instance)
				// Without its checks, the imported browser would be less guarded.
				if manifest.AccountChecks, err = s.Checks(); err != nil {
					return err
				}
				manifest.Tasks, notes = o.exportTasks()
				leftOut, err := backup.Write(ctx, t.File, instance.ProfileDir(), manifest, how, checkClosed)
				notes = slices.Insert(backupNotes(t.File, manifest, leftOut), 1, notes...)
				return err
			})
			return notes, err
		})
	})
}

// checkBackupFile refuses a place where the zip would destroy something, or be deleted by Cubby.
func (o *Owner) checkBackupFile(t Transfer) error {
	folder, err := disk.RealPath(filepath.Dir(t.File))
	if err != nil {
		return fault.New(fault.InvalidArgument, "There is no folder %s. Choose one that exists.", filepath.Dir(t.File))
	}
	if home, err := disk.RealPath(string(o.c.Home)); err == nil {
		if relative, err := filepath.Rel(home, folder); err == nil && filepath.IsLocal(relative) {
			return fault.New(fault.InvalidArgument, "%s is inside Cubby's data folder, and would be lost with it. Choose a folder outside.", t.File)
		}
	}
	info, err := os.Lstat(t.File)
	switch {
	case err != nil: // it is free, or the write says why not
	case !info.Mode().IsRegular():
		return fault.New(fault.InvalidArgument, "%s is a folder, a link or a device. Give the name of a zip file.", t.File)
	case !t.Replace && !isBackupOf(t.File, t.Name):
		return fault.New(fault.InvalidArgument, "%s exists, and is not a backup of this browser. Choose another name, or add --replace.", t.File)
	}
	return nil
}

func isBackupOf(file, name string) bool {
	earlier, err := backup.Open(file)
	if err != nil {
		return false
	}
	defer earlier.Close()
	return chrome.IDOf(earlier.Manifest.Name) == chrome.IDOf(name)
}

func (o *Owner) manifestOf(s *browsers.Supervisor, instance chrome.Instance) backup.Manifest {
	own, rules, id := o.settingsOf(instance.Name), o.c.Rules.Current(), instance.ID()
	manifest := backup.Manifest{
		Name: instance.Name, Note: instance.Note, Groups: instance.Groups, Color: instance.Color, DefaultURL: instance.DefaultURL,
		SourceProfile: instance.SourceProfile, BrowserKind: instance.Browser.Kind,
		Proxy: own.Proxy, FlagNames: flagNames(own.Flags), StaySignedIn: s.StaysSignedIn(instance),
		Paused: rules.Paused[id], Modes: rules.Modes[id], ReadOnly: rules.Modes[id].Strictest() != policy.Full, Sites: rules.Sites[id],
	}
	for _, client := range ruledClients() {
		if !rules.Allows(client.ID, id) {
			manifest.KeptFrom = append(manifest.KeptFrom, client.ID)
		}
	}
	return manifest
}

func flagNames(flags []string) (names []string) {
	for _, flag := range flags {
		name, _, _ := strings.Cut(flag, "=")
		name, _, _ = strings.Cut(name, " ")
		names = append(names, name)
	}
	return names
}

func backupNotes(file string, manifest backup.Manifest, leftOut []string) []lang.Message {
	notes := []lang.Message{
		lang.NewMessage("The backup is in %s. It holds the browser's logins and history, so keep it private.", file),
		loginsNote(),
	}
	notes = append(notes, missingPasswordNotes(manifest.Proxy)...)
	if len(manifest.FlagNames) > 0 {
		notes = append(notes, lang.NewMessage("Browser flags are not part of a backup. After an import, add these in the settings again: %s", strings.Join(manifest.FlagNames, " ")))
	}
	if len(leftOut) > 0 {
		notes = append(notes, lang.NewMessage("Links, and files with names that Windows does not allow, were left out: %d, such as %q.", len(leftOut), leftOut[0]))
	}
	return notes
}

func loginsNote() lang.Message {
	return lang.NewMessage("Logins may not open on another computer or under another user account, because the browser encrypts them for the one where they were made. Sign in again where a site asks.")
}
