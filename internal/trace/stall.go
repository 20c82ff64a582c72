package trace

import (
	"strings"

	"cubby/internal/home"
	"cubby/internal/platform/disk"
)

func stallPath(dir home.Dir) string { return dir.Path("logs", "relay-stall.log") }

// SaveStall keeps a relay's trace of a call that Cubby did not answer. A relay is another process, so it needs a file.
func SaveStall(dir home.Dir, lines []string) error {
	return disk.Ensure(stallPath(dir), []byte(strings.Join(lines, "\n")), disk.Private)
}

// LastStall returns the lines that SaveStall was given last.
func LastStall(dir home.Dir) []string {
	data, _ := disk.Read(stallPath(dir))
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
}
