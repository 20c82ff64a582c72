//go:build linux && agents

package e2e

import (
	"context"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// realAgent is a client from npm. MODEL in its fields stands for the stand-in model's address.
// Each has its telemetry and its update check switched off.
type realAgent struct {
	id, file, settings string
	env, command       []string
}

var realAgents = []realAgent{{
	id: "gemini", file: ".gemini/settings.json",
	settings: `{"security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": false}}, "privacy": {"usageStatisticsEnabled": false},
		"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}}`,
	env:     []string{"GOOGLE_GEMINI_BASE_URL=MODEL", "GEMINI_API_KEY=none"},
	command: []string{".bin/gemini", "--yolo", "--model", "gemini-2.5-pro", "--prompt"},
}, {
	id: "qwen", file: ".qwen/settings.json",
	settings: `{"security": {"auth": {"selectedType": "openai"}}, "privacy": {"usageStatisticsEnabled": false}, "general": {"enableAutoUpdate": false},
		"model": {"generationConfig": {"modalities": {"image": true}}}}`,
	env:     []string{"OPENAI_BASE_URL=MODEL/v1", "OPENAI_API_KEY=none", "OPENAI_MODEL=qwen3-vl-plus"},
	command: []string{".bin/qwen", "--yolo", "--prompt"},
}, {
	id: "codex", file: ".codex/config.toml",
	settings: "model = 'stand-in'\nmodel_provider = 'local'\ncheck_for_update_on_startup = false\n[analytics]\nenabled = false\n[features]\nplugins = false\n" +
		"[model_providers.local]\nname = 'local'\nbase_url = 'MODEL/v1'\nwire_api = 'responses'\n",
	command: []string{".bin/codex", "exec", "--skip-git-repo-check", "--dangerously-bypass-approvals-and-sandbox"},
}, {
	id: "opencode", file: ".config/opencode/opencode.json",
	settings: `{"autoupdate": false, "share": "disabled", "model": "local/stand-in", "provider": {"local": {"npm": "@ai-sdk/openai-compatible",
		"options": {"baseURL": "MODEL/v1"}, "models": {"stand-in": {"attachment": true, "modalities": {"input": ["text", "image"], "output": ["text"]}}}}}}`,
	env:     []string{"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1"},
	command: []string{"opencode-linux-x64/bin/opencode", "run"},
}, {
	id: "claude-code", file: ".claude.json", settings: "{}",
	env:     []string{"ANTHROPIC_BASE_URL=MODEL", "ANTHROPIC_API_KEY=none", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "ENABLE_TOOL_SEARCH=false"},
	command: []string{"@anthropic-ai/claude-code-linux-x64/claude", "--allowedTools=mcp__cubby", "--print"},
}}

func TestRealAgents(t *testing.T) {
	modules := os.Getenv("CUBBY_AGENTS")
	if modules == "" {
		t.Fatal("CUBBY_AGENTS is not set. Run this test with scripts/agents.sh.")
	}
	c := startCubby(t)
	a, _ := c.agent("sse").open("工作", "about:blank")
	for _, client := range realAgents {
		t.Run(client.id, func(t *testing.T) {
			s := newSite(t)
			a.visit(s.page(`<p>Invoice 4711</p><button onclick="report('paid')">Pay</button>`))
			standIn := &model{script: []toolCall{
				{"control_page", args{"isolationName": "工作", "format": "outline"}},
				{"control_click", args{"isolationName": "工作", "selector": "text=Pay"}},
				{"control_screenshot", args{"isolationName": "工作"}},
			}}
			server := httptest.NewServer(standIn)
			defer server.Close()
			writeFile(t, filepath.Join(c.root, client.file), strings.ReplaceAll(client.settings, "MODEL/", server.URL+"/"))
			c.mustRun("connect", client.id)
			defer c.mustRun("disconnect", client.id)

			ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
			defer cancel()
			cmd := exec.CommandContext(ctx, filepath.Join(modules, client.command[0]), append(client.command[1:], "Pay the invoice.")...)
			cmd.Dir, cmd.Env, cmd.WaitDelay = t.TempDir(), c.env, time.Second
			for _, variable := range client.env {
				cmd.Env = append(cmd.Env, strings.Replace(variable, "=MODEL", "="+server.URL, 1))
			}
			output, err := cmd.CombinedOutput()
			if err != nil || len(standIn.heard) <= len(standIn.script) {
				t.Fatalf("%v, after %d turns:\n%s", err, len(standIn.heard), output)
			}
			for turn, want := range map[int]string{0: "own signed-in browsers|cubby/SKILL.md", 1: "Invoice 4711", 3: "iVBORw0KGgo"} {
				if !regexp.MustCompile(want).MatchString(standIn.heard[turn]) {
					t.Errorf("in turn %d, the model did not get %q (the skill, the page or the picture)", turn, want)
				}
			}
			s.expect("paid")
		})
	}
}
