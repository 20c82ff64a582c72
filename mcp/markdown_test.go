package mcp

import (
	"strings"
	"testing"
)

func TestMarkdownKeepsHTMLAndScriptLinksAsText(t *testing.T) {
	for source, want := range map[string]string{
		"**a** ~~b~~ [c](https://example.com/?a=1&b=2)": `<p><strong>a</strong> <s>b</s> <a href="https://example.com/?a=1&amp;b=2">c</a></p>`,
		"<script>go()</script>":                         "<p>&lt;script&gt;go()&lt;/script&gt;</p>",
		"a <b onclick=go()>b</b>":                       "<p>a &lt;b onclick=go()&gt;b&lt;/b&gt;</p>",
		"[*a*](JavaScript:go())":                        "<p>[<em>a</em>](JavaScript:go())</p>",
		"[a](java&#115;cript:go())":                     "<p>[a](javascript:go())</p>",
		"[a][1]\n\n[1]: javascript:go()":                "<p>[a](javascript:go())</p>",
		"<javascript:go()>":                             "<p>&lt;javascript:go()&gt;</p>",
		"![a](file:///a.png)":                           "<p>![a](file:///a.png)</p>",
		"<ann@example.com>":                             `<p><a href="mailto:ann@example.com">ann@example.com</a></p>`,
		"```\n<del>\n```":                               "<pre><code>&lt;del&gt;</code></pre>",
	} {
		if got, err := markdownToHTML(source); err != nil || strings.TrimSpace(got) != want {
			t.Errorf("%q gives %q, %v; want %q", source, got, err, want)
		}
	}
}
