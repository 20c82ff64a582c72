//go:build unix

package chrome

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// standIn starts a process that has a browser's command line, lock and open files. It ends with the test.
func standIn(t *testing.T, instance Instance) {
	cookies, err := os.Open(filepath.Join(instance.ProfileDir(), "Default", "Cookies"))
	must(t, err)
	browser := exec.Command("sh", "-c", "echo; read line", "--user-data-dir="+instance.ProfileDir())
	browser.ExtraFiles = []*os.File{cookies}
	input, _ := browser.StdinPipe()
	output, _ := browser.StdoutPipe()
	must(t, browser.Start())
	t.Cleanup(func() {
		_ = input.Close()
		_ = browser.Wait()
	})
	_, err = output.Read(make([]byte, 1))
	must(t, err)
	must(t, cookies.Close())
	must(t, os.Symlink(fmt.Sprint("host-", browser.Process.Pid), filepath.Join(instance.ProfileDir(), "SingletonLock")))
}

func TestAnOpenBrowserBelongsToTheMovedFolderAndNotToACopy(t *testing.T) {
	store := NewStore(filepath.Join(t.TempDir(), "data"))
	original := createUsed(t, store, "Work", 2)
	standIn(t, original)
	must(t, exec.Command("cp", "-a", store.root, store.root+" copy").Run())
	other := NewStore(store.root + " copy")
	equal(t, "the copy runs", find(t, other, "Work").Running(), false)
	expectDetached(t, reconciled(t, other, "Work"), original)
	equal(t, "the original runs", original.Running(), true)

	must(t, os.Symlink(store.root, store.root+" link"))
	linked := reconciled(t, NewStore(store.root+" link"), "Work")
	equal(t, "through a link it runs", linked.Running(), true)
	equal(t, "through a link its extension is", linked.Extension, ExtensionInstalled)

	before := read(t, original.ProfileDir(), "Default/Secure Preferences")
	must(t, os.Rename(store.root, store.root+" moved"))
	moved := reconciled(t, NewStore(store.root+" moved"), "Work")
	equal(t, "the moved one runs", moved.Running(), true)
	equal(t, "it waits for its browser to close", moved.Relocated, true)
	equal(t, "the open profile", read(t, moved.ProfileDir(), "Default/Secure Preferences"), before)
}

func TestARemovalWaitsForTheBrowsersLastWrite(t *testing.T) {
	store := NewStore(t.TempDir())
	instance := create(t, store, "Work")
	closing := exec.Command("sh", "-c", `echo; sleep 0.2; mkdir -p "$1/late"; :`, "--user-data-dir="+instance.ProfileDir(), instance.ProfileDir())
	output, _ := closing.StdoutPipe()
	must(t, closing.Start())
	_, err := output.Read(make([]byte, 1))
	must(t, err)
	_, err = store.Retire(instance)
	must(t, err)
	must(t, closing.Wait())
	equal(t, "a part of the folder came back", store.Has(instance.ID()), false)
}
