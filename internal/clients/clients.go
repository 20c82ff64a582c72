// Package clients adds Cubby to the settings of MCP clients, and takes it out again.
package clients

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

const serverKey = "cubby"

// Entry is how a client starts the stdio relay. It holds no token and no port.
type Entry struct {
	Type    string   `json:"type,omitempty" toml:"-"`
	Command string   `json:"command" toml:"command"`
	Args    []string `json:"args" toml:"args"`
}

// Client is an MCP client that Cubby knows.
type Client struct {
	ID    string
	Title string
	// File holds its servers; it is "" for a client that takes them by paste.
	File string

	// sign exists once the client is installed.
	sign   string
	format format
	// announces is part of the name that it gives itself over MCP, in lower case.
	announces string
}

// All lists the clients, with this user's paths.
func All() []Client {
	home, _ := os.UserHomeDir()
	config, _ := os.UserConfigDir()
	inFolder := func(id, title, announces, folder, file string, format format) Client {
		return Client{ID: id, Title: title, announces: announces, sign: folder, File: filepath.Join(folder, file), format: format}
	}
	plain := jsonFormat{section: "mcpServers"}
	claudeCode := inFolder("claude-code", "Claude Code", "claude-code", cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home), ".claude.json", jsonFormat{"mcpServers", "stdio"})
	claudeCode.sign = cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	return []Client{
		claudeCode,
		inFolder("claude-desktop", "Claude Desktop", "claude-ai", claudeDesktopFolder(config), "claude_desktop_config.json", plain),
		inFolder("cursor", "Cursor", "cursor", filepath.Join(home, ".cursor"), "mcp.json", jsonFormat{"mcpServers", "stdio"}),
		inFolder("vscode", "VS Code", "visual studio code", filepath.Join(config, "Code", "User"), "mcp.json", jsonFormat{"servers", "stdio"}),
		inFolder("codex", "Codex", "codex", cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex")), "config.toml", tomlFormat{}),
		inFolder("gemini", "Gemini CLI", "gemini", filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini"), "settings.json", plain),
		{ID: "cherry-studio", Title: "Cherry Studio", announces: "cherry", sign: filepath.Join(config, "CherryStudio")},
	}
}

// The Store's build sees a private copy of APPDATA.
func claudeDesktopFolder(config string) string {
	packages := filepath.Join(os.Getenv("LOCALAPPDATA"), "Packages")
	if filepath.IsAbs(packages) {
		entries, _ := os.ReadDir(packages)
		for _, entry := range entries {
			folder := filepath.Join(packages, entry.Name(), "LocalCache", "Roaming", "Claude")
			if strings.HasPrefix(entry.Name(), "Claude_") && disk.Exists(folder) {
				return folder
			}
		}
	}
	return filepath.Join(config, "Claude")
}

// IDs lists what Find takes.
func IDs() (ids []string) {
	for _, client := range All() {
		ids = append(ids, client.ID)
	}
	return ids
}

// Find returns the client with this ID.
func Find(id string) (Client, error) {
	for _, client := range All() {
		if client.ID == id {
			return client, nil
		}
	}
	return Client{}, fault.New(fault.InvalidArgument, "There is no client %q. Use one of: %s.", id, strings.Join(IDs(), ", "))
}

// IsInstalled reports whether the client has left its traces for this user.
func (c Client) IsInstalled() bool { return disk.Exists(c.sign) || c.File != "" && disk.Exists(c.File) }

// Announces reports whether an MCP client of this name is this one.
func (c Client) Announces(name string) bool {
	return strings.Contains(strings.ToLower(name), c.announces)
}

// RelayEntry returns the relay's entry with this client's ID added.
func (c Client) RelayEntry(relay Entry) Entry {
	relay.Args = slices.Concat(relay.Args, []string{"--client", c.ID})
	return relay
}

// IsOwn reports whether an entry in the client's file has the relay's arguments, with or without the client's ID.
// The arguments name the data folder; the program's path does not count, since the program may have moved.
func (c Client) IsOwn(found, relay Entry) bool {
	return slices.Equal(found.Args, relay.Args) || slices.Equal(found.Args, c.RelayEntry(relay).Args)
}

// Snippet is the entry as a client without a file imports it.
func Snippet(entry Entry) string {
	entry.Type = "stdio"
	return Configuration(entry)
}

// Configuration puts an entry of any kind under Cubby's key, in the JSON that clients import.
func Configuration(entry any) string {
	return string(marshal(map[string]any{"mcpServers": map[string]any{serverKey: entry}}, "", "  "))
}
