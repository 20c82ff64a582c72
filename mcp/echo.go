package mcp

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// withoutEcho takes out of a fill's reply a long value that tells the agent nothing: the text that it has just sent,
// or the whole document around an insert, of which only the changed lines stay. A value that `as` keeps is left alone.
func (c *call) withoutEcho(result json.RawMessage) json.RawMessage {
	var reply struct{ Value, Note string }
	var fields map[string]json.RawMessage
	if c.keepAs != "" || json.Unmarshal(result, &reply) != nil || !isLong(reply.Value) || json.Unmarshal(result, &fields) != nil {
		return result
	}
	sent, mode := c.args.text("value"), c.args.text("mode")
	// The worker cuts a very long value.
	start, isCut := strings.CutSuffix(reply.Value, "…")
	isSent := reply.Value == sent || isCut && strings.HasPrefix(sent, start)
	// A note may ask the agent to check the value.
	if !isSent && (reply.Note != "" || mode != "insert" && mode != "markdown") {
		return result
	}
	delete(fields, "value")
	if at := strings.Index(reply.Value, sent); mode == "insert" && !isCut && at >= 0 && at == strings.LastIndex(reply.Value, sent) {
		before, after := reply.Value[:at], reply.Value[at+len(sent):]
		fields["line"] = encode(strings.Count(before, "\n") + 1)
		lineEnd, _, _ := strings.Cut(after, "\n")
		if lines := before[strings.LastIndex(before, "\n")+1:] + sent + lineEnd; !isLong(lines) {
			fields["value"] = encode(lines)
		}
	}
	return encode(fields)
}

// withoutTab takes out of a read's result what the batch's own tab says too. A batch that is not brief has none.
func withoutTab(result, tab json.RawMessage) json.RawMessage {
	var fields, shared map[string]json.RawMessage
	if json.Unmarshal(tab, &shared) != nil || json.Unmarshal(result, &fields) != nil {
		return result
	}
	if string(fields["tabId"]) != string(shared["id"]) || string(fields["url"]) != string(shared["url"]) {
		return result
	}
	delete(fields, "tabId")
	delete(fields, "url")
	if string(fields["title"]) == string(shared["title"]) {
		delete(fields, "title")
	}
	return encode(fields)
}

func isLong(text string) bool { return utf8.RuneCountInString(text) > longestEcho }
