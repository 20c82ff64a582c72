package chrome

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"cubby/internal/platform/disk"
)

// OwnSettings is an instance's copy of its entry in the settings file. The file goes by names, which
// pass from one browser to another. The copy lies in the instance's folder, and so follows its ID.
type OwnSettings struct {
	Entry string `json:"entry"`
	// Pending is set while the settings file has yet to get the entry: after a removal, and after an import.
	Pending bool `json:"pending,omitempty"`
	// FormerNames are those under which the entry has stood.
	FormerNames []string `json:"formerNames,omitempty"`
}

// HadName reports whether the entry has stood under this name.
func (o OwnSettings) HadName(name string) bool {
	return slices.ContainsFunc(o.FormerNames, func(former string) bool { return sameName(former, name) })
}

// OwnSettingsPath is the file of the instance's OwnSettings. It is apart from the record, so that damage to that loses no proxy.
func (i Instance) OwnSettingsPath() string { return filepath.Join(i.dir, "own-settings.json") }

// OwnSettings reads the copy. An instance that never had settings has none.
func (i Instance) OwnSettings() (own OwnSettings, found bool, err error) {
	if err = disk.ReadJSON(i.OwnSettingsPath(), &own); errors.Is(err, fs.ErrNotExist) {
		return OwnSettings{}, false, nil
	}
	return own, err == nil, err
}

// SaveOwnSettings writes the copy.
func (i Instance) SaveOwnSettings(own OwnSettings) error {
	return disk.Explain(disk.WriteJSON(i.OwnSettingsPath(), own))
}

// Instance stands for the removed instance where it lies. Only its name and its folder are set.
func (r Removed) Instance() Instance { return Instance{Name: r.Name, dir: r.instanceDir()} }

// entryOwner says whose entry stood under a name last. It lies outside the instance's folder, which the person may delete.
type entryOwner struct {
	ID    string `json:"id"`
	Entry string `json:"entry"`
}

func (s *Store) entryOwnerPath(name string) string {
	return filepath.Join(s.root, "names", IDOf(name)+".json")
}

// NoteEntry remembers that the entry under the instance's name is its own.
func (s *Store) NoteEntry(instance Instance, entry string) error {
	return disk.Explain(disk.WriteJSON(s.entryOwnerPath(instance.Name), entryOwner{instance.ID(), entry}))
}

// EntryOfDeleted returns the entry that an instance had under this name, if that instance has since been deleted.
func (s *Store) EntryOfDeleted(name string) (entry string, found bool) {
	var last entryOwner
	if disk.ReadJSON(s.entryOwnerPath(name), &last) != nil || s.Has(last.ID) {
		return "", false
	}
	return last.Entry, !slices.ContainsFunc(s.Removed(), func(removed Removed) bool { return removed.id == last.ID })
}
