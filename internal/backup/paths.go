package backup

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"cubby/internal/fault"
)

const (
	maxNameBytes = 255
	maxDepth     = 64
)

var deviceName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)
})

func leadsOutside(path string) bool {
	hasDrive := len(path) > 1 && path[1] == ':'
	return hasDrive || strings.HasPrefix(path, "/") || slices.Contains(strings.Split(path, "/"), "..")
}

// checkPath refuses a path that is anything but a plain file's on any system. The rules are Windows's, which are the strictest.
func checkPath(path string) *fault.Error {
	if leadsOutside(path) {
		return fault.Note("The path %.200q leads outside its folder.", path)
	}
	if strings.Count(path, "/") > maxDepth {
		return fault.Note("The path %.200q is too long.", path)
	}
	for name := range strings.SplitSeq(path, "/") {
		switch {
		case len(name) > maxNameBytes:
			return fault.Note("The path %.200q is too long.", path)
		case deviceName().MatchString(name):
			return fault.Note("The path %.200q names a Windows device.", path)
		case strings.Contains(name, ":"):
			return fault.Note("The path %.200q names a drive or a hidden stream.", path)
		// Windows drops a last dot or space, so such a name could stand for another.
		case name == "" || strings.TrimRight(name, ". ") != name || strings.ContainsAny(name, `<>"\|?*`) ||
			strings.ContainsFunc(name, unicode.IsControl) || !utf8.ValidString(name):
			return fault.Note("The path %.200q is not a legal file name.", path)
		}
	}
	return nil
}

// plainPath undoes what other packers do to a name: backslashes, a leading "./", and a local code page.
func plainPath(name string) string {
	if !utf8.ValidString(name) {
		var escaped strings.Builder
		for i := 0; i < len(name); i++ {
			switch {
			case name[i] < utf8.RuneSelf:
				escaped.WriteByte(name[i])
			// In Chinese and Japanese code pages, a character's second byte can look like a backslash or a bar.
			case i+1 < len(name) && name[i+1] >= '@':
				fmt.Fprintf(&escaped, "%%%X", name[i:i+2])
				i++
			default:
				fmt.Fprintf(&escaped, "%%%X", name[i])
			}
		}
		name = escaped.String()
	}
	return strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
}
