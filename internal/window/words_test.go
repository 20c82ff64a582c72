package window

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func places(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\d\}`).FindAllString(text, -1))))
}

func TestEveryWordIsTranslated(t *testing.T) {
	translations, err := wordsIn("zh-CN")
	if err != nil {
		t.Fatal(err)
	}
	used := map[string]bool{}
	call := regexp.MustCompile(`\bt\(\s*("(?:[^"\\]|\\.)*"|.*)`)
	_ = fs.WalkDir(assets, ".", func(path string, _ fs.DirEntry, _ error) error {
		if source, _ := assets.ReadFile(path); strings.HasSuffix(path, ".js") {
			for _, match := range call.FindAllStringSubmatch(string(source), -1) {
				english, err := strconv.Unquote(match[1])
				if err != nil {
					t.Errorf("%s: t takes a text in double quotes, so that this test can find it: %s", path, match[0])
				}
				used[english] = true
			}
		}
		return nil
	})
	for english := range used {
		chinese := translations[english]
		needsHan := regexp.MustCompile(`[a-zA-Z]`).MatchString(english)
		if needsHan != regexp.MustCompile(`\p{Han}`).MatchString(chinese) || !slices.Equal(places(english), places(chinese)) ||
			strings.Contains(english, "|") != strings.Contains(chinese, "|") {
			t.Errorf("missing, or with other places or forms: %q", english)
		}
	}
	for english := range translations {
		if !used[english] {
			t.Errorf("no longer used: %q", english)
		}
	}
}

func TestEveryToolHasPlainWords(t *testing.T) {
	deeds, _ := assets.ReadFile("assets/deeds.js")
	tools, _ := filepath.Glob("../../mcp/testdata/snapshots/*.json")
	if len(tools) == 0 {
		t.Fatal("the tools' snapshots have moved")
	}
	for _, tool := range tools {
		if name := strings.TrimSuffix(filepath.Base(tool), ".json"); !strings.Contains(string(deeds), " "+name+": ") {
			t.Errorf("deeds.js does not say what %s does", name)
		}
	}
}
