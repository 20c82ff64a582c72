package mcp

import (
	"context"
	"encoding/json"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/apiclient"
	"cubby/internal/fault"
	"cubby/internal/version"
)

// Reply is a tool's answer, as the command line shows it.
type Reply struct {
	JSON    string
	Failed  bool
	Picture []byte
}

// Call runs one tool in a running Cubby, as one more MCP client.
func Call(ctx context.Context, cubby apiclient.Cubby, name string, args json.RawMessage) (reply Reply, err error) {
	if findTool(name) == nil {
		return reply, fault.New(fault.InvalidArgument, "There is no tool %q. Run cubby call --help for the list.", name)
	}
	client := sdk.NewClient(&sdk.Implementation{Name: commandLineClient, Version: version.Number}, nil)
	session, err := client.Connect(ctx, &sdk.StreamableClientTransport{
		Endpoint: cubby.URL("/mcp"), HTTPClient: cubby.Client(), MaxRetries: -1, DisableStandaloneSSE: true,
	}, nil)
	if err != nil {
		return reply, apiclient.Unreachable(err)
	}
	defer func() { _ = session.Close() }()
	answer, err := session.CallTool(ctx, &sdk.CallToolParams{Name: prefix + findTool(name).name, Arguments: args})
	if err != nil {
		return reply, apiclient.Lost(ctx, err)
	}
	reply.Failed = answer.IsError
	for _, content := range answer.Content {
		switch block := content.(type) {
		case *sdk.TextContent:
			reply.JSON = block.Text
		case *sdk.ImageContent:
			reply.Picture = block.Data
		}
	}
	return reply, nil
}
