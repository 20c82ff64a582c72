// Package doctor checks each link between an agent and a page.
// Its findings hold no secret, path, address or instance name, so they can be pasted in public.
package doctor

import (
	"context"
	"os"
	"runtime"
	"slices"
	"strings"

	"cubby/chrome"
	"cubby/internal/apiclient"
	"cubby/internal/clientconfig"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/install"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/disk"
	"cubby/internal/policy"
	"cubby/internal/settings"
	"cubby/internal/trace"
	"cubby/internal/version"
)

// Level is how a check went.
type Level string

// The levels.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Failed  Level = "failed"
)

// Finding is the result of one check. The detail of one that is not OK has its remedy.
type Finding struct {
	Check  string `json:"check"`
	Level  Level  `json:"level"`
	Detail string `json:"detail"`
}

type examination struct {
	dir      home.Dir
	own      install.Installation
	settings settings.Settings
	live     owner.Summary
	findings []Finding
}

func (e *examination) add(check string, level Level, detail string) {
	e.findings = append(e.findings, Finding{check, level, detail})
}

// Examine runs all checks. It starts and repairs nothing.
func Examine(ctx context.Context, dir home.Dir) ([]Finding, error) {
	own, err := install.Of(dir)
	if err != nil {
		return nil, err
	}
	e := &examination{dir: dir, own: own}
	e.add("Cubby", OK, version.Number+" "+runtime.GOOS+"/"+runtime.GOARCH)
	e.checkDataFolder()
	e.checkSettings()
	e.checkRules()
	e.checkPort(ctx)
	e.findings = append(e.findings, CheckBrowser(e.settings.Browser)...)
	e.checkInstances()
	e.checkClients()
	e.checkProxy()
	return e.findings, nil
}

// Traces returns the latest stages of calls: in Cubby, in each connected extension, and in the last relay that gave up.
func Traces(ctx context.Context, dir home.Dir) (traces []owner.Trace) {
	// A Cubby that does not answer is a finding already, and the relay's trace matters most then.
	if cubby, err := apiclient.Find(ctx, dir); err == nil {
		traces, _ = apiclient.Do(ctx, cubby, owner.Traces, owner.None{})
	}
	if lines := trace.LastStall(dir); len(lines) > 0 {
		traces = append(traces, owner.Trace{Source: "relay", Lines: lines})
	}
	return traces
}

// Table gives findings as rows for a person, under a heading.
func Table(findings []Finding) [][]string {
	words := map[Level]string{OK: lang.T("ok"), Warning: lang.T("WARNING"), Failed: lang.T("FAILED")}
	rows := [][]string{{lang.T("Outcome"), lang.T("Check"), lang.T("Detail")}}
	for _, f := range findings {
		rows = append(rows, []string{words[f.Level], f.Check, f.Detail})
	}
	return rows
}

func (e *examination) checkDataFolder() {
	check, probe := lang.T("Data folder"), e.dir.Path("doctor.tmp")
	switch {
	case !disk.Exists(string(e.dir)):
		e.add(check, Warning, lang.T("It does not exist yet. Start Cubby once."))
	case disk.Write(probe, make([]byte, 4096), disk.Private) != nil:
		e.add(check, Failed, lang.T("It cannot be written. Free some disk space, and check its permissions."))
	default:
		_ = os.Remove(probe)
		e.add(check, OK, lang.T("It can be written."))
	}
}

func (e *examination) checkSettings() {
	var mistake error
	if e.settings, mistake = settings.Open(e.dir.Settings()).Load(); mistake != nil {
		e.add("settings.json", Failed, brokenFile(mistake))
	} else if lines := e.settings.UnknownInstanceLines(e.browserNames()); len(lines) > 0 {
		e.add("settings.json", Failed, lang.T("The name on line %d matches no browser, so its proxy and flags apply to none. Correct the name, and save the file as UTF-8.", lines[0]))
	} else if slices.ContainsFunc(e.settings.AllowedFolders, func(folder string) bool { return !disk.Exists(folder) }) {
		e.add("settings.json", Warning, lang.T("One of the allowed folders does not exist. Remove it in Settings, or correct its path."))
	} else {
		e.add("settings.json", OK, lang.T("It has no mistake."))
	}
}

func (e *examination) checkRules() {
	check := lang.T("Rules")
	if policy.Load(e.dir, nil).Damage() != nil {
		e.add(check, Failed, lang.T("They cannot be read, so agents are paused. Cubby's window shows the remedy, and so does: cubby list"))
		return
	}
	e.add(check, OK, lang.T("They can be read."))
	for _, access := range owner.StoredSummary(e.dir).Access {
		if access.Warning != "" {
			e.add(check, Warning, access.Warning)
		}
	}
}

// browserNames includes the removed ones, whose settings wait for them.
func (e *examination) browserNames() (names []string) {
	store := chrome.NewStore(string(e.dir))
	instances, _ := store.List()
	for _, instance := range instances {
		names = append(names, instance.Name)
	}
	for _, removed := range store.Removed() {
		names = append(names, removed.Name)
	}
	return names
}

// brokenFile gives the line alone, since the full message can quote the file.
func brokenFile(mistake error) string {
	for _, arg := range fault.From(mistake).Args {
		if line, ok := arg.(int); ok {
			return lang.T("The file has a mistake on line %d. Open it and correct that line.", line)
		}
	}
	return lang.T("The file cannot be read. Check its permissions.")
}

