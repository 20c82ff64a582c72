// Package mcp is Cubby's MCP server: the tool table and the transports.
package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/policy"
)

const prefix = "browserIsolation_"

// What a tool can do. The annotations and the policy's decision follow from it.
const (
	reads    = policy.Reads
	arranges = policy.Arranges
	acts     = policy.Acts
)

// touches lists the arguments that name the browsers of a call. A nil one is undeclared.
type touches []string

var (
	noBrowser    = touches{}
	namedBrowser = touches{instanceName.name}
)

// tool is everything about one tool.
type tool struct {
	// name is without the prefix.
	name  string
	title string
	// about is the description in the tool list, and detail is what the reference adds.
	about, detail string
	// isCore marks the 14 tools whose published arguments are fixed.
	isCore bool
	effect policy.Effect
	// effectOf, if set, gives the effect of one call, where that depends on its arguments.
	effectOf func(c *call) policy.Effect
	touches  touches
	// creates says that the tool makes its browser if none has the name.
	creates bool
	params  []param
	reply   replyShape
	// method is the extension's handler. A tool has either this or run.
	method string
	run    func(ctx context.Context, c *call) (any, error)
	// prepare, if set, checks and completes the arguments beyond their schema, before anything runs.
	prepare func(c *call) error
	// resolve, if set, does the same for arguments that name files, once the policy has allowed the call.
	resolve func(c *call) error
	// finish, if set, turns the extension's result into the reply.
	finish func(c *call, result json.RawMessage) (any, error)
}

// allTools is no sync.OnceValue, since a batch refers to the table that it is part of.
var allTools struct {
	sync.Once
	list []tool
}

// table lists the tools in the order of the reference.
func table() []tool {
	allTools.Do(func() { allTools.list = slices.Concat(localTools(), browserTools(), taskTools()) })
	return slices.Clone(allTools.list)
}

// findTool takes a name with or without the prefix, and gives nil for an unknown one.
func findTool(name string) *tool {
	for _, t := range table() {
		if t.name == strings.TrimPrefix(name, prefix) {
			return &t
		}
	}
	return nil
}

// checkDeclaration refuses a tool that the policy could not decide on.
func (t *tool) checkDeclaration() error {
	switch {
	case t.effect == 0 || t.touches == nil:
		return fmt.Errorf("the tool %s does not declare its effect and the browsers that it touches", t.name)
	case (t.run == nil) == (t.method == ""):
		return fmt.Errorf("the tool %s needs exactly one of run and method", t.name)
	case t.method != "" && len(t.touches) != 1:
		return fmt.Errorf("the tool %s runs in an extension, so it touches exactly one browser", t.name)
	}
	for _, name := range t.touches {
		if !slices.ContainsFunc(t.params, func(p param) bool { return p.name == name && p.required }) {
			return fmt.Errorf("the tool %s touches the browser of %s, which is none of its required arguments", t.name, name)
		}
	}
	return nil
}

func (t *tool) takes(argument string) bool {
	return slices.ContainsFunc(t.params, func(p param) bool { return p.name == argument })
}

// publishedSchema leaves most bounds to the errors, which cost a model nothing until it breaks one.
func (t *tool) publishedSchema() map[string]any {
	fields := each(t.params, func(p param) param {
		if p.name == instanceName.name && !t.isCore {
			p.hint = "" // the core tools have said it
		}
		return p
	})
	return param{kind: "object", fields: fields}.schema(func(p param) bool { return t.isCore && p.isCore })
}

func (t *tool) definition() *sdk.Tool {
	definition := &sdk.Tool{
		Name: prefix + t.name, Title: t.title, Description: t.about,
		InputSchema: encode(t.publishedSchema()), // the server keeps it, and as maps it is ten times as large
		Annotations: &sdk.ToolAnnotations{
			ReadOnlyHint: t.effect == reads, IdempotentHint: t.effect != acts,
			DestructiveHint: new(t.effect == acts), OpenWorldHint: new(t.method != "" || t.name == runToolName),
		},
	}
	if t.takes("maxChars") || t.takes("steps") {
		// A full page of Chinese is over Claude Code's default cap.
		definition.Meta = sdk.Meta{"anthropic/maxResultSizeChars": 200_000}
	}
	return definition
}

// Summary lists the tools for the command line's help, one a line.
func Summary() string {
	var out strings.Builder
	for _, t := range table() {
		fmt.Fprintf(&out, "  %-24s %s\n", t.name, t.title)
	}
	return out.String()
}
