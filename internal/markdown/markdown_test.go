package markdown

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
		if got, err := ToHTML(source); err != nil || strings.TrimSpace(got) != want {
			t.Errorf("%q gives %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestTextThatWouldTakeLongIsRefused(t *testing.T) {
	repeat := strings.Repeat
	for _, c := range [][2]string{
		{repeat("a", maxChars+1), "characters"},
		{repeat("[a](", maxChars/4), "marks"},
		{repeat("[\n", maxChars/4) + repeat("]\n", maxChars/4), "marks"},
		{repeat("*a_ ", maxChars/4), "marks"},
		{repeat("|a", 1000) + "\n" + repeat("|-", 1000) + "\n" + repeat("a\n", 200), "cells"},
		{"[a]: /" + repeat("x", 5000) + "\n\n" + repeat("[a] ", 500), "links"},
	} {
		if _, err := ToHTML(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.20q gives %v; want an error about its %s", c[0], err, c[1])
		}
	}
	long := "|a|b|\n|-|-|\n" + repeat("|**1**|2|\n", 1000) + repeat("\n- **Pay** [this](/bill) by *Friday*\n", 2000)
	if html, err := ToHTML(long); err != nil || strings.Count(html, "<strong>") != 3000 {
		t.Errorf("a long, ordinary text gives %.50q, %v", html, err)
	}
}
