package tasks

import (
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"
)

func addValues(f *testing.F, more ...string) {
	random := rand.New(rand.NewPCG(23, 3))
	for range 40 {
		f.Add(randomText(random, slices.Concat(awkward, more)))
	}
}

func FuzzAValueStaysInItsPartOfAnAddress(f *testing.F) {
	addValues(f, "shop", "b.test")
	f.Fuzz(func(t *testing.T, value string) {
		value = strings.ToValidUTF8(value, "")
		if filled, err := Fill(stepWith("url", "https://{{x}}@a.test/o/{{x}}/edit?q={{x}}&z=1#{{x}}"), Values{"x": value}); err == nil {
			got, err := url.Parse(filled.text("url"))
			if err != nil || got.Host != "a.test" || got.User.Username() != value || got.Path != "/o/"+value+"/edit" || strings.Count(got.EscapedPath(), "/") != 3 ||
				len(got.Query()) != 2 || got.Query().Get("q") != value || got.Fragment != value || slices.Contains([]string{"", ".", ".."}, value) {
				t.Errorf("%q gives %q, %v", value, filled.text("url"), err)
			}
		} else if strings.Trim(value, ".") != "" {
			t.Errorf("%q is refused: %v", value, err)
		}
		if filled, err := Fill(stepWith("url", "https://{{x}}.a.test/"), Values{"x": value}); err == nil {
			if got, err := url.Parse(filled.text("url")); err != nil || got.Host != strings.TrimSpace(value)+".a.test" || strings.Count(got.Host, ".") != 2 {
				t.Errorf("%q gives %q, %v", value, filled.text("url"), err)
			}
		}
	})
}

func FuzzAValueAddsNoPartToASelector(f *testing.F) {
	addValues(f)
	f.Fuzz(func(t *testing.T, value string) {
		value = strings.ToValidUTF8(value, "")
		filled, err := Fill(stepWith("selector", `row={{x}} >> [name="{{x}}"] >>> #a{{x}} >> text=Edit`), Values{"x": value})
		if err != nil {
			if strings.TrimSpace(value) != "" {
				t.Errorf("%q is refused: %v", value, err)
			}
			return
		}
		parts := splitSelector(filled.text("selector"))
		if len(parts) != 4 || parts[0].words != strings.TrimSpace(value) || strings.Count(parts[1].source, `"`) != 2 ||
			strings.ContainsAny(parts[2].source, `,:[.>*"'`) || parts[3].words != "Edit" {
			t.Errorf("%q gives %q", value, filled.text("selector"))
		}
	})
}

func FuzzAValueIsOneLiteralOfAScript(f *testing.F) {
	addValues(f)
	f.Fuzz(func(t *testing.T, value string) {
		value = strings.ToValidUTF8(value, "")
		for _, quote := range []string{"", `"`} {
			var got []string
			filled, err := Fill(stepWith("expression", "["+quote+"{{x}}"+quote+`, "end"]`), Values{"x": value})
			if err != nil || json.Unmarshal([]byte(filled.text("expression")), &got) != nil || !slices.Equal(got, []string{value, "end"}) {
				t.Errorf("%q gives %q, %v", value, filled.text("expression"), err)
			}
		}
	})
}

// shown gives the elements that an editor gets apart from line breaks, and its text without white space.
func shown(pasted string) (elements []html.Token, text string) {
	for tokens := html.NewTokenizer(strings.NewReader(pasted)); tokens.Next() != html.ErrorToken; {
		if token := tokens.Token(); token.Type == html.TextToken {
			text += strings.Join(strings.Fields(token.Data), "")
		} else if token.Data != "br" {
			elements = append(elements, token)
		}
	}
	return elements, text
}

func FuzzAValueStaysTextInMarkdown(f *testing.F) {
	addValues(f, "*", "_", "[", "(", "#", "|", "~", "1.", "-", "=", "&lt;", "    ")
	f.Add("~")
	f.Fuzz(func(t *testing.T, value string) {
		// HTML has no null character.
		if !utf8.ValidString(value) || strings.Contains(value, "\x00") || strings.TrimSpace(value) == "" || len(value) > 1000 {
			return
		}
		for _, source := range []string{"a\n{{x}}\nb", "- {{x}}", "# {{x}}", "> {{x}}", "|h|\n|-|\n|{{x}}|", "[{{x}}](/a)", "{{x}}[a](/b)", "共**{{x}}**元", "a~~{{x}}~~b"} {
			plain, _ := pastedHTML(source, "WORD")
			pasted, err := pastedHTML(source, value)
			wantElements, wantText := shown(plain)
			elements, text := shown(pasted)
			isSame := slices.EqualFunc(elements, wantElements, func(a, b html.Token) bool { return a.String() == b.String() })
			if err != nil || !isSame || text != strings.Replace(wantText, "WORD", strings.Join(strings.Fields(value), ""), 1) {
				t.Errorf("%q with %q gives %q, %v", source, value, pasted, err)
			}
		}
	})
}

// A name that stands alone gives the Markdown itself.
func FuzzMarkdownRunsNoScript(f *testing.F) {
	addValues(f, "[a](", "![a](", ")", "<", ">", "javascript:go()", "&#115;", "<img src=a onerror=go()>", "[a]: ", "[a]", "```", "<script>")
	elements := strings.Fields("p h1 h2 h3 h4 h5 h6 ul ol li blockquote pre code em strong s a img hr table thead tbody tr th td")
	f.Fuzz(func(t *testing.T, source string) {
		pasted, _ := pastedHTML("{{x}}", source) // it may be too large
		tokens, _ := shown(pasted)
		for _, token := range tokens {
			isSafe := slices.Contains(elements, token.Data)
			for _, attribute := range token.Attr {
				if attribute.Key == "href" || attribute.Key == "src" {
					address, err := url.Parse(attribute.Val)
					isSafe = isSafe && err == nil && slices.Contains([]string{"", "http", "https", "mailto", "tel"}, address.Scheme)
				}
				isSafe = isSafe && !strings.HasPrefix(attribute.Key, "on")
			}
			if !isSafe {
				t.Errorf("%q gives %q", source, pasted)
			}
		}
	})
}
