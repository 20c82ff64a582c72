package mcp

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/gate"
	"cubby/internal/owner"
	"cubby/internal/presence"
)

// sample gives a value that a parameter accepts.
func sample(p param, file string) any {
	switch {
	case p.name == "paths":
		return []string{file}
	case p.name == "steps":
		return []any{map[string]any{"tool": "control_click", "arguments": map[string]any{"selector": "a"}}}
	case p.isURL:
		return "https://example.test/"
	case slices.Contains(p.choices, "reload"): // resize needs more arguments
		return "reload"
	case p.choices != nil:
		return p.choices[len(p.choices)-1]
	case p.kind == "array":
		return []any{sample(*p.items, file)}
	}
	return map[string]any{"string": "a", "boolean": true, "integer": 1, "number": 1}[p.kind]
}

// sampleCall gives a tool its required arguments. The browser that the rule is about takes the place `at` among its browsers.
func sampleCall(t *tool, at int, file string) string {
	given := map[string]any{}
	for _, p := range t.params {
		if p.required {
			given[p.name] = sample(p, file)
		}
	}
	if t.name == "control_ask" {
		given["timeoutMs"] = 0
	}
	if t.name == "control_logs" {
		given["kind"] = "downloads"
	}
	for i, argument := range t.touches {
		given[argument] = map[bool]string{true: " ruled", false: "Free"}[i == at]
	}
	return string(encode(given))
}

func TestEveryToolAgainstEveryRule(t *testing.T) {
	c, ctx := apptest.Start(t, "Ruled", "Free"), t.Context()
	o, ruled := c.Owner, owner.Named{Name: "Ruled"}
	file := filepath.Join(t.TempDir(), "a.txt")
	must(t, os.WriteFile(file, nil, 0o600))
	must(t, os.WriteFile(c.Home.Settings(), fmt.Appendf(nil, `{"allowedFolders": [%q]}`, filepath.Dir(file)), 0o600))
	// What a tool declares is held against this list, which is written by hand.
	const mayRunReadOnly = " local_create local_launch control_tabs control_page control_screenshot control_wait control_logs control_extract control_ask control_account "
	// The extension refuses the other tools by the site of their tab.
	const namesASite = " local_create control_loginState_copy control_navigate control_research_query "

	for rule, set := range map[string]func(){
		"none":                 func() {},
		"paused":               func() { _, _ = o.Pause(ctx, ruled) },
		"all paused":           func() { _, _ = o.Pause(ctx, owner.Named{}) },
		"another paused":       func() { _, _ = o.Pause(ctx, owner.Named{Name: "Free"}) },
		"read-only":            func() { _, _ = o.SetReadOnly(ctx, owner.Switch{Name: "Ruled", On: true}) },
		"resumed during pause": func() { _, _ = o.Pause(ctx, owner.Named{}); _, _ = o.Resume(ctx, ruled) },
		"not allowed":          func() { allow(t, c, "Free") },
		"not allowed, paused":  func() { allow(t, c); _, _ = o.Pause(ctx, owner.Named{}) },
		"allowed":              func() { allow(t, c, "Free", "Ruled") },
		"another not allowed":  func() { _, _ = o.Allow(ctx, owner.Allowance{Client: "codex"}) }, // "other" was given all
		"these sites":          func() { limitSites(t, c, "Ruled", "example.test", "chatgpt.com", "openai.com") },
		"other sites":          func() { limitSites(t, c, "Ruled", "ample.test", "chatgpt.com") },
	} {
		_, _ = o.Resume(ctx, owner.Named{})
		_, _ = o.SetReadOnly(ctx, owner.Switch{Name: "Ruled"})
		_, _ = o.Allow(ctx, owner.Allowance{Client: "other", All: true})
		limitSites(t, c, "Ruled")
		set()
		for _, tool := range table() {
			if tool.name == runToolName {
				continue // the rules meet each of its steps, which TestRunsAgainstEveryRule tries
			}
			for at := range max(len(tool.touches), 1) {
				want := ""
				switch {
				case len(tool.touches) == 0:
				case rule == "paused", rule == "all paused", len(tool.touches) > 1 && (rule == "another paused" || rule == "resumed during pause"):
					want = "paused"
				case strings.HasPrefix(rule, "not allowed"):
					want = "unknown_instance"
				case rule == "other sites" && strings.Contains(namesASite, " "+tool.name+" "):
					want = "forbidden"
				case rule == "read-only" && !strings.Contains(mayRunReadOnly, " "+tool.name+" "):
					want = "forbidden"
				}
				_, err := o.Launch(ctx, ruled)
				must(t, err)
				for len(c.Reached) > 0 {
					<-c.Reached
				}
				if tool.method == "wait" {
					tool.method = "page" // the fake's wait never ends
					tool.prepare = nil
				}
				reply := runTool(ctx, c.App, &tool, sampleCall(&tool, at, file))
				if isRefused := strings.HasPrefix(reply, `{"error"`); isRefused != (want != "") || isRefused && !strings.Contains(reply, `"code":"`+want) {
					t.Errorf("%s under the rule %q: want %q, got %s. A new tool may belong in a list at the top of this test.", tool.name, rule, want, reply)
				}
				state, _ := o.Browser("Ruled")
				if want != "" && (len(c.Reached) > 0 || state.Status != owner.Connected) || want == "" && tool.method != "" && len(c.Reached) != 1 {
					t.Errorf("%s under the rule %q: %d calls reached a browser, which is %s", tool.name, rule, len(c.Reached), state.Status)
				}
			}
		}
	}
}

