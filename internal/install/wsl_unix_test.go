//go:build !windows

package install

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/fault"
)

const (
	ubuntu, debian = "homes/My Ubuntu/", "homes/Debian/"
	claudeInUbuntu = "claude-code@My Ubuntu"
)

func personWithWSL(t *testing.T) person {
	p := newPerson(t)
	script, _ := filepath.Abs("../wsl/testdata/wsl.sh")
	t.Setenv("CUBBY_WSL", script)
	t.Setenv("TEST_WSL", p.root)
	p.write(ubuntu+".running", "x")
	p.write(ubuntu+".claude.json", others)
	p.write(debian+".bash_profile", "echo Welcome; export CODEX_HOME=~/work/codex\n")
	p.write(debian+"work/codex/config.toml", "model = 'x'\n")
	return p
}

func (p person) expectInWSL(want string) {
	p.t.Helper()
	var got []string
	for _, agent := range p.AgentsInWSL() {
		got = append(got, fmt.Sprint(agent.Title, " ", agent.Configured))
	}
	if strings.Join(got, ", ") != want {
		p.t.Fatalf("the agents are %q, not %s", got, want)
	}
}

func TestOnlyASearchStartsAStoppedDistribution(t *testing.T) {
	p := personWithWSL(t)
	changed := make(chan struct{})
	p.WatchWSL(t.Context(), func() { close(changed) })
	<-changed
	p.expectInWSL("Claude Code (WSL: My Ubuntu) false")
	if strings.Contains(p.read("calls"), "Debian") {
		t.Fatal(p.read("calls"))
	}
	_, err := p.SearchWSL(t.Context())
	must(t, err)
	calls := p.read("calls")
	p.AgentStates(nil)
	p.expectInWSL("Claude Code (WSL: My Ubuntu) false, Codex (WSL: Debian) false")
	p.is("calls", calls)

	must(t, os.RemoveAll(filepath.Join(p.root, ubuntu)))
	_, err = p.SearchWSL(t.Context())
	must(t, err)
	p.expectInWSL("Codex (WSL: Debian) false")
}

func TestAnAgentInWSLFromConnectToUninstall(t *testing.T) {
	p := personWithWSL(t)
	p.set("claude-code", true)
	p.set("claude-code@my ubuntu", true)
	p.set("codex@Debian", true)
	key := p.Roster.Key(claudeInUbuntu)
	p.has(ubuntu+".claude.json", p.Relay.Command, `"`+key+`"`, `/my drives/"`, `"\\\\wsl.localhost\\My Ubuntu"`)
	p.has(ubuntu+".claude/skills/cubby/SKILL.md", "control_batch")
	p.has(debian+"work/codex/config.toml", "codex@Debian")
	p.expectInWSL("Claude Code (WSL: My Ubuntu) true, Codex (WSL: Debian) true")
	for given, isAdmitted := range map[string]bool{key: true, "": false, p.Roster.Key("claude-code"): false} {
		if _, err := p.Roster.Admit(claudeInUbuntu, given); (err == nil) != isAdmitted {
			t.Errorf("the key %q: %v", given, err)
		}
	}

	must(t, os.Remove(p.Relay.Command))
	p.Relay.Command = p.write("Moved/cubby.exe", "#!/bin/sh\n")
	_, err := p.SearchWSL(t.Context())
	must(t, err)
	p.has(ubuntu+".claude.json", p.Relay.Command, key)

	p.set(claudeInUbuntu, false)
	p.is(ubuntu+".claude.json", others)
	p.is(ubuntu+".claude/skills/cubby/SKILL.md", "")
	p.has(".claude.json", "--key")
	if failures := p.Uninstall(); len(failures) > 0 || strings.Contains(p.read(debian+"work/codex/config.toml"), "cubby") {
		t.Error(failures, p.read(debian+"work/codex/config.toml"))
	}
}

func TestALookInWSLLeavesAnEntryThatThePersonHasChanged(t *testing.T) {
	p := personWithWSL(t)
	p.set(claudeInUbuntu, true)
	p.write(ubuntu+".claude.json", strings.Replace(p.read(ubuntu+".claude.json"), `"--client"`, `"--their-own", "--client"`, 1))
	_, err := p.SearchWSL(t.Context())
	must(t, err)
	p.has(ubuntu+".claude.json", "--their-own")
}

func TestWhatCannotBeDoneInWSLIsSaid(t *testing.T) {
	p := personWithWSL(t)
	for id, want := range map[string]string{"codex@Arch": `no distribution "Arch"`, "trae@Debian": "no client", "qwen@Debian": "was not found"} {
		if _, err := p.SetAgent(id, true); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), want) || p.Roster.Key(id) != "" {
			t.Errorf("%s: %v", id, err)
		}
	}
	p.set(claudeInUbuntu, true)
	p.write("stub", "x")
	if _, err := p.SetAgent(claudeInUbuntu, false); err == nil || !strings.Contains(err.Error(), "still have Cubby's entry") || !p.Roster.IsDisconnected(claudeInUbuntu) {
		t.Error(err)
	}
}
