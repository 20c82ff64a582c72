package cmdline

import (
	"slices"
	"testing"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

func FuzzWindowsArgumentsSurviveExplorer(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, one, other string) {
		if !isArgument(one) || !isArgument(other) {
			return
		}
		expanded, _ := registry.ExpandString(Windows(one, other))
		if got, _ := windows.DecomposeCommandLine("cubby.exe " + expanded); !slices.Equal(got[1:], []string{one, other}) {
			t.Errorf("%q and %q arrive as %q", one, other, got[1:])
		}
	})
}
