//go:build !windows

package install

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/clientconfig"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/platform/disk"
)

// person is a user's folder, with a Cubby whose program is a script.
type person struct {
	Installation
	t    *testing.T
	root string
}

func newPerson(t *testing.T) person {
	root := t.TempDir()
	for _, name := range clientconfig.Variables() {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", root)
	t.Setenv("LOCALAPPDATA", root)
	t.Setenv("CUBBY_DESKTOP", root)
	i, err := Of(home.Dir(filepath.Join(root, "data")))
	must(t, err)
	p := person{i, t, root}
	p.Relay = clientconfig.Entry{Command: p.write("My Apps/cubby.exe", "#!/bin/sh\n"), Args: []string{"stdio"}}
	return p
}

func (p person) write(name, text string) string {
	path := filepath.Join(p.root, name)
	must(p.t, disk.Ensure(path, []byte(text), 0o755))
	return path
}

func (p person) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(p.root, name))
	return string(text)
}

func (p person) set(id string, on bool) string {
	p.t.Helper()
	next, err := p.SetAgent(id, on)
	must(p.t, err)
	return next.String()
}

func (p person) has(name string, parts ...string) {
	p.t.Helper()
	for _, part := range parts {
		if !strings.Contains(p.read(name), part) {
			p.t.Fatalf("%s lacks %s:\n%s", name, part, p.read(name))
		}
	}
}

func (p person) is(name, want string) {
	p.t.Helper()
	if got := p.read(name); got != want {
		p.t.Fatalf("%s holds %.300q, not %q", name, got, want)
	}
}

const (
	oldCline    = ".config/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json"
	newCline    = ".cline/data/settings/cline_mcp_settings.json"
	oldWindsurf = ".codeium/windsurf/mcp_config.json"
	newWindsurf = ".config/devin/mcp_config.json"
	others      = "{\"mcpServers\": {\r\n\t\"mine\": {\"command\":   \"x\"}\r\n}}"
	released    = "{\"mcpServers\": {\r\n\t\"mine\": {\"command\":   \"x\"},\r\n\t\"cubby\": {\"command\": \"/gone/cubby\", \"args\": [\"stdio\"], \"timeout\": 77}\r\n}}"
)

func TestAnEntryInAFormerFileMovesOrGoes(t *testing.T) {
	for id, files := range map[string][2]string{"cline": {oldCline, newCline}, "windsurf": {oldWindsurf, newWindsurf}} {
		for name, change := range map[string]func(person){
			"start":      func(p person) { p.FollowExecutable(); p.has(files[1], `"timeout": 77`, "My Apps", "--key") },
			"connect":    func(p person) { p.set(id, true); p.has(files[1], "My Apps", "--key") },
			"disconnect": func(p person) { p.set(id, false); p.is(files[1], others) },
			"uninstall":  func(p person) { p.Uninstall(); p.is(files[1], others) },
		} {
			t.Run(id+"/"+name, func(t *testing.T) {
				p := newPerson(t)
				p.write(files[0], released)
				p.write(files[1], others)
				change(p)
				p.is(files[0], others)
				p.set(id, false)
				p.is(files[1], others)
			})
		}
	}
}

func TestAnEntryThatClineHasImported(t *testing.T) {
	p := newPerson(t)
	p.write(".cline/data/globalState.json", `{"__vscodeLegacyMcpSettingsMigration": {"sources": {"vscodeGlobalStorage": {}}}}`)
	p.write(oldCline, released)
	p.write(newCline, others)
	p.FollowExecutable()
	p.is(newCline, others) // the person has deleted it there

	p.write(newCline, `{"mcpServers": {"cubby": {"transport": {"type": "stdio", "command": "/gone/cubby", "args": ["stdio"]}, "timeout": 77}}}`)
	p.FollowExecutable()
	p.is(newCline, fmt.Sprintf(`{"mcpServers": {"cubby": {"transport": {"type": "stdio", "command": %q, "args": ["stdio", "--client", "cline", "--key", %q]}, "timeout": 77}}}`, p.Relay.Command, p.Roster.Key("cline")))
}

func TestTheFileIsTheOneThatTheInstalledClientReads(t *testing.T) {
	for _, test := range []struct{ id, trace, variable, value, want string }{
		{id: "cline", trace: ".vscode/extensions/saoudrizwan.claude-dev-3.36.1/a", want: oldCline},
		{id: "cline", trace: ".vscode/extensions/saoudrizwan.claude-dev-4.1.26/a", want: newCline},
		{id: "cline", variable: "CLINE_DIR", value: "c", want: "c/data/settings/cline_mcp_settings.json"},
		{id: "cline", variable: "CLINE_DATA_DIR", value: "d", want: "d/settings/cline_mcp_settings.json"},
		{id: "cline", variable: "CLINE_MCP_SETTINGS_PATH", value: "m.json", want: "m.json"},
		{id: "windsurf", trace: ".codeium/windsurf/a", want: oldWindsurf},
		{id: "windsurf", want: newWindsurf},
	} {
		p := newPerson(t)
		p.write(oldCline, others)
		if test.trace != "" {
			p.write(test.trace, "x")
		} else if test.variable != "" {
			t.Setenv(test.variable, filepath.Join(p.root, test.value))
		}
		p.set(test.id, true)
		p.has(test.want, "--key")
	}
}

func TestGeminiAndCodexShareOneSkill(t *testing.T) {
	const own, shared = ".gemini/skills/cubby/SKILL.md", ".agents/skills/cubby/SKILL.md"
	p := newPerson(t)
	old, err := os.ReadFile("../clientconfig/testdata/skill-0.2.0.txt")
	must(t, err)
	p.write(own, string(old))
	p.write(".gemini/settings.json", released)
	p.FollowExecutable()
	p.is(own, "")
	p.set("codex", true)
	p.set("codex", false)
	p.has(shared, "control_batch")
	if next := p.set("gemini", true); !strings.Contains(next, "/permissions") {
		t.Error(next)
	}
	p.set("gemini", false)
	p.is(shared, "")

	p.write(own, "mine")
	p.set("gemini", true)
	p.is(shared, "") // it would override theirs
}

func TestClaudeDesktopIsNotConnectedWhileItRuns(t *testing.T) {
	p := newPerson(t)
	cat, err := os.ReadFile("/bin/cat")
	must(t, err)
	start := func(name string) (end func()) {
		program := exec.Command(p.write(name, string(cat)))
		program.Args[0] = "cat"
		input, _ := program.StdinPipe()
		must(t, program.Start())
		return func() { _, _ = input.Close(), program.Wait() }
	}
	defer start(".local/bin/claude.exe")() // Claude Code
	quit := start("AnthropicClaude/app-1.2/claude.exe")
	if _, err := p.SetAgent("claude-desktop", true); !fault.Is(err, fault.Busy) {
		t.Error(err)
	}
	p.is(".config/Claude/claude_desktop_config.json", "")
	quit()
	p.set("claude-desktop", true)
	p.has(".config/Claude/claude_desktop_config.json", "--key")
}
