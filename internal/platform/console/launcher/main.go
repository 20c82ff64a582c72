// Launcher is shipped as cubby.com, which a Windows terminal prefers to cubby.exe.
// A terminal does not wait for a windowed program or get its exit code; it does for this one.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
)

func main() {
	self, _ := os.Executable()
	cubby := exec.Command(filepath.Join(filepath.Dir(self), "cubby.exe"), os.Args[1:]...)
	if slices.Contains(os.Args[1:], "--background") && cubby.Start() == nil {
		return
	}
	cubby.Stdin, cubby.Stdout, cubby.Stderr = os.Stdin, os.Stdout, os.Stderr
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // cubby.exe gets Ctrl+C too, and decides
	if err := cubby.Run(); cubby.ProcessState == nil {
		fmt.Fprintf(os.Stderr, "cubby: %v. Keep cubby.com and cubby.exe in one folder.\n", err)
		os.Exit(1)
	}
	os.Exit(cubby.ProcessState.ExitCode())
}
