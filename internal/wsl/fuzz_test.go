package wsl

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzAPathNamesTheSameFile(f *testing.F) {
	for _, rest := range []string{"", "mnt/c", "mnt/c/a/../../d", `mnt/c/a\..\b:c`, "mnt/C/a", "home/订单 1%20?#.csv", "/mnt//c/.", "mnt/cd", "C:/a"} {
		f.Add(rest)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		// Windows itself cannot tell these from the characters that they stand for.
		if !utf8.ValidString(rest) || strings.ContainsFunc(rest, func(r rune) bool { return strings.ContainsRune(forbidden, r-forbiddenOffset) }) {
			return
		}
		linux, paths := "/"+rest, Paths{Drives: "/mnt/", Share: `\\wsl.localhost\U`}
		windows := paths.ToWindows(linux)
		if back := paths.ToLinux(windows); path.Clean(back) != path.Clean(linux) {
			t.Errorf("%q became %q, and then %q", linux, windows, back)
		}
		if strings.ContainsAny(windows[2:], `/:*?"<>|`) || slices.Contains(strings.Split(windows, `\`), "..") {
			t.Errorf("%q became %q, which Windows reads as another path", linux, windows)
		}
		if driveRoot().MatchString(rest) {
			return // as an address, that is a path of Windows already
		}
		address := paths.URLToWindows((&url.URL{Scheme: "file", Path: linux}).String())
		got, err := url.Parse(address)
		if err != nil || strings.TrimLeft(got.Host+got.Path, "/") != strings.TrimLeft(strings.ReplaceAll(windows, `\`, "/"), "/") {
			t.Errorf("%q became %q, but its address %q, %v", linux, windows, address, err)
		}
	})
}
