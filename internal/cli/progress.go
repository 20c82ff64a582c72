package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/mattn/go-runewidth"
)

// progressLine redraws one line on a terminal, and elsewhere writes one for each tenth.
type progressLine struct {
	isTerminal bool
	width      int
	tenth      int64
}

func newProgressLine() *progressLine {
	info, err := os.Stderr.Stat()
	return &progressLine{isTerminal: err == nil && info.Mode()&os.ModeCharDevice != 0, tenth: -1}
}

func (l *progressLine) show(done, total int64, text string) {
	percent := 100 * done / max(total, 1)
	if l.isTerminal {
		l.width = runewidth.StringWidth(text)
		fmt.Fprint(os.Stderr, "\r", text)
	} else if percent/10 > l.tenth {
		l.tenth = percent / 10
		fmt.Fprintln(os.Stderr, text)
	}
}

func (l *progressLine) clear() {
	if l.width > 0 {
		fmt.Fprint(os.Stderr, "\r", strings.Repeat(" ", l.width), "\r")
	}
}
