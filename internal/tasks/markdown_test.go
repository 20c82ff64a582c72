package tasks

import (
	"html"
	"math/rand/v2"
	"strings"
	"testing"

	"cubby/internal/markdown"
)

func pastedHTML(source, value string) (string, error) {
	step, err := Fill(Step{Tool: "fill", Arguments: map[string]any{"mode": "markdown", "value": source}}, Values{"x": value})
	if err != nil {
		return "", err
	}
	pasted, err := markdown.ToHTML(step.text("value"))
	return strings.TrimSpace(pasted), err
}

func TestAValueStaysDataInMarkdown(t *testing.T) {
	for _, c := range [][3]string{
		{"{{x}}", "# **a**", "<h1><strong>a</strong></h1>"},
		{"Size: **{{x}}**", "3*4*5 [a](/b)", "<p>Size: <strong>3*4*5 [a](/b)</strong></p>"},
		{"- {{x}}\n- b", "1. a\r\n\r\n# c\n", "<ul>\n<li>1. a<br>\n<br>\n# c</li>\n<li>b</li>\n</ul>"},
		{"a**{{x}}**b", "", "<p>ab</p>"},
		{"# {{x}}", "a\nb #", "<h1>a b #</h1>"},
		{"[a]({{x}})", "https://example.com/a b)?c=1&copy;", `<p><a href="https://example.com/a%20b%29?c=1&amp;copy;">a</a></p>`},
		{"[{{x}}](/find?q={{x}})", "a&b] c", `<p><a href="/find?q=a%26b%5D%20c">a&amp;b] c</a></p>`},
		{"`{{x}}`", "a_*b", "<p><code>a_*b</code></p>"},
		{"```\n{{x}}\n```", "*a*\n`b`", "<pre><code>*a*\n`b`</code></pre>"},
		{"`{{x}}`", "a` *b*", ""},
		{"```\n{{x}}\n```", "```\n# a", ""},
	} {
		if got, err := pastedHTML(c[0], c[1]); got != c[2] || (err != nil) != (c[2] == "") {
			t.Errorf("%q with %q gives %q, %v; want %q", c[0], c[1], got, err, c[2])
		}
	}
}

func TestAnyLineStaysDataInMarkdown(t *testing.T) {
	const alphabet = "\\`*_[]()<>&~|#!-+=:.;1a "
	random := rand.New(rand.NewPCG(1, 2))
	for _, source := range []string{"{{x}}\n\nend", "a\n{{x}}", "- {{x}}", "# {{x}}", "> {{x}}", "|h|\n|-|\n|{{x}}|", "[{{x}}](/a)", "{{x}}[a](/b)", "共**{{x}}**元"} {
		plain, _ := pastedHTML(source, "WORD")
		for range 300 {
			letters := make([]byte, 1+random.IntN(6))
			for i := range letters {
				letters[i] = alphabet[random.IntN(len(alphabet))]
			}
			value := strings.TrimSpace(string(letters))
			if got, err := pastedHTML(source, value); value != "" && got != strings.Replace(plain, "WORD", html.EscapeString(value), 1) {
				t.Fatalf("%q with %q gives %q, %v", source, value, got, err)
			}
		}
	}
}
