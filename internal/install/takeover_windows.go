package install

import (
	"bytes"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"

	"cubby/internal/clients"
	"cubby/internal/fault"
	"cubby/internal/platform/disk"
	"cubby/internal/platform/proc"
	"cubby/internal/platform/shelllink"
)

// buildMark is how Go's build information starts in every version of cubby.exe.
const buildMark = "path\tcubby\nmod\tcubby\t"

// OtherCopies finds the executables, outside the installed one's folder, that have served this data folder.
func (i Installation) OtherCopies() (copies []string) {
	programs := []string{i.Autostart.StoredProgram()}
	if endpoint, running := i.dir.Endpoint(); running {
		programs = append(programs, proc.ProgramOf(endpoint.PID))
	}
	for _, client := range clients.All() {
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
	for _, program := range programs {
		isThis := func(other string) bool { return isSameFile(other, program) }
		if !filepath.IsAbs(program) || isSameFile(filepath.Dir(program), filepath.Dir(i.Relay.Command)) || slices.ContainsFunc(copies, isThis) {
			continue
		}
		if content, _ := disk.Read(program); bytes.Contains(content, []byte(buildMark)) {
			copies = append(copies, program)
		}
	}
	return copies
}

// Supersede makes another copy lead to the installed program, by giving it this version.
// The relays of version 0.1.0 start their own executable whenever Cubby is down, and that would take everything back.
func (i Installation) Supersede(other string) error {
	if err := replaceProgram(other, i.Relay.Command); err != nil {
		return fault.New(fault.Storage, "The earlier Cubby in %[1]s could not be replaced (%[2]v). Restart your agents and delete that folder, or it may start again.", filepath.Dir(other), err)
	}
	return nil
}

// replaceProgram moves the old file aside, since one that runs can be renamed but not overwritten.
func replaceProgram(path, source string) error {
	content, err := disk.Read(source)
	if err != nil {
		return err
	}
	fresh, aside := path+".new", path+"."+rand.Text()[:8]+".old"
	if err := disk.Write(fresh, content, 0o755); err != nil {
		return err
	}
	defer func() { _ = os.Remove(fresh) }()
	if err := disk.Rename(path, aside); err != nil {
		return err
	}
	if err := disk.Rename(fresh, path); err != nil {
		_ = disk.Rename(aside, path)
		return err
	}
	_ = os.Remove(aside) // it stays while a relay runs it
	return nil
}

// RunsProgram reports whether a process is the installation's executable.
func (i Installation) RunsProgram(pid int) bool {
	return isSameFile(proc.ProgramOf(pid), i.Relay.Command)
}

// ClearData deletes what the data folder holds besides the profiles and the settings and rules that go with them.
func (i Installation) ClearData() (failures []error) {
	_ = os.RemoveAll(i.dir.Path("window")) // a window that is still open holds its files
	for _, name := range []string{"logs", "screenshots", "texts"} {
		failures = append(failures, disk.Explain(disk.RemoveFolder(i.dir.Path(name))))
	}
	// A Cubby that was killed has left its endpoint.json, which holds the token too.
	for _, name := range []string{"token", "endpoint.json", "owner.json", "welcomed", "window-sessions.json"} {
		failures = append(failures, disk.Explain(disk.Remove(i.dir.Path(name))))
	}
	return failures
}
