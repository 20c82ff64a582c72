package mcp

import (
	"bytes"
	"encoding/json"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/fault"
)

// answer is a call's outcome: one JSON object, and perhaps pictures.
type answer struct {
	body   json.RawMessage
	images []*sdk.ImageContent
	failed bool
}

// answerOf takes a reply, or a failure with what was done before it.
func answerOf(reply any, images []*sdk.ImageContent, failure error) answer {
	body := encode(reply)
	if failure != nil {
		known := fault.From(failure)
		head := encode(map[string]any{"error": map[string]any{"code": known.Code, "message": known.Error()}})
		body = joinObjects(head, body)
	}
	return answer{body, images, failure != nil}
}

// joinObjects gives the fields of one JSON object, then those of another. A second value that is no object adds none.
func joinObjects(first, second json.RawMessage) json.RawMessage {
	switch {
	case len(second) <= len("{}") || second[0] != '{':
		return first
	case len(first) <= len("{}"):
		return second
	}
	return slices.Concat(first[:len(first)-1], []byte{','}, second[1:])
}

func (a answer) result(client clientLimits) *sdk.CallToolResult {
	out := &sdk.CallToolResult{IsError: a.failed}
	for _, image := range a.images {
		out.Content = append(out.Content, image)
	}
	out.Content = append(out.Content, &sdk.TextContent{Text: string(a.body)})
	switch {
	case len(a.images) > 0: // some clients drop the content, pictures included, when there is structured content
	case client.isQuoted: // its model would see both copies
	case client.quotes(a.failed):
		// Gemini CLI would fill missing structured content with a copy of the text.
		var brief struct {
			Error struct {
				Code string `json:"code"`
			} `json:"error"`
		}
		_ = json.Unmarshal(a.body, &brief)
		out.StructuredContent = brief
	default:
		out.StructuredContent = a.body
	}
	return out
}

// encode keeps <, > and &, which selectors and addresses are full of, readable.
func encode(value any) json.RawMessage {
	if raw, ok := value.(json.RawMessage); ok {
		return raw
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // replies are plain data; the call's recover reports it
	}
	return bytes.TrimSpace(out.Bytes())
}
