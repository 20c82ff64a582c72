package mcp

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/wsl"
)

// In these cases, PATH is a place that has to be translated. LINUX and WINDOWS have to stay.
func TestARelayInWSLTranslatesPathsAndNoOtherText(t *testing.T) {
	const linux, windows = `/mnt/c/My Files/订单.csv`, `C:\\My Files\\订单.csv`
	spelt := func(text, path string) string {
		return strings.NewReplacer("PATH", path, "LINUX", linux, "WINDOWS", windows).Replace(text)
	}
	var got, answered string
	handle := TranslatingPaths(wsl.Paths{Drives: "/mnt/", Share: `\\wsl.localhost\U`})(func(_ context.Context, _ string, request sdk.Request) (sdk.Result, error) {
		got = string(request.(*sdk.CallToolRequest).Params.Arguments)
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: answered}}, StructuredContent: json.RawMessage(answered)}, nil
	})
	for _, test := range [][2]string{
		{``, `{"instances":[{"profileDir":"PATH","note":"WINDOWS"}],"extension":{"path":"PATH"},"shortcuts":["PATH"],"notes":["See PATH."]}`},
		{`{"paths":["PATH","WINDOWS"],"selector":"LINUX","tabId":9007199254740991}`, `{"download":{"path":"PATH"},"changes":"WINDOWS"}`},
		{`{"value":"LINUX","fields":{"file":"LINUX"}}`, `{"value":{"path":"WINDOWS"},"text":"WINDOWS","rows":[["WINDOWS"]],"tab":{"title":"WINDOWS"}}`},
		{`{"file":"PATH"}`, `{"error":{"code":"invalid_argument","message":"PATH does not exist."}}`},
		{`{}`, `{"error":{"code":"forbidden","message":"Only the user can allow it (PATH)."}}`},
		{`{"paths":["PATH"]}`, `{"error":{"code":"invalid_argument","message":"Its options are D:\\Temp\\a."}}`},
		{`{}`, `{"error":{"code":"script_error","message":"WINDOWS"}}`},
		{
			`{"steps":[{"tool":"upload","arguments":{"paths":["PATH"]}},{"tool":"screenshot","arguments":{"output":"file"},"as":"shot"},{"tool":"page","as":"path"}]}`,
			`{"run":"r1","values":{"shot":"PATH","path":"WINDOWS"},"results":[{"entries":[{"path":"PATH"}]}]}`,
		},
		{`{"file":"reply:abc-2"}`, `{"results/0/entries":[{"path":"PATH"}],"results/1/value/path":"WINDOWS","results/2/text":"WINDOWS"}`},
		{`{"run":"r1"}`, `{"run":"r1","path":"PATH","results":[{"values":{"shot":"PATH","path":"WINDOWS"}}]}`},
		{
			`{"rowsFile":"PATH","values":{"a":"PATH"},"rows":[{"a":"PATH","b":"LINUX","file":"LINUX"}],"steps":[{"arguments":{"paths":["{{a}}","{{b}}"]}},{"arguments":{"value":"{{b}}"}}]}`,
			`{}`,
		},
	} {
		answered = spelt(test[1], windows)
		result, err := handle(t.Context(), "tools/call", &sdk.CallToolRequest{Params: &sdk.CallToolParamsRaw{Arguments: []byte(spelt(test[0], linux))}})
		must(t, err)
		reply, want := result.(*sdk.CallToolResult), spelt(test[1], linux)
		if got != spelt(test[0], windows) || reply.Content[0].(*sdk.TextContent).Text != want || string(encode(reply.StructuredContent)) != want {
			t.Errorf("Cubby got %s\nand the agent %s", got, reply.StructuredContent)
		}
	}
	_, err := handle(t.Context(), "tools/call", &sdk.CallToolRequest{Params: &sdk.CallToolParamsRaw{
		Arguments: []byte(`{"url":"file:///mnt/d/a.html","steps":[{"arguments":"{\"file\":\"/mnt/d/a\"}"}]}`),
	}})
	if err != nil || got != `{"url":"file:///D:/a.html","steps":[{"arguments":"{\"file\":\"D:\\\\a\"}"}]}` {
		t.Error(got, err)
	}
}
