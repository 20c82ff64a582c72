//go:build unix

package shell

import (
	"html"
	"log/slog"
	"os/exec"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/platform/proc"
)

func zenity(kind, text string, more ...string) error {
	return exec.Command("zenity", append([]string{kind, "--title=Cubby", "--no-markup", "--width=420", "--text=" + text}, more...)...).Run()
}

func show(kind, text string) {
	if _, err := exec.LookPath("zenity"); err != nil {
		Notify(text)
		return
	}
	_ = zenity(kind, text) // closing the window is a failure to zenity
}

// Inform shows a message and waits until it is closed.
func Inform(text string) { show("--info", text) }

// Alert shows a failure and waits until it is closed.
func Alert(text string) { show("--warning", text) }

// Confirm asks a question whose default answer is no.
func Confirm(question string) bool { return zenity("--question", question, "--default-cancel") == nil }

// Notify shows a desktop notification.
func Notify(text string) {
	if err := exec.Command("notify-send", "--", "Cubby", html.EscapeString(text)).Run(); err != nil {
		slog.Warn("notification not shown", "text", text, "error", err)
	}
}

// Open shows a folder or a page in the program that the person uses for it.
func Open(path string) error {
	if _, err := proc.Detached("xdg-open", path); err != nil {
		return cannotOpen(path, err)
	}
	return nil
}

// Edit opens a text file in an editor.
func Edit(path string) error { return Open(path) }

// Copy puts text on the clipboard.
func Copy(text string) error {
	for _, command := range [][]string{{"wl-copy"}, {"xclip", "-selection", "clipboard"}} {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Stdin = strings.NewReader(text)
		if cmd.Run() == nil {
			return nil
		}
	}
	return fault.New(fault.Internal, "The clipboard cannot be reached. Install wl-clipboard or xclip.")
}

// YieldForeground is needed on Windows alone.
func YieldForeground() {}

// ClaimForeground is needed on Windows alone.
func ClaimForeground() {}

// RefreshIcons is needed on Windows alone.
func RefreshIcons() {}

// RunShortcut does what a double click on a shortcut does.
func RunShortcut(path string) error {
	if err := exec.Command("gio", "launch", path).Run(); err != nil {
		return cannotOpen(path, err)
	}
	return nil
}
