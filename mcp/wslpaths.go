package mcp

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tailscale/hujson"

	"cubby/internal/fault"
	"cubby/internal/tasks"
	"cubby/internal/wsl"
)

// TranslatingPaths has a relay speak Linux paths to its agent in WSL, and Windows paths to Cubby.
// It goes by the place of a field and never by its look, so that text from a page or for a page stays as it is.
func TranslatingPaths(paths wsl.Paths) sdk.Middleware {
	var keptByRun sync.Map // a later call about a run does not repeat its steps
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			call, isCall := request.(*sdk.CallToolRequest)
			if !isCall {
				return next(ctx, method, request)
			}
			t := &translation{Paths: paths, keptByRun: &keptByRun}
			call.Params.Arguments = edited(call.Params.Arguments, t.call)
			result, err := next(ctx, method, request)
			if reply, isReply := result.(*sdk.CallToolResult); isReply && reply != nil {
				t.result(reply)
			}
			return result, err
		}
	}
}

// translation is that of one call and its reply.
type translation struct {
	wsl.Paths
	// given has the call's paths as Cubby gets them.
	given []string
	// kept has the names under which steps keep a path or a list of downloads.
	kept      []string
	keptByRun *sync.Map
	// parameters counts how often each of a task's parameters starts a path.
	parameters map[string]int
}

var parameter = regexp.MustCompile(`\{\{([^{}]+)\}\}`)

func (t *translation) call(args *hujson.Value) {
	t.parameters = map[string]int{}
	t.arguments(args)
	steps := memberOf(args, "steps")
	eachElement(steps, func(step *hujson.Value) {
		own, translate := memberOf(step, "arguments"), func(args *hujson.Value) {
			t.arguments(args)
			if slices.Contains([]string{"file", "pdf", "csv", "xlsx"}, textOf(memberOf(args, "output"))) || textOf(memberOf(args, "kind")) == "downloads" {
				t.kept = append(t.kept, strings.TrimSpace(textOf(memberOf(step, "as"))))
			}
		}
		translate(own)
		changeTexts(own, func(text string) string { return string(edited([]byte(text), translate)) })
	})
	if len(t.parameters) == 0 {
		return
	}
	// A parameter that is also typed into a page has to stay as it is.
	for _, use := range parameter.FindAllSubmatch(steps.Pack(), -1) {
		if name := tasks.NameKey(string(use[1])); t.parameters[name] > 0 {
			t.parameters[name]--
		} else {
			t.parameters[name] = -1
		}
	}
	values := func(row *hujson.Value) {
		eachMember(row, func(name string, value *hujson.Value) {
			if left, startsPath := t.parameters[tasks.NameKey(name)]; startsPath && left == 0 {
				changeTexts(value, t.path)
			}
		})
	}
	values(memberOf(args, "values"))
	eachElement(memberOf(args, "rows"), values)
}

func (t *translation) arguments(args *hujson.Value) {
	eachMember(args, func(name string, value *hujson.Value) {
		switch name {
		case "paths", "file", "rowsFile":
			changeTexts(value, t.path)
		case "url", "defaultUrl":
			changeTexts(value, t.URLToWindows)
		}
	})
}

func (t *translation) path(linux string) string {
	if use := parameter.FindStringSubmatch(linux); use != nil && strings.HasPrefix(linux, use[0]) {
		t.parameters[tasks.NameKey(use[1])]++
	}
	windows := t.ToWindows(linux)
	if windows != linux {
		t.given = append(t.given, windows)
	}
	return windows
}

func (t *translation) result(result *sdk.CallToolResult) {
	for _, content := range result.Content {
		if text, isText := content.(*sdk.TextContent); isText {
			text.Text = string(edited([]byte(text.Text), t.reply))
		}
	}
	if body, isJSON := result.StructuredContent.(json.RawMessage); isJSON {
		result.StructuredContent = edited(body, t.reply)
	}
}

// inList matches the start of a key such as results/0/entries, with which a part of a split reply goes on.
var inList = regexp.MustCompile(`^((results|instances|entries)/\d+/)+`)

func (t *translation) reply(reply *hujson.Value) {
	if run := textOf(memberOf(reply, "run")); run != "" && len(t.kept) > 0 {
		t.keptByRun.Store(run, t.kept)
	} else if kept, isKnown := t.keptByRun.Load(run); isKnown {
		t.kept, _ = kept.([]string)
	}
	eachMember(reply, func(name string, value *hujson.Value) {
		switch inList.ReplaceAllString(name, "") {
		case "path", "profileDir", "shortcut", "shortcuts":
			changeTexts(value, t.ToLinux)
		case "notes", "problems":
			changeTexts(value, t.TextToLinux)
		case "download", "extension":
			t.reply(value)
		case "results", "instances", "entries":
			eachElement(value, t.reply)
		case "error":
			t.failure(value)
		case "values":
			eachMember(value, func(name string, kept *hujson.Value) {
				if slices.Contains(t.kept, name) {
					changeTexts(kept, t.ToLinux)
					eachElement(kept, t.reply)
				}
			})
		}
	})
}

// failure translates a message that is about files. Any other may quote a page.
func (t *translation) failure(failure *hujson.Value) {
	message := memberOf(failure, "message")
	code := fault.Code(textOf(memberOf(failure, "code")))
	namesGivenPath := slices.ContainsFunc(t.given, func(path string) bool { return strings.Contains(textOf(message), path) })
	if namesGivenPath || slices.Contains([]fault.Code{fault.Forbidden, fault.Storage, fault.NotRunning, fault.BrowserNotFound, fault.BrowserFailed}, code) {
		changeTexts(message, t.TextToLinux)
	}
}

// edited returns JSON after a change, with every other byte as it was. Text that is no JSON stays as it is.
func edited(text []byte, change func(*hujson.Value)) json.RawMessage {
	root, err := hujson.Parse(text)
	if err != nil {
		return text
	}
	change(&root)
	return root.Pack()
}

func eachMember(value *hujson.Value, visit func(name string, value *hujson.Value)) {
	if object, isObject := value.Value.(*hujson.Object); isObject {
		for i := range object.Members {
			visit(textOf(&object.Members[i].Name), &object.Members[i].Value)
		}
	}
}

func eachElement(value *hujson.Value, visit func(*hujson.Value)) {
	if list, isList := value.Value.(*hujson.Array); isList {
		for i := range list.Elements {
			visit(&list.Elements[i])
		}
	}
}

// memberOf gives an empty value where there is none.
func memberOf(object *hujson.Value, wanted string) *hujson.Value {
	found := &hujson.Value{}
	eachMember(object, func(name string, value *hujson.Value) {
		if name == wanted {
			found = value
		}
	})
	return found
}

func textOf(value *hujson.Value) string {
	if literal, isLiteral := value.Value.(hujson.Literal); isLiteral && literal.Kind() == '"' {
		return literal.String()
	}
	return ""
}

// changeTexts changes a string, or each string of a list.
func changeTexts(value *hujson.Value, change func(string) string) {
	eachElement(value, func(element *hujson.Value) { changeTexts(element, change) })
	if text := textOf(value); text != "" {
		if changed := change(text); changed != text {
			value.Value = hujson.Literal(encode(changed))
		}
	}
}
