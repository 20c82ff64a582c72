//go:build linux

package e2e

import (
	"bytes"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func xdotool(display string, args ...string) string {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+display, "LC_ALL=C.UTF-8")
	output, _ := cmd.Output()
	return strings.TrimSpace(string(output))
}

// capture runs ImageMagick's import on a window, or on "root". It returns nothing if the window has gone.
func capture(screen, window string, args ...string) []byte {
	output, _ := exec.Command("env", slices.Concat([]string{"DISPLAY=" + screen, "import", "-silent", "-window", window}, args)...).Output()
	return output
}

// pictureOf returns a window with its frame, or nil if the window has gone.
func pictureOf(screen, window string) image.Image {
	picture, _, _ := image.Decode(bytes.NewReader(capture(screen, window, "-frame", "png24:-")))
	return picture
}

// photograph saves a window, or "root", where CUBBY_PICTURES names a folder.
func photograph(t testing.TB, screen, name, window string) {
	if folder := os.Getenv("CUBBY_PICTURES"); folder != "" {
		var last []byte
		comesTrue(func() bool { // a window that never rests is saved as it is
			before := last
			last = capture(screen, window, "-frame", "rgb:-")
			return before != nil && bytes.Equal(before, last)
		})
		capture(screen, window, "-frame", filepath.Join(folder, t.Name()+"-"+name+".png"))
	}
}
