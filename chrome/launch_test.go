package chrome

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/internal/platform/disk"
)

func TestEdgeGetsItsFlagsInOneList(t *testing.T) {
	launch := Launch{Browser: Browser{Kind: customKind, Path: filepath.Join("opt", "microsoft-edge")}, Flags: []string{"--disable-features=Mine", "--enable-features=On"}}
	flags := launch.commandLine("--disable-features=Last")
	line := strings.Join(flags, " ")
	if strings.Count(line, "--disable-features") != 1 || !slices.Contains(flags, "--disable-features=msImplicitSignin,msEdgeStartupBoost,Mine,Last") ||
		!slices.Contains(flags, "--disable-sync") || !slices.Contains(flags, "--edge-skip-compat-layer-relaunch") || !slices.Contains(flags, "--enable-features=On,CDPScreenshotNewSurface") {
		t.Errorf("Edge got %s", line)
	}
	if launch.Browser = (Browser{Kind: "chrome"}); strings.Contains(strings.Join(launch.commandLine(), " "), "-sync") {
		t.Error("Chrome got Edge's flags")
	}
}

func TestOnlyTheHiddenRunsSizeIsForgotten(t *testing.T) {
	for bounds, isKept := range map[string]bool{
		`"left":10,"top":10,"right":790,"bottom":590`:                  false,
		`"left":300,"top":0,"right":1080,"bottom":580`:                 false,
		`"left":10,"top":10,"right":790,"bottom":590,"maximized":true`: true,
		`"left":10,"top":10,"right":791,"bottom":590`:                  true,
	} {
		instance := Instance{dir: filepath.Join(t.TempDir(), "second")}
		must(t, os.Mkdir(filepath.Join(instance.dir, "..", "first"), 0o700))
		path := instance.inProfile("Preferences")
		must(t, disk.Ensure(path, []byte(`{"browser":{"other":1,"window_placement":{`+bounds+`}}}`), 0o600))
		flags := instance.placeWindow()
		after, _ := os.ReadFile(path)
		if (flags == nil) != isKept || strings.Contains(string(after), "left") != isKept || !strings.Contains(string(after), `"other":1`) {
			t.Errorf("%s gave %q and %s", bounds, flags, after)
		}
	}
}
