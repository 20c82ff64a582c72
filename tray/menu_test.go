package tray

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cubby/assets"
	"cubby/internal/activity"
	"cubby/internal/fault"
	"cubby/internal/install"
	"cubby/internal/owner"
)

func stateWith(count int) (state owner.State) {
	state.Address = "http://127.0.0.1:28229"
	for i := range count {
		state.Browsers = append(state.Browsers, owner.Browser{Name: fmt.Sprintf("R&D %03d", i), Status: owner.Closed})
	}
	return state
}

// outline lists the visible items, each with the titles above it.
func outline(items []item, above string) (lines []string) {
	for _, one := range items {
		if !one.hidden && !one.isSeparator {
			lines = append(append(lines, above+one.title), outline(one.children, above+one.title+" > ")...)
		}
	}
	return lines
}

func TestTheMenuFollowsTheState(t *testing.T) {
	now := time.Now()
	state := stateWith(0)
	expect := func(mark assets.Mark, tooltip string, lines ...string) {
		t.Helper()
		v := viewOf(state, nil, now)
		for _, line := range lines {
			if !slices.Contains(outline(v.items, ""), line) {
				t.Errorf("%q is missing from %q", line, outline(v.items, ""))
			}
		}
		if v.mark != mark || !strings.Contains(v.tooltip, tooltip) {
			t.Errorf("the mark is %v and the tooltip %q", v.mark, v.tooltip)
		}
	}
	expect(assets.MarkNone, "0 of 0", "No browsers yet", "New browser…", "Quit")

	state.Browsers = []owner.Browser{
		{Name: "工作", Status: owner.Connected, LastHeartbeat: now.Add(-7 * time.Second)}, {Name: "B", Status: owner.Running}, {Name: "C", Status: owner.Closed},
	}
	expect(assets.MarkConnected, "1 of 3", "MCP 127.0.0.1:28229 · 1 of 3 browsers connected",
		"工作 — connected, heartbeat 7 s ago > Close", "B — running without its extension > Set up extension", "C — closed > Remove…")

	state.Browsers[0].Paused, state.Callers = true, []string{"a", "b"}
	state.Browsers[0].LastAction = activity.Entry{Tool: "control_click", Site: "example.com", Time: now.Add(-3 * time.Minute)}
	state.Agents = []install.AgentState{{Title: "A"}, {Title: "B", Installed: true}, {Title: "C", Configured: true}, {Title: "D", Configured: true, Live: true}}
	expect(assets.MarkPaused, "paused", "Agents: a, b", "工作 — paused, connected, heartbeat 7 s ago > control_click example.com · 3 min ago",
		"Connect an agent > A — not installed", "Connect an agent > B — installed", "Connect an agent > C — added; start or restart it", "Connect an agent > D — connected")

	state.Troubles = []error{fault.Note("The name is blank.")}
	expect(assets.MarkTrouble, "The name is blank.", "Needs attention: The name is blank.")
}

func TestAHundredBrowsersFitOnAScreen(t *testing.T) {
	opens := map[string]int{}
	var visit func(items []item)
	visit = func(items []item) {
		if visible := slices.DeleteFunc(slices.Clone(items), func(i item) bool { return i.hidden || i.isSeparator }); len(visible) > 26 {
			t.Errorf("a menu has %d rows", len(visible))
		}
		for _, one := range items {
			if one.click.verb == openBrowser {
				opens[one.click.name]++
			}
			visit(one.children)
		}
	}
	visit(viewOf(stateWith(100), slices.Repeat([]owner.Task{{Name: "Orders"}}, 100), time.Now()).items)
	if len(opens) != 100 {
		t.Errorf("%d browsers can be opened", len(opens))
	}
}

func TestAHeldCallShowsWholeInTheMenu(t *testing.T) {
	for _, message := range []string{strings.Repeat("Copy your own profile ", 6) + "“Shop”.", strings.Repeat("跨境电商", 30)} {
		held := owner.Ask{}
		held.IsHeld = true
		held.ID, held.Agent, held.Message = 7, "Codex", message
		shown, clicks := "", map[string]click{}
		for _, row := range askRows([]owner.Ask{held}).children {
			shown, clicks[strings.TrimSpace(row.title)] = shown+row.title, row.click
		}
		if !strings.Contains(strings.ReplaceAll(shown, " ", ""), strings.ReplaceAll(message, " ", "")) ||
			clicks["Allow once"] != (click{verb: answerDone, ask: 7}) || clicks["Refuse"] != (click{verb: answerDeclined, ask: 7}) {
			t.Errorf("the menu has %q", shown)
		}
	}
}
