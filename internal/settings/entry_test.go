package settings

import (
	"strings"
	"testing"
)

func TestABrowserWhoseProxyMayBeUnreadDoesNotStart(t *testing.T) {
	const lastGood = `{"instances": {"Shop": {"proxy": "h:1"}, "Mail": {"flags": ["--lang=en"]}}}`
	for _, c := range []struct {
		text, name string
		starts     bool
	}{
		{`{"instances": {"Work": {"proxy": "h"}}}`, "Work", false},
		{`{"instances": {"work": {"porxy": "h:1"}}}`, "Work", false},
		{`{"instances": {“工作”：{"proxy": "h:1"}}}`, "工作", false},
		{"{\"instances\": {\"\xb9\xa4\xd7\xf7\": {\"proxy\": \"h:1\"}}}", "工作", false},
		{`{"instances": {"Mail": {"flags": ["--lang=en"] "proxy": "h:1"}}}`, "Mail", false},
		{`{"instances": {"Homework": {"proxy": "h"}}}`, "Work", true},
		{`{"instances": {"Shop": {"proxy": "h"}}}`, "Shop", true},
		{lastGood + "}", "Mail", true},
		{template() + "}", "Work", true},
	} {
		source := Open(saved(t, lastGood))
		source.Current()
		save(t, source.path, c.text)
		if _, err := source.LoadFor(c.name); (err == nil) != c.starts || err != nil && !strings.Contains(err.Error(), "line 1") {
			t.Errorf("%s in %s gave %v", c.name, c.text, err)
		}
	}
	if _, err := Open(t.TempDir()).LoadFor("Work"); err == nil {
		t.Error("it starts with a file that was never read")
	}
}
