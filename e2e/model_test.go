//go:build linux && agents

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
)

// toolCall is a turn of the stand-in model. One without a name ends the conversation.
type toolCall struct {
	name string
	args args
}

// scriptOf is a call in Codex's code mode. It prints the whole result, as models do, but for a picture.
func scriptOf(turn toolCall) string {
	return fmt.Sprintf(`const result = await tools.mcp__cubby__%s(%s);
		result.content.filter((block) => block.type === "image").forEach((block) => image(block));
		text({...result, content: result.content.filter((block) => block.type !== "image")});`, turn.name, inJSON(turn.args))
}

// model stands in for a language model: it makes the calls of its script in turn, in the API that it is asked in,
// and pages each reply to its end.
type model struct {
	script []toolCall
	// writesScripts is for a model that Codex runs in code mode.
	writesScripts bool

	mu sync.Mutex
	// heard holds the requests that offered Cubby's tools.
	heard []string
	// made counts the calls of the script.
	made  int
	pager pager
}

// next gives the turn for a request, with the tool's name as this client spells it.
func (m *model) next(request string) (turn toolCall, id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	offered := regexp.MustCompile(`"name": ?"([\w-]*browserIsolation_)control_page"`).FindStringSubmatch(request)
	if strings.Contains(request, `"prompt_cache_key"`) && strings.Contains(request, "Codex") { // it keeps the tools out of the request
		offered = []string{"", "browserIsolation_"}
	}
	if offered == nil && strings.Contains(request, `"tool_search"`) { // Qwen Code gives a tool's schema on request
		names := regexp.MustCompile(`mcp__cubby__\w+_control_(page|click|screenshot|extract|batch)`).FindAllString(request, -1)
		return toolCall{"tool_search", args{"query": "select:" + strings.Join(names, ",")}}, "search"
	}
	if offered == nil { // the client wants a title or a summary
		return toolCall{}, "aside"
	}
	at := len(m.heard)
	m.heard = append(m.heard, request)
	if m.made > 0 {
		turn.name, turn.args = m.pager.next(request, m.script[m.made-1].name, m.script[m.made-1].args)
	}
	if turn.name == "" && m.made < len(m.script) {
		turn = m.script[m.made]
		m.made++
	}
	if turn.name != "" {
		turn.name = offered[1] + turn.name
	}
	return turn, fmt.Sprint("call_", at)
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	for end, answer := range map[string]func(toolCall, string) []args{
		"/chat/completions": chatChunks, "/responses": m.responseEvents, "/messages": messageEvents, ":streamGenerateContent": geminiChunks,
	} {
		if strings.HasSuffix(r.URL.Path, end) {
			w.Header().Set("Content-Type", "text/event-stream")
			for _, event := range answer(m.next(string(body))) {
				if kind, isNamed := event["type"]; isNamed {
					_, _ = fmt.Fprintf(w, "event: %s\n", kind)
				}
				_, _ = fmt.Fprintf(w, "data: %s\n\n", inJSON(event))
			}
			return
		}
	}
	http.NotFound(w, r)
}

func inJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

const lastWords = "Finished."

func chatChunks(turn toolCall, id string) []args {
	delta, reason := args{"role": "assistant", "content": lastWords}, "stop"
	if turn.name != "" {
		function := args{"name": turn.name, "arguments": inJSON(turn.args)}
		delta, reason = args{"role": "assistant", "tool_calls": []args{{"index": 0, "id": id, "type": "function", "function": function}}}, "tool_calls"
	}
	return []args{
		{"id": id, "choices": []args{{"index": 0, "delta": delta}}},
		{"id": id, "choices": []args{{"index": 0, "delta": args{}, "finish_reason": reason}}, "usage": args{"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}},
	}
}

func (m *model) responseEvents(turn toolCall, id string) []args {
	item := args{"type": "message", "role": "assistant", "content": []args{{"type": "output_text", "text": lastWords}}}
	if turn.name != "" && m.writesScripts {
		item = args{"type": "custom_tool_call", "call_id": id, "name": "exec", "input": scriptOf(turn)}
	} else if turn.name != "" {
		item = args{"type": "function_call", "call_id": id, "namespace": "mcp__cubby", "name": turn.name, "arguments": inJSON(turn.args)}
	}
	return []args{
		{"type": "response.created", "response": args{"id": id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": args{"id": id}},
	}
}

func messageEvents(turn toolCall, id string) []args {
	block, delta, reason := args{"type": "text", "text": ""}, args{"type": "text_delta", "text": lastWords}, "end_turn"
	if turn.name != "" {
		block, reason = args{"type": "tool_use", "id": id, "name": turn.name, "input": args{}}, "tool_use"
		delta = args{"type": "input_json_delta", "partial_json": inJSON(turn.args)}
	}
	usage := args{"input_tokens": 1, "output_tokens": 1}
	return []args{
		{"type": "message_start", "message": args{"id": id, "type": "message", "role": "assistant", "model": "stand-in", "content": []args{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": args{"stop_reason": reason}, "usage": usage},
		{"type": "message_stop"},
	}
}

func geminiChunks(turn toolCall, _ string) []args {
	part := args{"text": lastWords}
	if turn.name != "" {
		turn.args["wait_for_previous"] = true // Gemini CLI offers this argument with every tool
		part = args{"functionCall": args{"name": turn.name, "args": turn.args}}
	}
	return []args{{"candidates": []args{{"content": args{"role": "model", "parts": []args{part}}, "finishReason": "STOP"}}}}
}
