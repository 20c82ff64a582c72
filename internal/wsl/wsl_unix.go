//go:build !windows

package wsl

import (
	"context"
	"os"
	"os/exec"
)

// IsPresent reports whether CUBBY_WSL names a stand-in for wsl.exe.
func IsPresent() bool { return os.Getenv("CUBBY_WSL") != "" }

func command(ctx context.Context, args []string) *exec.Cmd {
	return exec.CommandContext(ctx, os.Getenv("CUBBY_WSL"), args...)
}
