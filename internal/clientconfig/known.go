package clientconfig

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cubby/internal/platform/disk"
	"cubby/internal/platform/proc"
)

var (
	plain = jsonFormat{section: "mcpServers"}
	typed = jsonFormat{section: "mcpServers", kind: "stdio"}
)

// user is where one person's clients keep their files, on this computer or in a distribution of WSL.
type user struct {
	home   string
	getenv func(string) string
	exists func(path string) bool
}

func (u user) at(parts ...string) string { return filepath.Join(append([]string{u.home}, parts...)...) }

// folder is the one that a variable names, or else one in the user's home.
func (u user) folder(variable string, parts ...string) string {
	return cmp.Or(strings.TrimSpace(u.getenv(variable)), u.at(parts...))
}

func inFolder(id, title, announces, folder, file string, format format) Client {
	return Client{ID: id, Title: title, announces: announces, sign: folder, File: filepath.Join(folder, file), format: format, skills: filepath.Join(folder, "skills")}
}

func (c Client) withSkillsIn(folder string) Client {
	c.skills = folder
	return c
}

// All lists the clients, with this user's paths.
func All() []Client {
	home, _ := os.UserHomeDir()
	config, _ := os.UserConfigDir()
	u := user{home, os.Getenv, disk.Exists}
	return []Client{
		u.claudeCode(),
		claudeDesktop(config),
		inFolder("cursor", "Cursor", "cursor", u.at(".cursor"), "mcp.json", typed),
		inFolder("vscode", "VS Code", "visual studio code", filepath.Join(config, "Code", "User"), "mcp.json", jsonFormat{section: "servers", kind: "stdio"}).
			withSkillsIn(u.at(".copilot", "skills")),
		u.codex(), u.gemini(), cherryStudio(config), u.qwen(), u.kimi(), u.openCode(), u.devin(config), u.clineWithEditor(config), trae(home),
	}
}

// inTerminal lists the clients that run in a terminal, and so also in WSL.
func (u user) inTerminal() []Client {
	return []Client{u.claudeCode(), u.codex(), u.gemini(), u.qwen(), u.kimi(), u.openCode(), u.cline()}
}

func (u user) claudeCode() Client {
	c := inFolder("claude-code", "Claude Code", "claude-code", u.folder("CLAUDE_CONFIG_DIR", ".claude"), "", typed)
	c.File = filepath.Join(u.folder("CLAUDE_CONFIG_DIR"), ".claude.json")
	return c
}

func (u user) codex() Client {
	return inFolder("codex", "Codex", "codex", u.folder("CODEX_HOME", ".codex"), "config.toml", tomlFormat{}).withSkillsIn(u.at(".agents", "skills"))
}

// gemini shares Codex's skill. It reads that folder as well as its own, and warns at each start of a skill that is in both.
func (u user) gemini() Client {
	home := u.folder("GEMINI_CLI_HOME")
	c := inFolder("gemini", "Gemini CLI", "gemini", filepath.Join(home, ".gemini"), "settings.json", plain)
	c.formerSkills, c.skills = c.skills, filepath.Join(home, ".agents", "skills")
	c.NeedsTrust = true
	return c
}

func (u user) qwen() Client {
	return inFolder("qwen", "Qwen Code", "qwen", u.at(".qwen"), "settings.json", plain)
}

func (u user) kimi() Client {
	return inFolder("kimi", "Kimi Code", "kimi", u.folder("KIMI_CODE_HOME", ".kimi-code"), "mcp.json", plain)
}

func (u user) openCode() Client {
	folder, file := filepath.Join(u.folder("XDG_CONFIG_HOME", ".config"), "opencode"), "opencode.json"
	if hasJSON, hasJSONC := u.exists(filepath.Join(folder, file)), u.exists(filepath.Join(folder, file+"c")); hasJSONC && !hasJSON {
		file += "c"
	}
	return inFolder("opencode", "OpenCode", "opencode", folder, file, jsonFormat{section: "mcp", kind: "local", hasCommandList: true})
}

// devin keeps the ID of Windsurf, as it was called. It reads skills from Windsurf's folder too.
func (u user) devin(config string) Client {
	c := inFolder("windsurf", "Devin (Windsurf)", "windsurf|devin", u.at(".codeium", "windsurf"), "mcp_config.json", plain)
	// A Windsurf from before the new name reads only its old file.
	if folder := filepath.Join(config, "devin"); u.exists(folder) || !u.exists(c.sign) {
		c.formerFile, c.sign, c.File = c.File, folder, filepath.Join(folder, "mcp_config.json")
	}
	return c
}

const clineFile = "cline_mcp_settings.json"

// cline has one file for its command line and its editor extensions.
func (u user) cline() Client {
	folder := u.folder("CLINE_DIR", ".cline")
	data := cmp.Or(strings.TrimSpace(u.getenv("CLINE_DATA_DIR")), filepath.Join(folder, "data"))
	c := inFolder("cline", "Cline", "cline", data, filepath.Join("settings", clineFile), jsonFormat{section: "mcpServers", nest: "transport"})
	c.File = cmp.Or(strings.TrimSpace(u.getenv("CLINE_MCP_SETTINGS_PATH")), c.File)
	return c.withSkillsIn(filepath.Join(folder, "skills"))
}

// clineWithEditor adds the file in VS Code's storage. Up to version 3 the extension reads only that, and later ones import it once.
func (u user) clineWithEditor(config string) Client {
	const extension = "saoudrizwan.claude-dev"
	c := u.cline()
	c.formerFile = filepath.Join(config, "Code", "User", "globalStorage", extension, "settings", clineFile)
	state := filepath.Join(c.sign, "globalState.json")
	c.hasImported = func() bool {
		text, _ := disk.Read(state)
		return bytes.Contains(text, []byte(`"vscodeGlobalStorage"`))
	}
	if u.exists(filepath.Dir(c.formerFile)) {
		extensions := os.DirFS(u.at(".vscode", "extensions"))
		all, _ := fs.Glob(extensions, extension+"-*")
		if old, _ := fs.Glob(extensions, extension+"-[0-3].*"); len(old) > 0 && len(old) == len(all) {
			c.File, c.sign, c.formerFile = c.formerFile, filepath.Dir(c.formerFile), ""
		}
	}
	return c
}

func claudeDesktop(config string) Client {
	local, folder := os.Getenv("LOCALAPPDATA"), filepath.Join(config, "Claude")
	// The Store's build sees a private copy of APPDATA.
	if packages := filepath.Join(local, "Packages"); filepath.IsAbs(packages) {
		if copies, _ := fs.Glob(os.DirFS(packages), "Claude_*/LocalCache/Roaming/Claude"); len(copies) > 0 {
			folder = filepath.Join(packages, copies[0])
		}
	}
	c := inFolder("claude-desktop", "Claude Desktop", "claude-ai", folder, "claude_desktop_config.json", plain).withSkillsIn("")
	// Claude Code's program has the same name, so the folder decides.
	c.isOpen = func() bool {
		return slices.ContainsFunc(proc.ProgramsNamed("claude.exe"), func(program string) bool {
			program = strings.ToLower(program)
			return strings.Contains(program, `\windowsapps\claude_`) || strings.HasPrefix(program, strings.ToLower(filepath.Join(local, "AnthropicClaude")))
		})
	}
	return c
}
