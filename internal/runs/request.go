package runs

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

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
	browserColumn = tasks.BrowserName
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
	// RepeatDone is the person's wish to send rows that other runs have done.
	RepeatDone bool
	// OnlyNewRows refuses done rows even where they are the very rows of a wholly done run.
	OnlyNewRows bool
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
	usesName := func(step tasks.Step) bool { return usesAny(step, []string{tasks.BrowserName}) }
	if slices.ContainsFunc(in.Steps, usesName) && len(pick(in.Values, tasks.BrowserName)) == 0 {
		for i, it := range p.Items {
			p.Items[i].Name = p.Browsers[it.Browser]
		}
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
			return nil, tasks.WrongStep(i, err)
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
	in.Values = pick(values, append(parameters, tasks.BrowserName)...)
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
	if it.Name != "" {
		values[tasks.BrowserName] = it.Name
	}
	if len(in.Rows) > 0 {
		maps.Copy(values, in.Rows[it.Input])
	}
	return values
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
