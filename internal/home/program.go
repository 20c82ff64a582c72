package home

import (
	"os"

	"cubby/internal/platform/disk"
)

// installRecord is what installing and uninstalling leave in the data folder, for every copy of Cubby to see.
type installRecord struct {
	Program     string `json:"program,omitempty"`
	Uninstalled bool   `json:"uninstalled,omitempty"`
}

func (d Dir) installRecordPath() string { return d.Path("installed.json") }

func (d Dir) installRecord() (record installRecord) {
	_ = disk.ReadJSON(d.installRecordPath(), &record) // without one, each copy stands for itself
	return record
}

// Installed returns the program that the installer has put in charge of this folder, or "" if there is none.
func (d Dir) Installed() string {
	if program := d.installRecord().Program; program != "" && disk.Exists(program) {
		return program
	}
	return ""
}

// Program returns the executable that shortcuts, entries and relays start: the installed one, or else this one.
func (d Dir) Program() (string, error) {
	if program := d.Installed(); program != "" {
		return program, nil
	}
	return os.Executable()
}

// MarkInstalled puts a program in charge of this folder.
func (d Dir) MarkInstalled(program string) error {
	if err := disk.MakePrivateDir(string(d)); err != nil {
		return disk.Explain(err)
	}
	return disk.Explain(disk.WriteJSON(d.installRecordPath(), installRecord{Program: program}))
}

// MarkUninstalled keeps relays from starting Cubby. It makes no data folder where there is none.
func (d Dir) MarkUninstalled() error {
	if !disk.Exists(string(d)) {
		return nil
	}
	return disk.Explain(disk.WriteJSON(d.installRecordPath(), installRecord{Uninstalled: true}))
}

// IsUninstalled reports whether the person has uninstalled Cubby, and not used it since.
func (d Dir) IsUninstalled() bool { return d.installRecord().Uninstalled }

// MarkInUse undoes MarkUninstalled, for a person who has started Cubby again.
func (d Dir) MarkInUse() error {
	if !d.IsUninstalled() {
		return nil
	}
	return disk.Explain(disk.Retry(func() error { return os.Remove(d.installRecordPath()) }))
}
