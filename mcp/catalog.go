package mcp

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// catalog is the tools of one version of Cubby, as clients see them.
type catalog struct {
	Digest string      `json:"digest"`
	Tools  []*sdk.Tool `json:"tools"`
}

func catalogOf(tools []tool) (c catalog) {
	for _, t := range tools {
		c.Tools = append(c.Tools, t.definition())
	}
	c.Digest = fmt.Sprintf("%x", sha256.Sum256(encode(c.Tools)))
	return c
}

// replaceTools has the relay serve another version's tools. The server tells its client of the change.
func (r *relay) replaceTools(served, offered catalog) {
	for _, definition := range offered.Tools {
		r.addTool(definition)
	}
	for _, old := range served.Tools {
		if !slices.ContainsFunc(offered.Tools, func(kept *sdk.Tool) bool { return kept.Name == old.Name }) {
			r.server.RemoveTools(old.Name)
		}
	}
}

func (r *relay) addTool(definition *sdk.Tool) {
	// The SDK panics on a definition that it does not understand, and the other tools must still work.
	defer func() {
		if cause := recover(); cause != nil {
			slog.Warn("tool not served until the agent restarts", "tool", definition.Name, "cause", cause)
		}
	}()
	t := &tool{name: strings.TrimPrefix(definition.Name, prefix), effect: acts}
	if definition.Annotations != nil && definition.Annotations.ReadOnlyHint {
		t.effect = reads
	}
	r.server.AddTool(definition, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return r.forward(ctx, t, request), nil
	})
}
