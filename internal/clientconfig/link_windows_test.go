package clientconfig

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/internal/platform/disk"
)

func TestTraeStartsAProgramWhosePathHasASpace(t *testing.T) {
	if slices.Contains(flag.Args(), "trae") {
		fmt.Printf("%q\n", flag.Args()) // this is the program that the entry has started
		return
	}
	self, err := os.Executable()
	must(t, err)
	program, err := os.ReadFile(self)
	must(t, err)
	client, err := Find("trae")
	must(t, err)
	for folder, home := range map[string]string{"Ada Li (工作)": `D:\`, "R&D ^ 100% !OS! %OS%": `D:\R&D^%OS%`} {
		path := filepath.Join(t.TempDir(), folder, "cubby.exe")
		must(t, disk.Ensure(path, program, 0o755))
		entry := client.RelayEntry(Entry{Command: path, Args: []string{"-test.run=" + t.Name(), "--", "--home", home}}, "KEY")
		start := exec.Command(entry.Command, entry.Args...)
		start.Env = os.Environ()
		variables, _ := entry.Env.(map[string]string)
		for name, value := range variables {
			start.Env = append(start.Env, name+"="+value)
		}
		output, err := start.CombinedOutput()
		want := fmt.Sprintf("%q", []string{"--home", home, "--client", "trae", "--key", "KEY"})
		if strings.Contains(entry.Command, " ") || !strings.Contains(string(output), want) {
			t.Errorf("%v printed %q (%v)", entry, output, err)
		}
	}
}
