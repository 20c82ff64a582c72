package mcp

import (
	"context"
	"encoding/json"

	"cubby/internal/accounts"
	"cubby/internal/gate"
	"cubby/internal/presence"
	"cubby/internal/runs"
	"cubby/internal/tasks"
)

// runTools puts the steps of runs through the same checks and the same gate as single calls.
type runTools struct{ runner }

// ToolsForRuns returns the tool table as runs use it.
func ToolsForRuns(g *gate.Gate) runs.Tools { return runTools{runner{gate: g}} }

// stepCall checks a step's arguments, and returns it as a call in the named browser.
func (t runTools) stepCall(browser string, step tasks.Step) (*call, error) {
	// The checks take values as a client sends them.
	given, err := decodeObject(encode(step))
	if err != nil {
		return nil, err
	}
	fields, err := checkFields(stepParam.fields, given)
	if err != nil {
		return nil, err
	}
	own, _ := fields["arguments"].(map[string]any)
	if action := own["action"]; step.ShortTool() == "tab" && (action == "open" || action == "close") {
		return nil, invalid("A run opens and closes its own tab. Leave this step out, or use navigate.")
	}
	if tool := findTool("control_" + step.ShortTool()); tool != nil && tool.name == gate.AccountTool {
		if own == nil {
			own = map[string]any{}
		}
		own[instanceName.name] = browser
		c := &call{gate: t.gate, tool: tool, keepAs: step.As}
		return c, c.check(own)
	}
	return (&call{gate: t.gate, args: arguments{instanceName.name: browser}}).checkStep(fields)
}

func (t runTools) CheckStep(step tasks.Step) error {
	_, err := t.stepCall("any", step)
	return err
}

func (t runTools) CheckFiles(browser string, step tasks.Step) error {
	c, err := t.stepCall(browser, step)
	if err != nil {
		return err
	}
	return c.checkFiles()
}

// Borrow asks the gate for the most that the steps do, so that no browser opens for a task that it would refuse.
func (t runTools) Borrow(ctx context.Context, caller presence.Caller, id string, steps []tasks.Step) (runs.Browser, error) {
	name, err := t.gate.NameOf(id)
	if err != nil {
		return nil, err
	}
	declared := gate.Call{Caller: caller, Tool: runToolName, Action: "begin", Effect: arranges, Browsers: []string{name}, Trace: t.gate.Trace.Begin(runToolName)}
	for _, step := range steps {
		sample, _ := tasks.Sample(step) // the run has checked its steps, and each is decided again when it is sent
		if c, err := t.stepCall(name, sample); err == nil {
			declared.Effect = max(declared.Effect, c.effect())
			sure, _ := c.actions()
			declared.Actions = append(declared.Actions, sure...)
		}
	}
	ctx, pass, err := t.gate.Admit(ctx, declared)
	if err != nil {
		return nil, err
	}
	browser := &runBrowser{runTools: t, caller: caller, id: id}
	if err = pass.RequireBrowser(name, id); err == nil {
		browser.Loan, err = pass.Borrow(ctx, name)
	}
	if err = pass.End(err); err != nil {
		return nil, err
	}
	return browser, nil
}

type runBrowser struct {
	runTools
	*gate.Loan
	caller presence.Caller
	id     string
}

func (b *runBrowser) OpenTab(ctx context.Context) (runs.Tab, error) {
	tab, err := b.Loan.OpenTab(ctx)
	if err != nil {
		return nil, err
	}
	return &runTab{RunTab: tab, browser: b, passed: accounts.Passed{}}, nil
}

type runTab struct {
	*gate.RunTab
	browser *runBrowser
	// passed holds for one row, since the account can change or sign out before the next.
	passed accounts.Passed
	// url is where the last reply said that the tab is.
	url string
}

func (t *runTab) Do(ctx context.Context, step tasks.Step, beforeSending func() error) (runs.Report, error) {
	b := t.browser
	name, err := b.gate.NameOf(b.id)
	if err != nil {
		return runs.Report{}, err
	}
	c, err := b.stepCall(name, step)
	if err != nil {
		return runs.Report{}, err
	}
	c.caller, c.runTab, c.progress, c.trace = b.caller, t.RunTab, throttled(nil), b.gate.Trace.Begin(c.tool.name)
	reply, err := c.perform(ctx, func(ctx context.Context) error {
		if err := c.pass.RequireBrowser(name, b.id); err != nil {
			return err
		}
		if c.tool.name != gate.AccountTool {
			if err := c.pass.RequireAccount(ctx, name, t.url, t.passed); err != nil {
				return err
			}
		}
		return beforeSending()
	})
	return t.report(c, reply), err
}

func (t *runTab) report(c *call, reply json.RawMessage) runs.Report {
	var said struct {
		Tab                struct{ URL string }
		URL                string
		HTTPStatus         int
		NavigationFailed   struct{ Error string }
		Invalid            []struct{ Name, Message string }
		Accounts, Download json.RawMessage
		Partial            bool
		Complete           *bool
		// Truncated is true or false for a script, and an object for a read.
		Truncated any
	}
	_ = json.Unmarshal(reply, &said) // a step that failed may have no reply
	for _, url := range []string{said.URL, said.Tab.URL} {
		if url != "" {
			t.url = url
		}
	}
	report := runs.Report{Evidence: c.pass.Evidence(), HTTPStatus: said.HTTPStatus, NetworkError: said.NavigationFailed.Error, HasDownload: said.Download != nil}
	for _, field := range said.Invalid {
		report.Invalid = append(report.Invalid, field.Name+": "+field.Message)
	}
	if report.Value, _ = c.kept(reply); said.Accounts != nil {
		report.Value = said.Accounts
	}
	cut, _ := said.Truncated.(map[string]any)
	report.IsPartial = said.Partial || said.Complete != nil && !*said.Complete || said.Truncated == true || cut["text"] == true
	return report
}
