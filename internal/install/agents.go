package install

import (
	"cmp"
	"slices"

	"cubby/internal/clients"
	"cubby/internal/lang"
	"cubby/internal/platform/shell"
	"cubby/internal/presence"
)

// AgentState is one known MCP client as the person sees it.
type AgentState struct {
	ID, Title string
	Installed bool
	// Configured says that its settings have Cubby, and Live that it is connected now.
	Configured, Live bool
}

// AgentStates lists the known clients, given the agents that are connected.
func AgentStates(callers []presence.Caller) (states []AgentState) {
	for _, client := range clients.All() {
		entry, _ := client.Entry()
		isThis := func(caller presence.Caller) bool {
			return caller.Principal.ID == client.ID || client.Announces(caller.Name)
		}
		states = append(states, AgentState{
			ID: client.ID, Title: client.Title, Installed: client.IsInstalled(),
			Configured: entry != nil, Live: slices.ContainsFunc(callers, isThis),
		})
	}
	return states
}

// connectAgent adds Cubby to a client's settings, and returns what the person should do next.
func (i Installation) connectAgent(id string) (next lang.Message, err error) {
	client, err := clients.Find(id)
	if err != nil {
		return next, err
	}
	entry := client.RelayEntry(i.Relay)
	if client.File == "" {
		return offerEntry(client, entry), client.InstallSkill()
	}
	changed, err := client.Connect(entry)
	if err == nil {
		err = client.InstallSkill()
	}
	if !changed {
		return lang.NewMessage("%s has Cubby already. Nothing was changed.", client.Title), err
	}
	return lang.NewMessage("%[1]s now has Cubby. Quit %[1]s fully and start it again, then ask it to use one of your browsers by name.", client.Title), err
}

// offerEntry opens a client's install link. The entry goes to the clipboard too, since nothing tells whether the link arrived.
func offerEntry(client clients.Client, entry clients.Entry) lang.Message {
	snippet := clients.Snippet(entry)
	isCopied, isOpened := shell.Copy(snippet) == nil, client.IsInstalled() && shell.Open(client.Link(entry)) == nil
	switch {
	case isOpened && isCopied:
		return lang.NewMessage("Confirm the new server in %s, and switch it on. If it does not ask, open its MCP settings and add a server from JSON: the entry is on the clipboard.", client.Title)
	case isCopied:
		return lang.NewMessage("The entry is on the clipboard. In %s, open Settings, MCP, Add, Import from JSON, paste it and switch it on.", client.Title)
	}
	return lang.NewMessage("In %s, open Settings, MCP, Add, Import from JSON, and enter this:\n%s", client.Title, snippet)
}

// disconnectAgent takes Cubby out of a client's settings, and returns what the person should do next.
func (Installation) disconnectAgent(id string) (next lang.Message, err error) {
	client, err := clients.Find(id)
	if err != nil {
		return next, err
	}
	if client.File == "" {
		return lang.NewMessage("In %s, open Settings, MCP, and delete cubby.", client.Title), client.RemoveSkill()
	}
	changed, err := client.Disconnect()
	err = cmp.Or(err, client.RemoveSkill())
	if !changed {
		return lang.NewMessage("%s does not have Cubby. Nothing was changed.", client.Title), err
	}
	return lang.NewMessage("Cubby is out of the settings of %s. It keeps its access until you restart it.", client.Title), err
}

// SetAgent connects or disconnects a client, and returns what the person should do next.
func (i Installation) SetAgent(id string, on bool) (next lang.Message, err error) {
	if on {
		return i.connectAgent(id)
	}
	return i.disconnectAgent(id)
}