func TestAnEffectCanDependOnTheArguments(t *testing.T) {
	c := apptest.Start(t, "Work")
	_, err := c.Owner.SetReadOnly(t.Context(), owner.Switch{Name: "Work", On: true})
	must(t, err)
	for call, want := range map[[2]string]string{
		{"local_launch", `"url": "https://example.test"`}:                                     "forbidden",
		{"control_account", `"url": "https://example.test", "selector": "b"`}:                 "forbidden",
		{"control_batch", `"steps": [{"tool": "page"}, {"tool": "control_screenshot"}]`}:      `"results"`,
		{"control_batch", `"steps": [{"tool": "page"}, {"tool": "local_close"}]`}:             "cannot be a step",
		{"control_batch", `"steps": [{"tool": "page", "arguments": {"isolationName": "B"}}]`}: "one tab",
	} {
		if got := runTool(t.Context(), c.App, findTool(call[0]), `{"isolationName": "Work", `+call[1]+`}`); !strings.Contains(got, want) {
			t.Errorf("%s gave %s", call, got)
		}
	}
}

func TestAToolThatDeclaresNothingCannotBeRegistered(t *testing.T) {
	optional := param{name: "browser", kind: "string"}
	for name, undeclared := range map[string]tool{
		"no effect":            {touches: noBrowser, run: instances},
		"no browsers":          {effect: reads, run: instances},
		"an unknown argument":  {effect: reads, touches: namedBrowser, run: instances},
		"an optional argument": {effect: reads, touches: touches{"browser"}, params: []param{optional}, run: instances},
		"a method without one": {effect: reads, touches: noBrowser, method: "page"},
		"no handler":           {effect: reads, touches: noBrowser},
	} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("a tool with %s was registered", name)
				}
			}()
			newServer([]tool{undeclared}, nil, nil)
		}()
	}
}

func TestNothingReachesABrowserWithoutADecision(t *testing.T) {
	c := apptest.Start(t, "Work")
	sneaky := &tool{effect: reads, touches: noBrowser, run: func(ctx context.Context, c *call) (any, error) {
		return c.pass.Send(ctx, gate.Command{Browser: "Work", Method: "click"})
	}}
	undeclared := runTool(t.Context(), c.App, sneaky, "")
	nobody := runner{c.Gate, c.Runs}.newCall(findTool("control_tabs"), presence.Caller{}, nil).run(t.Context(), []byte(`{"isolationName": "Work"}`))
	if !strings.Contains(undeclared, "had not declared") || !strings.Contains(string(nobody.body), "forbidden") || len(c.Reached) > 0 {
		t.Errorf("%s, %s, and %d calls reached the browser", undeclared, nobody.body, len(c.Reached))
	}
}

func TestAPauseEndsARunningCall(t *testing.T) {
	c := apptest.Start(t, "Work")
	done := make(chan string)
	go func() {
		done <- runTool(t.Context(), c.App, findTool("control_wait"), `{"isolationName": "Work", "until": "load"}`)
	}()
	<-c.Reached
	_, err := c.Owner.Rename(t.Context(), owner.Text{Name: "Work", Text: "Job"})
	must(t, err)
	_, err = c.Owner.Pause(t.Context(), owner.Named{Name: "Job"})
	must(t, err)
	if got := <-done; !strings.Contains(got, `"code":"paused"`) {
		t.Error(got)
	}
	if got := runTool(t.Context(), c.App, findTool("control_tabs"), `{"isolationName": "Work"}`); !strings.Contains(got, "unknown_instance") {
		t.Errorf("the old name gave %s", got)
	}
}
