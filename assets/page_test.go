package assets

import (
	"strings"
	"testing"
)

func TestEveryFieldOfAPageStaysText(t *testing.T) {
	const text, escaped = "<b>工作{{.}}", "&lt;b&gt;工作{{.}}"
	page := string(Page{Language: `"x`, Title: text, Intro: text, Steps: []Step{{text, text}}, Table: [][]string{{text}, {text}}}.HTML())
	for _, want := range []string{`lang="&#34;x"`, "<title>@</title>", "<h1>@</h1>", "<p>@</p>", "<li>@<code>@</code>", "<th>@</th>", "<td>@</td>"} {
		if want = strings.ReplaceAll(want, "@", escaped); !strings.Contains(page, want) {
			t.Errorf("%s is not in %s", want, page)
		}
	}
}
