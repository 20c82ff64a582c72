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
	id, model, file, settings string
	env, command              []string
	writesScripts             bool
}

// codexWith names a model that Codex knows, since that decides whether it runs in code mode.
func codexWith(model string, isInCodeMode bool) realAgent {
	return realAgent{
		id: "codex", model: model, file: ".codex/config.toml", writesScripts: isInCodeMode,
		settings: "model_provider = 'local'\ncheck_for_update_on_startup = false\n[analytics]\nenabled = false\n[features]\nplugins = false\n" +
			"[model_providers.local]\nname = 'local'\nbase_url = 'MODEL/v1'\nwire_api = 'responses'\n",
		command: []string{".bin/codex", "exec", "--skip-git-repo-check", "--dangerously-bypass-approvals-and-sandbox", "--model", model},
	}
}

var realAgents = []realAgent{{
	id: "gemini", model: "gemini-2.5-pro", file: ".gemini/settings.json",
	settings: `{"security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": false}}, "privacy": {"usageStatisticsEnabled": false},
		"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}}`,
	env:     []string{"GOOGLE_GEMINI_BASE_URL=MODEL", "GEMINI_API_KEY=none"},
	command: []string{".bin/gemini", "--yolo", "--model", "gemini-2.5-pro", "--prompt"},
}, {
	id: "qwen", model: "qwen3-vl-plus", file: ".qwen/settings.json",
	settings: `{"security": {"auth": {"selectedType": "openai"}}, "privacy": {"usageStatisticsEnabled": false}, "general": {"enableAutoUpdate": false},
		"model": {"generationConfig": {"modalities": {"image": true}}}}`,
	env:     []string{"OPENAI_BASE_URL=MODEL/v1", "OPENAI_API_KEY=none", "OPENAI_MODEL=qwen3-vl-plus"},
	command: []string{".bin/qwen", "--yolo", "--prompt"},
}, codexWith("gpt-5.5", false), codexWith("gpt-6.2-sol", true), {
	id: "opencode", model: "kimi-k2.5", file: ".config/opencode/opencode.json",
	settings: `{"autoupdate": false, "share": "disabled", "model": "local/kimi-k2.5", "provider": {"local": {"npm": "@ai-sdk/openai-compatible",
		"options": {"baseURL": "MODEL/v1"}, "models": {"kimi-k2.5": {"attachment": true, "modalities": {"input": ["text", "image"], "output": ["text"]}}}}}}`,
	env:     []string{"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1"},
	command: []string{"opencode-linux-x64/bin/opencode", "run"},
}, {
	id: "claude-code", model: "default", file: ".claude.json", settings: "{}",
	env:     []string{"ANTHROPIC_BASE_URL=MODEL", "ANTHROPIC_API_KEY=none", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "ENABLE_TOOL_SEARCH=false"},
	command: []string{"@anthropic-ai/claude-code-linux-x64/claude", "--allowedTools=mcp__cubby", "--print"},
}}

// pictureBlock finds a PNG in an image block of any of the models' APIs. Inside a text, its quotes would be escaped.
var pictureBlock = regexp.MustCompile(`"(url|image_url|data)": ?"(data:image/png;base64,)?iVBORw0KGgo`)

// longTable is a table in Chinese, with the calls that begin to read it.
type longTable struct {
	about, mark string
	rows        int
	calls       []toolCall
}

func longTables(s *site) (tables []longTable) {
	add := func(about, mark string, rows int, tool string, given args) {
		given["isolationName"] = "工作"
		open := toolCall{"control_batch", args{"isolationName": "工作", "steps": []args{
			{"tool": "navigate", "arguments": args{"url": s.page(tableOf(orders(mark, rows)) + "<p>" + about)}},
			{"tool": "wait", "arguments": args{"until": "text", "value": about}},
		}}}
		tables = append(tables, longTable{about, mark, rows, []toolCall{open, {tool, given}}})
	}
	add("the outline", "子", 700, "control_page", args{"format": "outline"})
	add("the default read", "丑", 900, "control_page", args{})
	add("the extracted rows", "寅", 700, "control_extract", args{})
	add("a failed batch", "卯", 600, "control_batch", args{"steps": []args{
		{"tool": "exec", "arguments": args{"expression": "document.body.innerText"}},
		{"tool": "exec", "arguments": args{"expression": `report("failed"); throw 1`}},
	}})
	return tables
}

func TestRealAgents(t *testing.T) {
	modules := os.Getenv("CUBBY_AGENTS")
	if modules == "" {
		t.Fatal("CUBBY_AGENTS is not set. Run this test with scripts/agents.sh.")
	}
	c := startCubby(t)
	a, _ := c.agent("sse").open("工作", "about:blank")
	for _, client := range realAgents {
		t.Run(client.id+"/"+client.model, func(t *testing.T) {
			s := newSite(t)
			a.visit(s.page(`<p>Invoice 4711</p><button onclick="report('paid')">Pay</button>`))
			standIn := &model{writesScripts: client.writesScripts, script: []toolCall{
				{"control_page", args{"isolationName": "工作", "format": "outline"}},
				{"control_click", args{"isolationName": "工作", "selector": "text=Pay"}},
				{"control_screenshot", args{"isolationName": "工作"}},
			}}
			tables := longTables(s)
			for _, table := range tables {
				standIn.script = append(standIn.script, table.calls...)
			}
			server := httptest.NewServer(standIn)
			defer server.Close()
			writeFile(t, filepath.Join(c.root, client.file), strings.ReplaceAll(client.settings, "MODEL/", server.URL+"/"))
			c.mustRun("connect", client.id)
			defer c.mustRun("disconnect", client.id)

			ctx, cancel := context.WithTimeout(t.Context(), 4*patience)
			defer cancel()
			cmd := exec.CommandContext(ctx, filepath.Join(modules, client.command[0]), append(client.command[1:], "Pay the invoice.")...)
			cmd.Dir, cmd.Env, cmd.WaitDelay = t.TempDir(), c.env, time.Second
			for _, variable := range client.env {
				cmd.Env = append(cmd.Env, strings.Replace(variable, "=MODEL", "="+server.URL, 1))
			}
			output, err := cmd.CombinedOutput()
			if err != nil || standIn.made < len(standIn.script) {
				t.Fatalf("%v, after %d turns:\n%s", err, len(standIn.heard), output)
			}
			for turn, want := range map[int]string{0: "own signed-in browsers|cubby/SKILL.md", 1: "Invoice 4711", 3: "iVBORw0KGgo"} {
				if !regexp.MustCompile(want).MatchString(standIn.heard[turn]) {
					t.Errorf("in turn %d, the model did not get %q (the skill, the page or the picture)", turn, want)
				}
			}
			if !pictureBlock.MatchString(standIn.heard[3]) || strings.Count(standIn.heard[3], "iVBORw0KGgo") != 1 {
				t.Error("the picture did not reach the model once, as a picture")
			}
			for _, table := range tables {
				// Each request has the conversation so far, from which a client may drop old replies.
				most := make([]int, table.rows)
				for _, request := range standIn.heard {
					for row, times := range timesSeen(request, table.mark, table.rows) {
						most[row] = max(most[row], times)
					}
				}
				expectEachOnce(t, table.about, most)
			}
			t.Logf("%d turns", len(standIn.heard))
			s.expect("paid", "failed")
		})
	}
}
