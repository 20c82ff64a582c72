//go:build linux

package e2e

import (
	"bytes"
	"fmt"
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

// clickAsPerson clicks once with the real mouse, on a point of the screen that shows page.
// Chrome drops clicks until a new document has been drawn, but lets moves through. So the wheel,
// which it drops too, is turned upwards until the page has felt it.
//
// Quick turns of the wheel at one point are one gesture. If the first comes before the compositor
// knows of the page's listener, Chrome drops all the others too. So each try begins with a turn elsewhere.
func (d devTools) clickAsPerson(screen string, page target, x, y any) {
	d.t.Helper()
	move, turn := []string{"mousemove", fmt.Sprint(x), fmt.Sprint(y)}, []string{"click", "--delay", "0", "4"}
	d.evaluate(page, "void (onwheel = () => { onwheel = null })")
	eventually(d.t, "the page takes input", func() bool {
		xdotool(screen, slices.Concat(move, []string{"mousemove_relative", "20", "0"}, turn, move, turn)...)
		return d.evaluate(page, "onwheel === null") == true
	})
	xdotool(screen, "click", "1")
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
