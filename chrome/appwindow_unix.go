//go:build unix

package chrome

import (
	"context"
	"os/exec"
	"strconv"
	"time"
)

// Raise brings the window to the front, and reports whether it could. That takes X11 and xdotool.
func (w AppWindow) Raise() bool {
	pid, running := w.folder.pid()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return running && exec.CommandContext(ctx, "xdotool", "search", "--all", "--pid", strconv.Itoa(pid), "--name", "Cubby$", "windowactivate").Run() == nil
}
