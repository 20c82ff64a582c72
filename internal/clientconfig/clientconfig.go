// Package clientconfig adds Cubby to the settings of MCP clients, and takes it out again.
package clientconfig

import (
	"runtime"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/textfile"
)

const serverKey = "cubby"

// Entry is how a client starts the stdio relay. It holds no token and no port.
type Entry struct {
	Type    string   `json:"type,omitempty" toml:"-"`
	Command string   `json:"command" toml:"command"`
	Args    []string `json:"args" toml:"args"`
	// Env is set only for a client without a file. A file can hold anything here, and keeps it.
	Env any `json:"env,omitempty" toml:"-"`
}

// Client is an MCP client that Cubby knows.
type Client struct {
	ID    string
	Title string
	// File holds its servers; it is "" for a client that takes them by a link.
	File string

	// NeedsTrust says that it starts no server in a folder that the person has not trusted.
	NeedsTrust bool

	// files is where File is; nil stands for this computer's own.
	files Files
	// formerFile is where an earlier release of the client kept its servers, and formerSkills where an earlier Cubby put its skill.
	formerFile, formerSkills string
	// hasImported reports whether the client has taken over the servers of formerFile already.
	hasImported func() bool
	// isOpen reports whether the client runs, for one that then writes its file anew from memory.
	isOpen func() bool
	// sign exists once the client is installed.
	sign   string
	format format
	// announces is part of the name that it gives itself over MCP, in lower case. Spellings have | between them.
	announces string
	// skills is its folder of skills, if it takes any.
	skills string
	link   func(Entry) string
	// refusesSpaces says that it cannot start a program whose path has one.
	refusesSpaces bool
}

// IDs lists what Find takes.
func IDs() (ids []string) {
	for _, client := range All() {
		ids = append(ids, client.ID)
	}
	return ids
}

// Find returns the client with this ID. Of one in WSL, it gives only the names.
func Find(id string) (Client, error) {
	if kind, distribution, isInWSL := strings.Cut(id, wslMark); isInWSL {
		return findInWSL(kind, distribution)
	}
	for _, client := range All() {
		if client.ID == id {
			return client, nil
		}
	}
	return Client{}, fault.New(fault.InvalidArgument, "There is no client %q. Use one of: %s.", id, strings.Join(IDs(), ", "))
}

// Announces reports whether an MCP client of this name is this one.
func (c Client) Announces(name string) bool {
	return slices.ContainsFunc(strings.Split(c.announces, "|"), func(part string) bool { return strings.Contains(strings.ToLower(name), part) })
}

// RelayEntry returns the relay's entry with this client's ID added, and its key unless that is "".
func (c Client) RelayEntry(relay Entry, key string) Entry {
	if c.refusesSpaces && runtime.GOOS == "windows" && strings.Contains(relay.Command, " ") {
		relay = throughCmd(relay)
	}
	relay.Args = slices.Concat(relay.Args, []string{"--client", c.ID})
	if key != "" {
		relay.Args = append(relay.Args, "--key", key)
	}
	return relay
}

// IsOwn reports whether an entry in the client's file has the relay's arguments, with or without the client's ID and a key.
// The arguments name the data folder; the program's path does not count, since the program may have moved.
func (c Client) IsOwn(found, relay Entry) bool {
	return slices.Equal(found.Args, relay.Args) || slices.Equal(found.Args, c.RelayEntry(relay, found.Key()).Args)
}

// WouldUndoChanges reports whether the client runs now, and would write its file anew without a change that Cubby makes.
func (c Client) WouldUndoChanges() bool { return c.isOpen != nil && c.isOpen() }

// ClientID returns the ID that the entry gives its relay, or "".
func (e Entry) ClientID() string { return e.option("--client") }

// Key returns the key that the entry gives its relay, or "".
func (e Entry) Key() string { return e.option("--key") }

func (e Entry) option(name string) (value string) {
	for i, arg := range e.Args {
		if joined, isJoined := strings.CutPrefix(arg, name+"="); isJoined {
			value = joined
		} else if arg == name && i+1 < len(e.Args) {
			value = e.Args[i+1]
		}
	}
	return value
}

// Snippet is the entry as a client without a file imports it.
func Snippet(entry Entry) string {
	entry.Type = "stdio"
	return Configuration(entry)
}

// Configuration puts an entry of any kind under Cubby's key, in the JSON that clients import.
func Configuration(entry any) string {
	return string(textfile.Marshal(map[string]any{"mcpServers": map[string]any{serverKey: entry}}, "", "  "))
}
