//go:build linux

package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestStepsKeepValuesAndSkipAbsentTargets(t *testing.T) {
	a, s := openPage(t, `<h1>Balance 4,711</h1><table><tr><th>Order<th>Sum<tr><td>SO-1<td>5<tr><td>SO-2<td>7</table>
		<button id=hidden hidden onclick="report('hidden')">Old</button><button id=off disabled>Off</button>
		<button onclick="report('quoted')">Say "a" &gt;&gt; b</button>
		<button onclick="fetch('/banner').then(r => r.text()).then(html => late.innerHTML = html)">Load</button><div id=late></div>`)
	s.HandleFunc("/banner", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(700 * time.Millisecond) // the slow server is the subject
		_, _ = io.WriteString(w, `<button onclick="report('accepted')">Accept</button>`)
	})
	optional := func(tool string, given args) args { return args{"tool": tool, "arguments": given, "optional": true} }
	var got struct {
		Values  map[string]json.RawMessage
		Results []struct{ Skipped bool }
	}
	raw := a.call("control_batch", args{"steps": []args{
		optional("click", args{"selector": "text=Accept"}),
		optional("click", args{"selector": "#hidden"}),
		optional("dialog", args{"accept": true}),
		{"tool": "page", "arguments": args{"selector": "#none", "output": "file"}, "optional": true, "as": "none"},
		{"tool": "click", "arguments": args{"selector": "text=Load"}},
		optional("click", args{"selector": "text=Accept"}),
		{"tool": "page", "arguments": args{"selector": "h1"}, "as": "余额"},
		{"tool": "extract", "as": "orders"},
		{"tool": "exec", "arguments": args{"expression": "6 * 7"}, "as": "answer"},
		{"tool": "click", "arguments": args{"selector": `text=json:"Say \"a\" >> b"`}},
	}}).raw
	s.expect("accepted", "quoted")
	decode(t, raw, &got)
	for i, result := range got.Results {
		equal(t, result.Skipped, i < 4)
	}
	values, _ := json.Marshal(got.Values)
	equal(t, string(values), `{"answer":42,"orders":[["SO-1","5"],["SO-2","7"]],"余额":"Balance 4,711"}`)
	equal(t, strings.Count(raw, "4,711")+strings.Count(raw, "SO-2"), 2)

	t.Log("no other failure is skipped, and the values so far come with it")
	fails := func(code string, step args, parts ...string) reply {
		t.Helper()
		first := args{"tool": "exec", "arguments": args{"expression": "1"}, "as": "first"}
		return a.fail("control_batch", args{"steps": []args{first, step}}, code, parts...)
	}
	contains(t, fails("element_not_actionable", optional("click", args{"selector": "#off"})).raw, `"values":{"first":1}`)
	fails("ambiguous", optional("click", args{"selector": "text=SO-"}))
	fails("invalid_argument", optional("click", args{"selector": "a[["}))
	fails("invalid_argument", args{"tool": "click", "arguments": args{"selector": "h1"}, "as": "x"}, "no step ran")
	fails("invalid_argument", args{"tool": "page", "as": "first"}, "its own name")
}
