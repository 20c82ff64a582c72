package install

import (
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"

	"cubby/internal/clientconfig"
	"cubby/internal/platform/disk"
	"cubby/internal/platform/proc"
	"cubby/internal/platform/shelllink"
)

// HasOtherCopy reports whether the login entry, an agent or a shortcut leads to a Cubby outside the installed one's folder.
func (i Installation) HasOtherCopy() bool {
	programs := []string{i.Autostart.StoredProgram()}
	for _, client := range clientconfig.All() {
		if entry, _ := client.Entry(); entry != nil && client.IsOwn(*entry, i.Relay) {
			programs = append(programs, entry.Command)
		}
	}
	instances, _ := i.store.List()
	for _, instance := range instances {
		if path, exists, _ := i.Desktop.Find(instance); exists {
			link, _ := shelllink.Read(path)
			programs = append(programs, link.Target)
		}
	}
	return slices.ContainsFunc(programs, func(program string) bool {
		return filepath.IsAbs(program) && !isSameFile(filepath.Dir(program), filepath.Dir(i.Relay.Command)) && cubbyVersion(program) != ""
	})
}

// FirstReleaseRuns reports whether version 0.1.0 runs, as the tray or as an agent's relay.
// That version knows no installed program: its relay starts it again, and it then takes back the shortcuts and entries.
func FirstReleaseRuns() bool {
	return slices.ContainsFunc(proc.ProgramsNamed("cubby.exe"), func(program string) bool { return cubbyVersion(program) == "0.1.0" })
}

// cubbyVersion reads a program's version resource. It gives "" for a program that is not Cubby.
func cubbyVersion(program string) string {
	size, err := windows.GetFileVersionInfoSize(program, nil)
	if err != nil || size == 0 {
		return ""
	}
	resource := make([]byte, size)
	if windows.GetFileVersionInfo(program, 0, size, unsafe.Pointer(&resource[0])) != nil {
		return ""
	}
	text := func(name string) string {
		var value *uint16
		var length uint32
		// Every release has its strings in US English and Unicode.
		if windows.VerQueryValue(unsafe.Pointer(&resource[0]), `\StringFileInfo\040904b0\`+name, unsafe.Pointer(&value), &length) != nil || length == 0 {
			return ""
		}
		return windows.UTF16PtrToString(value)
	}
	if text("ProductName") != "Cubby" {
		return ""
	}
	return text("ProductVersion")
}

// ClearData deletes Cubby's own files in the data folder. The profiles, settings and rules stay, and so do the files that agents saved there under 0.2.0.
func (i Installation) ClearData() (failures []error) {
	_ = os.RemoveAll(i.dir.Path("window")) // a window that is still open holds its files
	failures = append(failures, disk.Explain(disk.RemoveFolder(i.dir.Logs())))
	// A Cubby that was killed has left its endpoint.json, which holds the token too.
	for _, name := range []string{"token", "agents.json", "agents.lock", "wsl.json", "endpoint.json", "owner.json", "welcomed", "window-sessions.json"} {
		failures = append(failures, disk.Explain(disk.Remove(i.dir.Path(name))))
	}
	return failures
}
