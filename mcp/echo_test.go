package mcp

import (
	"strings"
	"testing"
)

func TestAFillRepeatsALongValueOnlyIfThatTellsSomething(t *testing.T) {
	long := strings.Repeat("第一行\n", 60)
	type fields = map[string]any
	for name, one := range map[string]struct {
		args         arguments
		keepAs       string
		reply, wants fields
	}{
		"short":            {args: arguments{"value": "a"}, reply: fields{"value": "a"}},
		"as sent":          {args: arguments{"value": long}, reply: fields{"value": long, "input": "real"}, wants: fields{"input": "real"}},
		"cut":              {args: arguments{"value": long + long}, reply: fields{"value": long + "…"}, wants: fields{}},
		"reformatted":      {args: arguments{"value": long + " "}, reply: fields{"value": long}},
		"kept":             {args: arguments{"value": long}, keepAs: "text", reply: fields{"value": long}},
		"markdown":         {args: arguments{"value": "# " + long, "mode": "markdown"}, reply: fields{"value": long}, wants: fields{}},
		"insert":           {args: arguments{"value": "b", "mode": "insert"}, reply: fields{"value": long + "abc\n" + long}, wants: fields{"value": "abc", "line": 61}},
		"long insert":      {args: arguments{"value": long + "b", "mode": "insert"}, reply: fields{"value": "a\n" + long + "b"}, wants: fields{"line": 2}},
		"insert, unplaced": {args: arguments{"value": "行", "mode": "insert"}, reply: fields{"value": long}, wants: fields{}},
		"insert, noted":    {args: arguments{"value": "b", "mode": "insert"}, reply: fields{"value": long + "b", "note": "Check it."}},
	} {
		if one.wants == nil {
			one.wants = one.reply
		}
		got, err := (&call{tool: &tool{method: "fill"}, args: one.args, keepAs: one.keepAs}).finish(encode(one.reply))
		if err != nil || string(encode(got)) != string(encode(one.wants)) {
			t.Errorf("%s: got %s, %v", name, encode(got), err)
		}
	}
}

func TestASearchInABriefBatchDoesNotRepeatTheTab(t *testing.T) {
	const read, tab = `{"tabId":2,"text":"x","title":"A","url":"https://a.test/"}`, `{"id":2,"title":"A","url":"https://a.test/"}`
	for shared, want := range map[string]string{
		tab: `{"text":"x"}`, "": read,
		strings.Replace(tab, `"A"`, `"B"`, 1):       `{"text":"x","title":"A"}`,
		strings.Replace(tab, "a.test", "b.test", 1): read,
		strings.Replace(tab, "2", "3", 1):           read,
	} {
		if got := withoutTab([]byte(read), []byte(shared)); string(got) != want {
			t.Errorf("beside %s: %s", shared, got)
		}
	}
}
