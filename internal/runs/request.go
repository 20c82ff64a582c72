package runs

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"time"

	"cubby/chrome"
	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/presence"
	"cubby/internal/sheet"
	"cubby/internal/tasks"
)

const (
	// MaxResults bounds a run's browsers times its rows.
	MaxResults = 10_000
	// browserColumn says where a row goes.
	browserColumn = "browser"
)

// Request asks for a run. It has either Task or Steps.
type Request struct {
	Task  string
	Steps []tasks.Step
	// Browsers holds names. It, BrowserIDs or Group says where, unless the rows have a browser column.
	Browsers, BrowserIDs []string
	Group                string
	// Values and Rows are text, as a person types it or a file has it. JSONValues and JSONRows are an agent's.
	Values     map[string]string
	Rows       *sheet.Table
	JSONValues tasks.Values
	JSONRows   []tasks.Values
	// RowsFile is a CSV or XLSX file that the caller may read, in place of the other rows.
	RowsFile string

	SaveAs, Description string
	Output              string
	// RepeatUnconfirmed says that the caller has checked the rows that earlier runs left unconfirmed, and they did not happen.
	RepeatUnconfirmed bool
	// Again is the ID of the latest run of the same call. It shows that the caller knows of that run, and wants another.
	Again string
}

// newPlan refuses all that can be known to be wrong before anything starts.
func (e *Engine) newPlan(caller presence.Caller, request Request) (plan, error) {
	in := &input{Steps: request.Steps, Values: tasks.Values{}, SaveAs: request.SaveAs, Description: request.Description}
	p := plan{
		Format: format, By: caller.Name, StartedAt: time.Now(), Starter: starterOf(caller.Principal),
		Output: request.Output, Browsers: map[string]string{}, Input: in,
	}
	if (request.Task == "") == (len(request.Steps) == 0) {
		return p, fault.New(fault.InvalidArgument, "Give either steps or the name of a saved task.")
	}
	if request.Task != "" {
		task, err := e.c.Tasks.Get(request.Task)
		if err != nil {
			return p, err
		}
		if err := task.CheckAccepted(); err != nil && caller.Principal.Kind == auth.Person {
			return p, err
		}
		p.Task, in.Steps, in.Description = task.Name, task.Steps, cmp.Or(in.Description, task.Description)
	}
	var err error
	if p.Names, err = e.checkSteps(in.Steps); err != nil {
		return p, err
	}
	if in.SaveAs != "" {
		if err := e.c.Tasks.CheckSave(e.draft(caller.Principal, in, nil)); err != nil {
			return p, err
		}
	}
	if request.RowsFile != "" {
		need := tasks.Missing(in.Steps, slices.Collect(maps.Keys(request.values())))
		optional := slices.DeleteFunc(append(tasks.Parameters(in.Steps), browserColumn), func(name string) bool { return slices.ContainsFunc(need, sameName(name)) })
		table, err := sheet.ReadFile(request.RowsFile, sheet.Options{Need: need, Optional: optional})
		if err != nil {
			return p, err
		}
		request.Rows = &table
	}
	rows, numbers := request.rows()
	if p.Items, err = e.place(caller.Principal, request, tasks.Parameters(in.Steps), rows, numbers, p.Browsers); err != nil {
		return p, err
	}
	if err := in.take(request.values(), rows, numbers); err != nil {
		return p, err
	}
	return p, e.digest(&p)
}

func starterOf(principal auth.Principal) string {
	return digestOf(principal.Kind, principal.ID, principal.IsBare)
}

