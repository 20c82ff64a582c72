package wsl

import (
	"context"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// IsPresent reports whether this user has a distribution. It asks the registry, since without WSL, wsl.exe is a stub that offers to install it.
func IsPresent() bool {
	key, err := registry.OpenKey(registry.CURRENT_USER, `Software\Microsoft\Windows\CurrentVersion\Lxss`, registry.READ)
	if err != nil {
		return false
	}
	defer func() { _ = key.Close() }()
	ids, _ := key.ReadSubKeyNames(0)
	for _, id := range ids {
		if _, err := windows.GUIDFromString(id); err == nil {
			return true
		}
	}
	return false
}

func command(ctx context.Context, args []string) *exec.Cmd {
	system, _ := windows.GetSystemDirectory()
	cmd := exec.CommandContext(ctx, filepath.Join(system, "wsl.exe"), args...)
	cmd.Dir = system // wsl.exe complains of a working folder that it cannot translate
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	return cmd
}