func (e *examination) checkPort(ctx context.Context) {
	check := lang.T("Port")
	cubby, err := apiclient.Find(ctx, e.dir)
	if err != nil {
		e.add(check, Failed, lang.Error(err))
		return
	}
	switch e.live, err = apiclient.Do(ctx, cubby, owner.Summarize, owner.None{}); {
	case err != nil:
		e.add(check, Failed, lang.T("Cubby runs, but does not answer on port %d. Restart it, and allow it in your security software.", cubby.Port))
	case e.live.WantedPort != 0 && e.live.WantedPort != cubby.Port:
		e.add(check, Warning, lang.Error(owner.Listener{Port: cubby.Port, WantedPort: e.live.WantedPort}.Displacement()))
	default:
		e.add(check, OK, lang.T("Cubby answers on port %d.", cubby.Port))
	}
}

// CheckBrowser says whether the chosen browser is there, and then which policies are in its way.
func CheckBrowser(choice string) []Finding {
	browser, err := chrome.FindBrowser(choice)
	if err != nil {
		return []Finding{{lang.T("Browser"), Failed, lang.T("None was found. Install Chrome, or correct \"browser\" in the settings or CUBBY_BROWSER.")}}
	}
	findings := []Finding{{lang.T("Browser"), OK, browser.Kind}}
	if err := browser.CheckDataFolder(); err != nil {
		findings = append(findings, Finding{lang.T("Policies"), Failed, lang.Error(err)})
	}
	if names := browser.BlockingPolicies(); len(names) > 0 {
		findings = append(findings, Finding{lang.T("Policies"), Failed, lang.T("These policies of %s stop the extension's set-up: %s. Ask your administrator, or use another kind of browser.", browser.Title(), strings.Join(names, ", "))})
	}
	if names := browser.PoliciesAgainstDebugger(); len(names) > 0 {
		findings = append(findings, Finding{lang.T("Policies"), Warning, lang.T("These policies of %s can keep Cubby from the browser's debugger: %s. Agents then still read, click and fill, but have no real mouse or keys, and cannot upload or answer dialogs. Ask your administrator, or use another kind of browser.", browser.Title(), strings.Join(names, ", "))})
	}
	return findings
}

func (e *examination) checkInstances() {
	instances, damaged := chrome.NewStore(string(e.dir)).List()
	if len(damaged) > 0 {
		e.add(lang.T("Records"), Failed, lang.T("Damaged, or from a newer Cubby: %d. Cubby's window shows the remedy, and so does: cubby list", len(damaged)))
	}
	for i, instance := range instances {
		var live owner.Browser
		if at := slices.IndexFunc(e.live.Browsers, func(s owner.Browser) bool { return s.Name == instance.Name }); at >= 0 {
			live = e.live.Browsers[at]
		}
		check := lang.T("Browser %d in the list: extension", i+1)
		switch _, missing := instance.Browser.Locate(); {
		case live.Paused:
			e.add(check, Warning, lang.T("Agents are paused here. Resume them in Cubby's window or menu."))
		case live.Status == owner.Connected:
			e.add(check, OK, lang.T("It is connected."))
		case missing != nil:
			e.add(check, Failed, lang.T("Its browser (%s) is gone. Install that again.", instance.Browser.Kind))
		case live.Status == owner.Running || instance.Extension == chrome.ExtensionManual:
			e.add(check, Failed, lang.T("It does not connect. Choose this browser in Cubby's window or menu, and set up its extension."))
		case !disk.Exists(instance.ExtensionDir()) || instance.Extension != chrome.ExtensionInstalled:
			e.add(check, Warning, lang.T("It is not installed. Open the browser from Cubby's window or menu, which installs it."))
		default:
			e.add(check, OK, lang.T("It is installed."))
		}
		if check = lang.T("Browser %d in the list: shortcut", i+1); e.own.HasShortcut(instance) {
			e.add(check, OK, lang.T("It is on the desktop."))
		} else {
			e.add(check, Failed, lang.T("It is missing. Refresh desktop shortcuts under Settings in Cubby's window, or under More in its menu."))
		}
	}
}

func (e *examination) checkClients() {
	for _, client := range clientconfig.All() {
		switch entry, err := client.Entry(); {
		case !client.IsInstalled():
			e.add(client.Title, OK, lang.T("It is not installed."))
		case err != nil:
			e.add(client.Title, Failed, brokenFile(err))
		case client.File == "":
			e.add(client.Title, OK, lang.T("It keeps its servers to itself. Look under its Settings, MCP."))
		case entry == nil:
			e.add(client.Title, Warning, lang.T("It does not have Cubby. Connect it in Cubby's window or menu, or run: cubby connect %s", client.ID))
		case entry.Command == "":
			e.add(client.Title, Warning, lang.T("It uses Cubby's address and token, which can change. For an entry that lasts, connect it anew in Cubby's window or menu, or run: cubby connect %s", client.ID))
		case entry.Command != e.own.Relay.Command || !client.IsOwn(*entry, e.own.Relay):
			e.add(client.Title, Failed, lang.T("Its entry starts another Cubby, or one that has moved. Connect it anew in Cubby's window or menu, or run: cubby connect %s", client.ID))
		case e.own.Roster.Refuses(entry.ClientID(), entry.Key()):
			e.add(client.Title, Failed, lang.T("Its entry was disconnected. Connect it anew in Cubby's window or menu, or run: cubby connect %s", client.ID))
		default:
			e.add(client.Title, OK, lang.T("It has Cubby."))
		}
	}
	for _, agent := range e.own.AgentsInWSL() {
		if agent.Configured {
			e.add(agent.Title, OK, lang.T("It had Cubby when its distribution was last looked at."))
		} else {
			e.add(agent.Title, Warning, lang.T("It does not have Cubby. Connect it in Cubby's window or menu, or run: cubby connect %s", clientconfig.InCommand(agent.ID)))
		}
	}
}