// checkSteps returns the names under which the steps keep values.
func (e *Engine) checkSteps(steps []tasks.Step) (names []string, err error) {
	if err := tasks.CheckSavable(steps); err != nil {
		return nil, err
	}
	for i, step := range steps {
		sample, err := tasks.Sample(step)
		// A step whose values are all known is checked with them, row by row.
		if err == nil && (step.Names() == nil || usesAny(step, names)) {
			err = e.tools.CheckStep(sample)
		}
		if err == nil && step.As != "" && slices.ContainsFunc(names, sameName(step.As)) {
			err = fault.New(fault.InvalidArgument, "An earlier step keeps its result as %q too. Choose another name.", step.As)
		}
		if err != nil {
			return nil, wrongStep(i, err)
		}
		if step.As != "" {
			names = append(names, step.As)
		}
	}
	if !slices.Contains([]string{"navigate", "research_query", "exec", "account"}, steps[0].ShortTool()) {
		return nil, fault.New(fault.InvalidArgument, "A run begins each row in an empty tab of its own. Make the first step one that opens an address.")
	}
	return names, nil
}

func usesAny(step tasks.Step, names []string) bool {
	return slices.ContainsFunc(step.Names(), func(name string) bool { return slices.ContainsFunc(names, sameName(name)) })
}

func wrongStep(index int, mistake error) error {
	known := fault.From(mistake)
	return fault.New(known.Code, "Step %d is wrong, so nothing was started. %v", index+1, known)
}

func wrongRow(number int, mistake error) error {
	known := fault.From(mistake)
	if number == 0 {
		return known
	}
	return fault.New(known.Code, "Row %d: %v", number, known)
}

func sameName(name string) func(string) bool {
	key := tasks.NameKey(name)
	return func(other string) bool { return tasks.NameKey(other) == key }
}

func (r Request) values() tasks.Values {
	values := tasks.Values{}
	maps.Copy(values, r.JSONValues)
	for name, value := range r.Values {
		values[name] = value
	}
	return values
}

// rows gives nil for a run without rows.
func (r Request) rows() (rows []tasks.Values, numbers []int) {
	if r.Rows == nil {
		for i := range r.JSONRows {
			numbers = append(numbers, i+1)
		}
		return r.JSONRows, numbers
	}
	rows = make([]tasks.Values, len(r.Rows.Rows))
	for i, cells := range r.Rows.Rows {
		rows[i], numbers = tasks.Values{}, append(numbers, i+1)
		if i < len(r.Rows.Numbers) {
			numbers[i] = r.Rows.Numbers[i]
		}
		for at, column := range r.Rows.Columns[:min(len(cells), len(r.Rows.Columns))] {
			rows[i][column] = cells[at]
		}
	}
	return rows, numbers
}

// pick returns the members of given that have one of these names.
func pick(given tasks.Values, names ...string) tasks.Values {
	picked := tasks.Values{}
	for name, value := range given {
		if slices.ContainsFunc(names, sameName(name)) {
			picked[name] = value
		}
	}
	return picked
}

// take keeps only the values and columns that the steps use, so that the journal holds no more than it needs.
func (in *input) take(values tasks.Values, rows []tasks.Values, numbers []int) error {
	parameters := tasks.Parameters(in.Steps)
	in.Values = pick(values, parameters...)
	missing := tasks.Missing(in.Steps, slices.Collect(maps.Keys(in.Values)))
	if rows == nil && len(missing) > 0 {
		return fault.New(fault.InvalidArgument, "The steps need a value for {{%s}}, so nothing was started. Give it as a value, or as a column of rows.", strings.Join(missing, "}}, {{"))
	}
	for i, row := range rows {
		used := pick(row, parameters...)
		for _, name := range parameters {
			switch isMissing, inRow := slices.Contains(missing, name), len(pick(used, name)) > 0; {
			case isMissing && !inRow:
				return wrongRow(numbers[i], fault.New(fault.InvalidArgument, "The steps need a column %q, so nothing was started. The columns are: %.500s.", name, strings.Join(slices.Sorted(maps.Keys(row)), ", ")))
			case !isMissing && inRow:
				return fault.New(fault.InvalidArgument, "%q is both a value and a column, so nothing was started. Leave one out.", name)
			}
		}
		in.Rows = append(in.Rows, used)
	}
	return nil
}

