package tray

import (
	"slices"
	"strings"
	"time"

	"cubby/assets"
	"cubby/internal/install"
	"cubby/internal/lang"
	"cubby/internal/owner"
)

const (
	// topRows instances stand in the menu itself; the rest in pages under one item.
	topRows  = 8
	pageRows = 20
)

// item is one line of the menu.
type item struct {
	title string
	// click is what the item does, and also who it is when its title changes.
	click                            click
	disabled, hidden                 bool
	isSeparator, checkable, isTicked bool
	children                         []item
}

// view is all that the tray shows.
type view struct {
	// items has the same kind of item at each position in every state; only a submenu's end can grow.
	items   []item
	tooltip string
	mark    assets.Mark
}

var separator = item{isSeparator: true}

func do(title string, action verb) item { return item{title: title, click: click{verb: action}} }

func tick(title string, ticked bool, action verb, name string) item {
	return item{title: title, checkable: true, isTicked: ticked, click: click{verb: action, name: name, on: !ticked}}
}

// viewOf is the tray as a pure function of the state.
func viewOf(state owner.State, saved []owner.Task, now time.Time) view {
	connected := 0
	for _, instance := range state.Browsers {
		if instance.Status == owner.Connected {
			connected++
		}
	}
	count := lang.T("%d of %d browsers connected", connected, len(state.Browsers))
	v := view{tooltip: "Cubby · " + count}
	trouble := item{click: click{verb: showTroubles}, hidden: len(state.Troubles) == 0}
	if !trouble.hidden {
		trouble.title = lang.T("Needs attention: %s", abridge(lang.Error(state.Troubles[0]), 40))
	}
	needed := askRows(state.Asks)
	switch {
	case !needed.hidden:
		v.mark, v.tooltip = assets.MarkTrouble, "Cubby · "+needed.title
	case !trouble.hidden:
		v.mark, v.tooltip = assets.MarkTrouble, "Cubby · "+trouble.title
	case state.PausedAll || slices.ContainsFunc(state.Browsers, func(i owner.Browser) bool { return i.Paused }):
		v.mark, v.tooltip = assets.MarkPaused, lang.T("paused, %s", v.tooltip)
	case connected > 0:
		v.mark = assets.MarkConnected
	}

	callers := item{title: lang.T("No agent is connected"), disabled: true}
	if len(state.Callers) > 0 {
		callers.title = lang.T("Agents: %s", abridge(strings.Join(state.Callers, ", "), 50))
	}
	v.items = slices.Concat(
		[]item{
			needed,
			do(lang.T("Open Cubby"), openWindow),
			{title: "MCP " + strings.TrimPrefix(state.Address, "http://") + " · " + count, disabled: true},
			callers,
			trouble,
			separator,
			{title: lang.T("No browsers yet"), disabled: true, hidden: len(state.Browsers) > 0},
		},
		instanceRows(state.Browsers, now),
		[]item{
			separator,
			taskRows(saved, state.Browsers),
			do(lang.T("New browser…"), newBrowser),
			{title: lang.T("Connect an agent"), children: agentRows(state.Agents)},
			do(lang.T("Copy MCP configuration"), copyConfiguration),
			separator,
			tick(lang.T("Pause all agents"), state.PausedAll, setPauseAll, ""),
			do(lang.T("Activity"), showActivity),
			separator,
			tick(lang.T("Start at login"), state.Autostart, setAutostart, ""),
			do(lang.T("Settings"), openSettings),
			{title: lang.T("More"), children: []item{
				do(lang.T("Manual"), openManual),
				do(lang.T("Check for problems"), runDoctor),
				do(lang.T("Refresh desktop shortcuts"), refreshShortcuts),
				do(lang.T("Restore a removed browser…"), restoreBrowser),
				do(lang.T("Make a new token…"), newToken),
				do(lang.T("Open logs"), openLogs),
				do(lang.T("About Cubby"), about),
			}},
			do(lang.T("Quit"), quit),
		})
	return v
}

func instanceRows(instances []owner.Browser, now time.Time) []item {
	rows := make([]item, topRows, topRows+1)
	for i := range rows {
		rows[i].hidden = true
		if i < len(instances) {
			rows[i] = instanceRow(instances[i], now)
		}
	}
	rest := instances[min(topRows, len(instances)):]
	more := item{title: lang.T("%d more browsers", len(rest)), hidden: len(rest) == 0}
	for page := range slices.Chunk(rest, pageRows) {
		group := item{title: abridgeName(page[0].Name) + " – " + abridgeName(page[len(page)-1].Name)}
		for _, instance := range page {
			group.children = append(group.children, instanceRow(instance, now))
		}
		more.children = append(more.children, group)
	}
	return append(rows, more)
}

func instanceRow(instance owner.Browser, now time.Time) item {
	status := instance.Describe()
	if instance.Status == owner.Connected {
		status = lang.T("%s, heartbeat %s", status, ago(instance.LastHeartbeat, now))
	}
	last := item{title: lang.T("No agent has used it yet"), disabled: true}
	if action := instance.LastAction; action.Tool != "" {
		last.title = strings.Join(strings.Fields(action.Tool+" "+abridge(action.Site, 30)), " ") + " · " + ago(action.Time, now)
	}
	on := func(title string, action verb) item {
		return item{title: title, click: click{verb: action, name: instance.Name}}
	}
	closeItem := on(lang.T("Close"), closeBrowser)
	closeItem.disabled = instance.Status == owner.Closed
	return item{
		title: instance.Name + " — " + status, click: click{name: instance.Name},
		children: []item{
			on(lang.T("Open"), openBrowser),
			closeItem,
			separator,
			last,
			tick(lang.T("Pause agents"), instance.Paused, setPaused, instance.Name),
			modeRow(instance),
			separator,
			{title: lang.T("Undo the login copy…"), hidden: instance.LoginCopy.ID == "", click: click{verb: undoLoginCopy, name: instance.Name}},
			on(lang.T("Name and note…"), changeName),
			on(lang.T("Change start page…"), changeStartPage),
			on(lang.T("Open profile folder"), openProfileFolder),
			on(lang.T("Set up extension"), setUpExtension),
			separator,
			on(lang.T("Remove…"), removeBrowser),
		},
	}
}

func agentRows(agents []install.AgentState) (rows []item) {
	for _, agent := range agents {
		status := lang.T("not installed")
		switch {
		case agent.Live:
			status = lang.T("connected")
		case agent.Configured:
			status = lang.T("added; start or restart it")
		case agent.Installed:
			status = lang.T("installed")
		}
		rows = append(rows, tick(agent.Title+" — "+status, agent.Configured, setAgent, agent.ID))
	}
	return rows
}

func ago(then, now time.Time) string {
	switch age := max(now.Sub(then), 0); {
	case age < 100*time.Second:
		return lang.T("%d s ago", int(age.Seconds()))
	case age < 100*time.Minute:
		return lang.T("%d min ago", int(age.Minutes()))
	default:
		return lang.T("%d h ago", int(age.Hours()))
	}
}

// abridgeName keeps both ends, since the names of many accounts differ only in their last word.
func abridgeName(name string) string {
	const start, end = 8, 12
	if letters := []rune(name); len(letters) > start+end+1 {
		return string(letters[:start]) + "…" + string(letters[len(letters)-end:])
	}
	return name
}

func abridge(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}
