package manual

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryPageIsRenderedAndEveryLinkLeadsSomewhere(t *testing.T) {
	dir := t.TempDir()
	first, err := Write(dir, "zh-CN")
	if err != nil || first != filepath.Join(dir, "zh-CN", "README.html") {
		t.Fatal(first, err)
	}
	english, _ := filepath.Glob(filepath.Join(dir, "*.html"))
	chinese, _ := filepath.Glob(filepath.Join(dir, "zh-CN", "*.html"))
	if len(english) < 10 || len(english) != len(chinese) {
		t.Fatalf("%d pages in English, and %d in Chinese", len(english), len(chinese))
	}
	literal := regexp.MustCompile(`(?s)<pre>.*?</pre>|<code>.*?</code>|<style>.*?</style>|<!--.*?-->`)
	markdown := regexp.MustCompile("(?m).*(\\*|`|\\]\\(|---|&lt;[a-z!/]|(^|<p>) *(#|\\||- |&gt; |\\d+\\. )).*")
	link := regexp.MustCompile(`(?:href|src)="([^"#:]*)(?:#([^"]*))?"`)
	for _, path := range append(english, chinese...) {
		page, _ := os.ReadFile(path)
		for _, left := range markdown.FindAll(literal.ReplaceAll(page, []byte("x")), -1) {
			t.Errorf("%s has Markdown that is not rendered: %s", path, left)
		}
		for _, match := range link.FindAllStringSubmatch(string(page), -1) {
			match[2], _ = url.PathUnescape(match[2])
			target, err := page, error(nil)
			if match[1] != "" {
				target, err = os.ReadFile(filepath.Join(filepath.Dir(path), match[1]))
			}
			if err != nil || match[2] != "" && !strings.Contains(string(target), `id="`+match[2]+`"`) {
				t.Errorf("%s: %s leads nowhere", path, match[0])
			}
		}
	}
}