// valuesOf returns a new map of what the names stand for in one item.
func (in *input) valuesOf(it item) tasks.Values {
	values := tasks.Values{}
	maps.Copy(values, in.Values)
	if len(in.Rows) > 0 {
		maps.Copy(values, in.Rows[it.Input])
	}
	return values
}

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

// digest fills in each row, refuses one that does not fit, and gives the call and the items their digests.
func (e *Engine) digest(p *plan) error {
	in := p.Input
	type digests struct{ actions, data string }
	known := map[int]digests{}
	var places []string
	for i := range p.Items {
		it := &p.Items[i]
		own, isKnown := known[it.Input]
		if !isKnown {
			var err error
			if own.actions, own.data, err = e.digestRow(in, *it, p.Browsers[it.Browser]); err != nil {
				return wrongRow(it.Row, err)
			}
			known[it.Input] = own
		}
		it.Actions, it.Data = own.actions, own.data
		places = append(places, digestOf(it.Browser, in.valuesOf(*it)))
	}
	slices.Sort(places)
	steps := slices.Clone(in.Steps)
	for i := range steps {
		steps[i].Tool = steps[i].ShortTool()
	}
	p.Call = digestOf(steps, places, in.SaveAs)
	return nil
}

// digestRow gives two marks by which another run knows this row. Neither depends on the row's place, or on waits and reads.
// actions stands for what the row sends. data stands for its addresses and cells, and still matches once a selector is corrected.
func (e *Engine) digestRow(in *input, it item, browser string) (actions, data string, err error) {
	values := in.valuesOf(it)
	var sent, addresses []any
	var typed, cells, kept []string
	for i, step := range in.Steps {
		names := step.Names()
		filled, err := step, error(nil)
		if usesAny(step, kept) {
			// What an earlier step keeps is not known yet, so the step counts as it is written, with its other values.
			sent = append(sent, pick(values, names...))
		} else if filled, err = tasks.Fill(step, values); err == nil && step.HasNameIn("paths") {
			err = e.tools.CheckFiles(browser, filled)
		} else if err == nil && names != nil {
			err = e.tools.CheckStep(filled)
		}
		if err != nil {
			return "", "", wrongStep(i, err)
		}
		if step.As != "" {
			kept = append(kept, step.As)
		}
		if address := filled.Arguments["url"]; address != nil && actsFrom(in.Steps, i) {
			addresses = append(addresses, address)
		}
		if !acts(in.Steps, i) {
			continue
		}
		arguments := maps.Clone(filled.Arguments)
		maps.DeleteFunc(arguments, func(name string, _ any) bool { return name == "observe" || name == "background" || name == "input" })
		sent = append(sent, step.ShortTool(), arguments)
		for name, value := range pick(values, names...) {
			typed = append(typed, textOf(value))
			if _, isShared := in.Values[name]; !isShared {
				cells = append(cells, textOf(value))
			}
		}
	}
	if typed == nil {
		if !actsFrom(in.Steps, 0) {
			return "", "", nil
		}
		return digestOf(addresses, sent), "", nil
	}
	if cells == nil {
		cells = typed
	}
	slices.Sort(cells)
	return digestOf(addresses, sent), digestOf(addresses, slices.Compact(cells)), nil
}

func digestOf(parts ...any) string {
	sum := sha256.Sum256(encodeLines(parts...))
	return hex.EncodeToString(sum[:16])
}

// textOf gives a string as it is, and any other value as JSON.
func textOf(value any) string {
	if text, isText := value.(string); isText || value == nil {
		return text
	}
	return strings.TrimSpace(string(encodeLines(value)))
}

func (e *Engine) draft(who auth.Principal, in *input, secret map[int]bool) tasks.Draft {
	return tasks.Draft{
		Name: in.SaveAs, Description: in.Description, Steps: in.Steps, Secret: secret,
		Values: append([]tasks.Values{in.Values}, in.Rows...), By: who, IsRestricted: e.c.Rules().Restricts(who),
	}
}
