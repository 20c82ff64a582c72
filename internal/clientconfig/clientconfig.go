// Package clientconfig adds Cubby to the settings of MCP clients, and takes it out again.
package clientconfig

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
	"cubby/internal/textfile"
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
	// File holds its servers; it is "" for a client that takes them by a link.
	File string

	// sign exists once the client is installed.
	sign   string
	format format
	// announces is part of the name that it gives itself over MCP, in lower case.
	announces string
	// skills is its folder of skills, if it takes any.
	skills string
	link   func(Entry) string
}

// All lists the clients, with this user's paths.
func All() []Client {
	home, _ := os.UserHomeDir()
	config, _ := os.UserConfigDir()
	under := func(base string, parts ...string) string { return filepath.Join(append([]string{base}, parts...)...) }
	inFolder := func(id, title, announces, folder, file string, format format) Client {
		return Client{ID: id, Title: title, announces: announces, sign: folder, File: under(folder, file), format: format, skills: under(folder, "skills")}
	}
	plain, typed := jsonFormat{section: "mcpServers"}, jsonFormat{section: "mcpServers", kind: "stdio"}
	claudeCode := inFolder("claude-code", "Claude Code", "claude-code", cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), under(home, ".claude")), "", typed)
	claudeCode.File = under(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home), ".claude.json")
	openCode := under(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), under(home, ".config")), "opencode")
	// Cline's editor extension and its command line each have a folder of their own.
	cline := firstExisting(under(config, "Code", "User", "globalStorage", "saoudrizwan.claude-dev"), under(home, ".cline", "data"))
	return []Client{
		claudeCode,
		inFolder("claude-desktop", "Claude Desktop", "claude-ai", claudeDesktopFolder(config), "claude_desktop_config.json", plain).withSkillsIn(""),
		inFolder("cursor", "Cursor", "cursor", under(home, ".cursor"), "mcp.json", typed),
		inFolder("vscode", "VS Code", "visual studio code", under(config, "Code", "User"), "mcp.json", jsonFormat{section: "servers", kind: "stdio"}).
			withSkillsIn(under(home, ".copilot", "skills")),
		inFolder("codex", "Codex", "codex", cmp.Or(os.Getenv("CODEX_HOME"), under(home, ".codex")), "config.toml", tomlFormat{}).
			withSkillsIn(under(home, ".agents", "skills")),
		inFolder("gemini", "Gemini CLI", "gemini", under(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini"), "settings.json", plain),
		cherryStudio(config),
		inFolder("qwen", "Qwen Code", "qwen", under(home, ".qwen"), "settings.json", plain),
		inFolder("kimi", "Kimi Code", "kimi", cmp.Or(os.Getenv("KIMI_CODE_HOME"), under(home, ".kimi-code")), "mcp.json", plain),
		inFolder("opencode", "OpenCode", "opencode", openCode, filepath.Base(firstExisting(under(openCode, "opencode.json"), under(openCode, "opencode.jsonc"))),
			jsonFormat{section: "mcp", kind: "local", hasCommandList: true}),
		inFolder("windsurf", "Windsurf", "windsurf", under(home, ".codeium", "windsurf"), "mcp_config.json", plain),
		inFolder("cline", "Cline", "cline", cline, under("settings", "cline_mcp_settings.json"), plain).withSkillsIn(under(home, ".cline", "skills")),
		trae(home),
	}
}

func (c Client) withSkillsIn(folder string) Client {
	c.skills = folder
	return c
}

// firstExisting gives the first path if none exists.
func firstExisting(paths ...string) string {
	return paths[max(slices.IndexFunc(paths, disk.Exists), 0)]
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

// Announces reports whether an MCP client of this name is this one.
func (c Client) Announces(name string) bool {
	return strings.Contains(strings.ToLower(name), c.announces)
}

// RelayEntry returns the relay's entry with this client's ID added, and its key unless that is "".
func (c Client) RelayEntry(relay Entry, key string) Entry {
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
