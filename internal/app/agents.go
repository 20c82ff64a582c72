package app

import (
	"slices"

	"cubby/internal/clients"
	"cubby/internal/fault"
	"cubby/internal/platform/shell"
)

// AgentState is one known MCP client as the person sees it.
type AgentState struct {
	ID, Title string
	Installed bool
	// Configured says that its settings have Cubby, and Live that it is connected now.
	Configured, Live bool
}

func agentStates(callers []string) (states []AgentState) {
	for _, client := range clients.All() {
		entry, _ := client.Entry()
		states = append(states, AgentState{
			ID: client.ID, Title: client.Title, Installed: client.IsInstalled(),
			Configured: entry != nil, Live: slices.ContainsFunc(callers, client.Announces),
		})
	}
	return states
}

// HTTPConfiguration is the entry for a client that Cubby does not know, as JSON. It holds the token.
func (a *App) HTTPConfiguration() string {
	entry := map[string]any{"type": "http", "url": a.Address() + "/mcp", "headers": map[string]string{"Authorization": "Bearer " + a.Token()}}
	return clients.Configuration(entry)
}

// ConnectAgent adds Cubby to a client's settings, and returns what the person should do next.
func (i Installation) ConnectAgent(id string) (*fault.Error, error) {
	client, err := clients.Find(id)
	if err != nil {
		return nil, err
	}
	if client.File == "" {
		if shell.Copy(clients.Snippet(i.Relay)) != nil {
			return fault.Note("In %s, open Settings, MCP, Add, Import from JSON, and enter this:\n%s", client.Title, clients.Snippet(i.Relay)), nil
		}
		return fault.Note("The entry is on the clipboard. In %s, open Settings, MCP, Add, Import from JSON, paste it and switch it on.", client.Title), nil
	}
	changed, err := client.Connect(i.Relay)
	if !changed {
		return fault.Note("%s has Cubby already. Nothing was changed.", client.Title), err
	}
	return fault.Note("%[1]s now has Cubby. Quit %[1]s fully and start it again, then ask it to use one of your browsers by name.", client.Title), err
}

// DisconnectAgent takes Cubby out of a client's settings, and returns what the person should do next.
func (Installation) DisconnectAgent(id string) (*fault.Error, error) {
	client, err := clients.Find(id)
	if err != nil {
		return nil, err
	}
	if client.File == "" {
		return fault.Note("In %s, open Settings, MCP, and delete cubby.", client.Title), nil
	}
	changed, err := client.Disconnect()
	if !changed {
		return fault.Note("%s does not have Cubby. Nothing was changed.", client.Title), err
	}
	return fault.Note("Cubby is out of the settings of %s. It keeps its access until you restart it.", client.Title), err
}
