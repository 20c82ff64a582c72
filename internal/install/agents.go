package install

import (
	"cmp"
	"slices"
	"time"

	"cubby/internal/auth"
	"cubby/internal/clientconfig"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/platform/shell"
	"cubby/internal/presence"
)

// AgentState is one known MCP client, or one copied configuration, as the person sees it.
type AgentState struct {
	ID, Title string
	Installed bool
	// Configured says that it has access which the person can end, and Live that it is connected now.
	Configured, Live bool
	// CopiedAt is set for a copied configuration.
	CopiedAt time.Time
}

// CopyTitle is what the person sees a copied configuration as.
func CopyTitle(copied auth.Copy) string { return lang.T("Copied configuration %d", copied.Number) }

// AgentStates lists the known clients, those found in WSL and then the copied configurations, given the agents that are connected.
func (i Installation) AgentStates(callers []presence.Caller) (states []AgentState) {
	isCalling := func(id string) bool {
		return slices.ContainsFunc(callers, func(caller presence.Caller) bool { return caller.Principal.ID == id })
	}
	for _, client := range clientconfig.All() {
		entry, _ := client.Entry()
		hasEntry := entry != nil || client.File == "" && i.Roster.Key(client.ID) != ""
		isUnnamed := func(caller presence.Caller) bool {
			return caller.Principal.ID == auth.OtherAgent && client.Announces(caller.Name)
		}
		states = append(states, AgentState{
			ID: client.ID, Title: client.Title, Installed: client.IsInstalled(),
			Configured: hasEntry && !i.Roster.IsDisconnected(client.ID) || isCalling(client.ID),
			Live:       isCalling(client.ID) || slices.ContainsFunc(callers, isUnnamed),
		})
	}
	for _, state := range i.AgentsInWSL() {
		state.Live = isCalling(state.ID)
		state.Configured = state.Configured || state.Live
		states = append(states, state)
	}
	for _, copied := range i.Roster.Copies() {
		states = append(states, AgentState{ID: copied.ID, Title: CopyTitle(copied), Configured: true, Live: isCalling(copied.ID), CopiedAt: copied.CopiedAt})
	}
	return states
}

// connectAgent adds Cubby to a client's settings, and returns what the person should do next.
func (i Installation) connectAgent(id string) (next lang.Message, err error) {
	client, err := clientconfig.Find(id)
	if err != nil {
		return next, err
	}
	if old, _ := client.Entry(); client.WouldUndoChanges() && (old == nil || !old.Is(client.RelayEntry(i.Relay, i.Roster.Key(id))) || i.Roster.Key(id) == "") {
		return next, fault.New(fault.Busy, "%[1]s is running, and would undo the change. Quit it fully, also from its icon near the clock. Then connect it again.", client.Title)
	}
	key, err := i.Roster.Connect(id)
	if err != nil {
		return next, err
	}
	entry := client.RelayEntry(i.Relay, key)
	if client.File == "" {
		return offerEntry(client, entry), client.InstallSkill()
	}
	changed, err := client.Connect(entry)
	if err == nil {
		// The client takes the new entry over an old one, so a former file that refuses the change does no harm.
		_, _ = client.Former().Disconnect()
		err = client.InstallSkill()
	}
	return afterConnecting(client, changed), err
}

func afterConnecting(client clientconfig.Client, changed bool) lang.Message {
	next := lang.NewMessage("%s has Cubby already. Nothing was changed.", client.Title)
	if changed {
		next = lang.NewMessage("%[1]s now has Cubby. Quit %[1]s fully and start it again, then ask it to use one of your browsers by name.", client.Title)
	}
	if client.NeedsTrust {
		return lang.NewMessage("%v It uses Cubby only in a folder that you trust. If Cubby's tools are missing, type /permissions there.", next)
	}
	return next
}

func entryRemains(client clientconfig.Client, cause error) error {
	return fault.New(fault.From(cause).Code, "%s is disconnected, but its settings still have Cubby's entry. %v", client.Title, fault.From(cause))
}

// offerEntry opens a client's install link. The entry goes to the clipboard too, since nothing tells whether the link arrived.
func offerEntry(client clientconfig.Client, entry clientconfig.Entry) lang.Message {
	snippet := clientconfig.Snippet(entry)
	isCopied, isOpened := shell.Copy(snippet) == nil, client.IsInstalled() && shell.Open(client.Link(entry)) == nil
	switch {
	case isOpened && isCopied:
		return lang.NewMessage("Confirm the new server in %s, and switch it on. If it does not ask, open its MCP settings and add a server from JSON: the entry is on the clipboard.", client.Title)
	case isCopied:
		return lang.NewMessage("The entry is on the clipboard. In %s, open Settings, MCP, Add, Import from JSON, paste it and switch it on.", client.Title)
	}
	return lang.NewMessage("In %s, open Settings, MCP, Add, Import from JSON, and enter this:\n%s", client.Title, snippet)
}

// disconnectAgent ends a client's access, takes Cubby out of its settings, and returns what the person should do next.
func (i Installation) disconnectAgent(id string) (next lang.Message, err error) {
	client, err := clientconfig.Find(id)
	if err != nil {
		return next, err
	}
	// The access ends first, since the client's file may refuse the change.
	unsaved := i.Roster.Disconnect(id)
	if client.File == "" {
		return lang.NewMessage("%[1]s is disconnected. To tidy up, open Settings, MCP in %[1]s, and delete cubby.", client.Title), cmp.Or(unsaved, client.RemoveSkill())
	}
	entry, _ := client.Entry()
	isAnonymous := entry != nil && entry.ClientID() != id
	_, err = client.Disconnect()
	if former, _ := client.Former().Entry(); former != nil && err == nil {
		isAnonymous = isAnonymous || former.ClientID() != id
		_, err = client.Former().Disconnect()
	}
	if err != nil && !isAnonymous {
		err = entryRemains(client, err)
	}
	err = cmp.Or(unsaved, err, client.RemoveSkill(clientconfig.All()...))
	if isAnonymous {
		return lang.NewMessage("Cubby is out of the settings of %[1]s. That entry did not name %[1]s, so quit %[1]s to end its access. If the entry was a copied configuration, disconnect that too.", client.Title), err
	}
	return lang.NewMessage("%s is disconnected, and can no longer use your browsers.", client.Title), err
}

func (i Installation) disconnectCopy(id string) (next lang.Message, err error) {
	copied, err := i.Roster.FindCopy(id)
	if err != nil {
		return next, err
	}
	return lang.NewMessage("%s is disconnected, and can no longer use your browsers.", CopyTitle(copied)), i.Roster.Disconnect(id)
}

// SetAgent connects or disconnects a client, or disconnects a copied configuration. It returns what the person should do next.
func (i Installation) SetAgent(id string, on bool) (next lang.Message, err error) {
	switch {
	case clientconfig.IsInWSL(id) && on:
		return i.connectInWSL(id)
	case clientconfig.IsInWSL(id):
		return i.disconnectInWSL(id)
	case on:
		return i.connectAgent(id)
	case auth.IsCopy(id):
		return i.disconnectCopy(id)
	}
	return i.disconnectAgent(id)
}
