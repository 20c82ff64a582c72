package runs

import (
	"maps"
	"slices"
	"strings"

	"cubby/chrome"
	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/tasks"
)

// place returns the items, and puts the names of their browsers into names.
func (e *Engine) place(who auth.Principal, request Request, parameters []string, rows []tasks.Values, numbers []int, names map[string]string) (items []item, err error) {
	visible := slices.DeleteFunc(e.c.Browsers(), func(i chrome.Instance) bool { return !e.c.Rules().Admits(who, i.ID()) })
	chosen, err := request.choose(visible)
	if err != nil {
		return nil, err
	}
	add := func(browser chrome.Instance, row int) {
		it := item{Browser: browser.ID()}
		if rows != nil {
			it.Row, it.Input = numbers[row], row
		}
		items, names[it.Browser] = append(items, it), browser.Name
	}
	isRouted := slices.ContainsFunc(rows, func(row tasks.Values) bool { return len(pick(row, browserColumn)) > 0 })
	count := max(1, len(rows))
	if !isRouted {
		if column := columnOfBrowsers(rows, parameters, chosen, indexByName(visible)); column != "" {
			return nil, fault.New(fault.InvalidArgument, "The column %.100q names browsers, so nothing was started. To send each row to its own browser, name that column \"browser\". To send every row to every chosen browser, take it out.", column)
		}
		count *= len(chosen)
	}
	switch {
	case rows != nil && len(rows) == 0:
		return nil, fault.New(fault.InvalidArgument, "There are no rows, so nothing was started. A file needs a line of column names, and a row below it.")
	case count == 0:
		return nil, fault.New(fault.InvalidArgument, "Say where the task runs: give browsers or a group, or rows with a column \"browser\".")
	case count > MaxResults:
		return nil, fault.New(fault.InvalidArgument, "This run would have %d results, and the most is %d. Split its rows or its browsers.", count, MaxResults)
	case !isRouted:
		for _, browser := range chosen {
			for row := range max(1, len(rows)) {
				add(browser, row)
			}
		}
		return items, nil
	}
	byName := indexByName(visible)
	for i, row := range rows {
		browser, err := browserOfRow(row, byName)
		if err == nil && chosen != nil && !slices.ContainsFunc(chosen, hasID(browser.ID())) {
			err = fault.New(fault.InvalidArgument, "It goes to %q, which is not among the chosen browsers, so nothing was started. Choose that one too, or take the row out.", browser.Name)
		}
		if err != nil {
			return nil, wrongRow(numbers[i], err)
		}
		add(browser, i)
	}
	return items, nil
}

// columnOfBrowsers finds a column such as "Shop" that no step uses, and most of whose cells name a browser.
// It was probably meant to route the rows, and without that each row would go to the other accounts too.
func columnOfBrowsers(rows []tasks.Values, parameters []string, chosen []chrome.Instance, byName map[string]chrome.Instance) string {
	named, goesAstray := map[string]int{}, map[string]bool{}
	for _, row := range rows {
		for column, cell := range row {
			if browser, isName := byName[chrome.IDOf(textOf(cell))]; isName {
				named[column]++
				goesAstray[column] = goesAstray[column] || len(chosen) != 1 || chosen[0].ID() != browser.ID()
			}
		}
	}
	for _, column := range slices.Sorted(maps.Keys(named)) {
		if 2*named[column] > len(rows) && goesAstray[column] && !slices.ContainsFunc(parameters, sameName(column)) {
			return column
		}
	}
	return ""
}

func hasID(id string) func(chrome.Instance) bool {
	return func(instance chrome.Instance) bool { return instance.ID() == id }
}

func indexByName(instances []chrome.Instance) map[string]chrome.Instance {
	byName := map[string]chrome.Instance{}
	for _, instance := range instances {
		byName[chrome.IDOf(instance.Name)] = instance
	}
	return byName
}

// findBrowser says the same of a browser that the caller may not see as of one that does not exist.
func findBrowser(byName map[string]chrome.Instance, name string) (chrome.Instance, error) {
	instance, found := byName[chrome.IDOf(name)]
	if !found {
		return instance, fault.New(fault.UnknownInstance, "None of the browsers that you may use is named %.100q, so nothing was started. Look its name up in the list of browsers.", name)
	}
	return instance, nil
}

func browserOfRow(row tasks.Values, byName map[string]chrome.Instance) (chrome.Instance, error) {
	cells := slices.Collect(maps.Values(pick(row, browserColumn)))
	if len(cells) != 1 || strings.TrimSpace(textOf(cells[0])) == "" {
		return chrome.Instance{}, fault.New(fault.InvalidArgument, "It has to name one browser in the column \"browser\", so nothing was started.")
	}
	return findBrowser(byName, textOf(cells[0]))
}

// choose returns the browsers that the request names, each once.
func (r Request) choose(visible []chrome.Instance) (chosen []chrome.Instance, err error) {
	if r.Group != "" {
		if len(r.Browsers)+len(r.BrowserIDs) > 0 {
			return nil, fault.New(fault.InvalidArgument, "Give either browsers or a group, not both.")
		}
		if chosen = slices.DeleteFunc(slices.Clone(visible), func(i chrome.Instance) bool { return !i.InGroup(r.Group) }); len(chosen) == 0 {
			return nil, fault.New(fault.InvalidArgument, "None of the browsers that you may use is in a group %.100q, so nothing was started. The list of browsers gives their groups.", r.Group)
		}
		return chosen, nil
	}
	names := slices.Clone(r.Browsers)
	for _, id := range r.BrowserIDs {
		at := slices.IndexFunc(visible, hasID(id))
		if at < 0 {
			return nil, fault.New(fault.UnknownInstance, "One of the chosen browsers no longer exists, so nothing was started. Choose them again.")
		}
		names = append(names, visible[at].Name)
	}
	byName := indexByName(visible)
	for _, name := range names {
		browser, err := findBrowser(byName, name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(chosen, hasID(browser.ID())) {
			chosen = append(chosen, browser)
		}
	}
	return chosen, nil
}
