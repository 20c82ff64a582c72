package tray

import (
	"slices"
	"strings"

	"cubby/chrome"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
	"cubby/internal/presence"
)

// mostNamed is how many browsers the question before a run names.
const mostNamed = 40

// taskRows is the submenu of saved tasks. Each task has a row for each place where it can run.
func taskRows(saved []owner.Task, browsers []owner.Browser) item {
	menu := item{title: lang.T("Run a task"), hidden: len(saved) == 0}
	// The one row without a submenu comes first, since a row that has had one keeps it.
	menu.children = []item{do(lang.T("See all in Cubby's window"), openTasks)}
	for _, task := range saved[:min(len(saved), pageRows)] {
		row := item{title: abridge(task.Name, 40), click: click{task: task.Name}}
		switch {
		case task.Problem != "":
			row.children = []item{do(lang.T("It has a problem: see Cubby's window"), openTasks)}
		case len(task.Parameters) > 0:
			row.children = []item{do(lang.T("It needs values: give them in Cubby's window"), openTasks)}
		default:
			row.children = placeRows(task.Name, browsers)
		}
		menu.children = append(menu.children, row)
	}
	return menu
}

func placeRows(task string, browsers []owner.Browser) (rows []item) {
	var groups []string
	for _, browser := range browsers {
		for _, group := range browser.Groups {
			if !chrome.HasGroup(groups, group) {
				groups = append(groups, group)
			}
		}
	}
	slices.Sort(groups)
	for _, group := range groups[:min(len(groups), pageRows)] {
		place := click{verb: runTask, task: task, group: group}
		rows = append(rows, item{title: lang.T("In the group %q (%d)…", abridge(group, 30), len(place.browsersAmong(browsers))), click: place})
	}
	// Single browsers are listed only if all of them fit.
	if len(rows)+len(browsers) <= pageRows {
		for _, browser := range browsers {
			rows = append(rows, item{title: lang.T("In %q…", browser.Name), click: click{verb: runTask, task: task, name: browser.Name}})
		}
	}
	return append(rows, do(lang.T("Choose browsers in Cubby's window"), openTasks))
}

func (c click) browsersAmong(all []owner.Browser) []owner.Browser {
	return slices.DeleteFunc(slices.Clone(all), func(browser owner.Browser) bool {
		return browser.Name != c.name && !chrome.HasGroup(browser.Groups, c.group)
	})
}

// runTask names the browsers first, and runs in exactly those, even if the group changes meanwhile.
func (x actions) runTask(c click) error {
	request := owner.RunRequest{Task: c.task}
	var names []string
	for _, browser := range c.browsersAmong(x.owner.State().Browsers) {
		request.BrowserIDs, names = append(request.BrowserIDs, browser.ID), append(names, abridge(browser.Name, 30))
	}
	if names == nil {
		return fault.New(fault.UnknownInstance, "The browsers have changed since the menu was opened, so the task did not run. Choose it again.")
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed], "…")
	}
	if !shell.Confirm(lang.T("Run %q now in these browsers (%d)?\n\n%s", presence.PlainText(c.task), len(request.BrowserIDs), strings.Join(names, ", "))) {
		return nil
	}
	run, err := x.owner.RunTask(x.owner.Life(), request)
	if err != nil {
		return err
	}
	return x.owner.NotifyAtEnd(run.ID)
}
