package mcp

import (
	"cmp"
	"context"
	"time"

	"cubby/internal/fault"
	"cubby/internal/gate"
	"cubby/internal/runs"
	"cubby/internal/tasks"
)

const (
	runToolName = "task_run"
	// runWait ends a call before the minute after which clients give up.
	runWait = 45 * time.Second
	// clientPatience is just under that minute. A client can give up without saying so, so a later reply may reach nobody.
	clientPatience = 55 * time.Second
	// listedRuns is how many of the latest runs task_list gives, besides those with unchecked rows.
	listedRuns = 10
)

func taskTools() []tool {
	text, object := &param{kind: "string"}, &param{kind: "object"}
	return []tool{{
		name: runToolName, title: "Run steps in many browsers", effect: acts, touches: noBrowser, prepare: checkRunArguments, run: runTask,
		about: "Runs control_batch steps, or a saved task, in many browsers, open or not, once per row. A retry after a timeout repeats nothing; a finished task runs anew. Start with navigate. {{name}} inserts a value, a column or what an as kept; {{browser}} its name.",
		params: []param{
			{name: "steps", kind: "array", items: object},
			{name: "task", kind: "string"},
			{name: "browsers", kind: "array", items: text},
			{name: "group", kind: "string"},
			{name: "values", kind: "object"},
			{name: "rows", kind: "array", items: object, about: "A column named browser says where the row goes.", hint: "A browser column routes a row."},
			{name: "rowsFile", kind: "string", about: "CSV or XLSX."},
			{name: "saveAs", kind: "string", about: "Keeps the task under this name, if a result was done.", hint: "Keep as a task."},
			{name: "description", kind: "string"},
			{name: "output", kind: "string", choices: []string{"csv", "xlsx"}},
			{name: "timeoutMs", kind: "integer", most: 600_000},
			{name: "run", kind: "string", about: "Go on with this run.", hint: "Go on with this run."},
			{name: "action", kind: "string", choices: []string{"wait", "resume", "cancel"}},
			{name: "offset", kind: "integer"},
			{name: "repeatUnconfirmed", kind: "boolean", about: "You checked: they did not happen."},
			{name: "again", kind: "string", about: "The ID of a recent run, to do its rows once more.", hint: "A recent run's ID, to repeat it."},
		},
		reply: replyShape{
			fields: `run: string, state: "running" | "done" | "stopped", counts?: Record<string, number>` + ", note?: string, path?: string, nextOffset?: number, " +
				`results: {isolationName: string, row?: number, outcome: "done" | "failed" | "unconfirmed" | "signed_out" | "other_account" | "refused" | "waiting", ` +
				"values: object, note?: string, failedStep?: number, error?: {code: string, message?: string}}[]",
			about: "The reply comes after `timeoutMs`, by default 45 s, and the run goes on. Pass `nextOffset` as `offset`, with `run`, for the next results. " +
				"While it runs, `results` is empty unless you give `offset`. `counts` comes where `results` is not the whole table. " +
				"An error has no `message` if it is that of the result before, and an account that stops the first step has no `error`. " +
				"`row` is the row's number in its file, or counts from 1 in `rows`. " +
				"For 6 hours, the same call of a partly done run gives its results, and a corrected or longer list skips the rows that were sent, unless `again` is that run's ID. See [runs](runs.md#never-twice).",
		},
	}, {
		name: "task_list", title: "List tasks and runs", effect: reads, touches: noBrowser, run: listTasks,
		about: "Lists saved tasks and recent runs.",
		reply: replyShape{
			fields: "tasks: {name: string, description?: string, parameters: string[], problem?: string}[], " +
				"runs: {run: string, task?: string, state: string, startedAt: string, counts: Record<string, number>}[], problems?: string[]",
		},
	}}
}

func checkRunArguments(c *call) error {
	// Some clients fill in every argument.
	for name, value := range c.args {
		list, isList := value.([]any)
		object, isObject := value.(map[string]any)
		if value == "" || isObject && len(object) == 0 || isList && len(list) == 0 && (name != "rows" || c.args.text("rowsFile") != "" || c.args.text("run") != "") {
			delete(c.args, name)
		}
	}
	action := cmp.Or(c.args.text("action"), "wait")
	if !c.args.has("run") {
		switch {
		case action != "wait" || c.args.integer("offset") > 0:
			return invalid("action and offset belong to a run that has begun. Give its run too; task_list has the latest.")
		case c.args.has("rows") && c.args.has("rowsFile"):
			return invalid("Give either rows or rowsFile, not both.")
		}
		return nil
	}
	for _, name := range []string{"steps", "task", "browsers", "group", "values", "rows", "rowsFile", "saveAs", "description", "again"} {
		if c.args.has(name) {
			return invalid("A run that has begun cannot take %s. Leave it out, or leave out run to start a new one.", name)
		}
	}
	if c.args["repeatUnconfirmed"] == true && action != "resume" {
		return invalid(`With run, repeatUnconfirmed needs the action "resume".`)
	}
	return nil
}

func runTask(ctx context.Context, c *call) (any, error) {
	wait := runWait
	if c.args.has("timeoutMs") {
		wait = time.Duration(c.args.integer("timeoutMs")) * time.Millisecond
	}
	waiting, stop := context.WithTimeout(ctx, wait)
	defer stop()
	began := time.Now()
	started, err := c.steerRun(ctx)
	if err != nil {
		return nil, err
	}
	run, err := c.runs.Wait(waiting, c.caller, started.ID, c.progress)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	var notes []string
	if since := run.StartedAt.Format(time.RFC3339); started.Resumed {
		notes = append(notes, "The run of "+since+" had some of these same rows left to do, so it was resumed. What it had sent was not sent again.")
	} else if started.Joined && run.State != runs.Running && run.EndedAt.Before(began) {
		notes = append(notes, "Nothing ran now: these are the results of the same call of "+since+". Only to do all of it once more, send the call with again: \""+run.ID+"\".")
	}
	askedToRepeat := c.args["repeatUnconfirmed"] == true
	if askedToRepeat && run.State != runs.Running && run.Unchecked > 0 {
		notes = append(notes, "A further repeatUnconfirmed counts only after a call with run alone, so that a retry repeats nothing.")
	}
	reply := c.replyAbout(ctx, run, notes)
	if ctx.Err() == nil && run.State != runs.Running && time.Since(began) < clientPatience {
		c.runs.Delivered(c.caller, run, askedToRepeat)
	}
	return reply, nil
}

// steerRun starts, resumes or cancels a run, as the call asks.
func (c *call) steerRun(ctx context.Context) (runs.Started, error) {
	approve := func(run gate.Proposal) (func(), error) { return c.pass.HoldRun(ctx, run) }
	known, repeat := runs.Started{ID: c.args.text("run")}, c.args["repeatUnconfirmed"] == true
	switch {
	case c.args.text("action") == "resume":
		return known, c.runs.ResumeApproved(c.caller, known.ID, runs.Repeat{All: repeat}, approve)
	case c.args.text("action") == "cancel":
		return known, c.runs.Cancel(c.caller, known.ID)
	case known.ID != "":
		return known, nil
	}
	request := runs.Request{
		Task: c.args.text("task"), Browsers: c.args.texts("browsers"), Group: c.args.text("group"),
		SaveAs: c.args.text("saveAs"), Description: c.args.text("description"), Output: c.args.text("output"), RepeatUnconfirmed: repeat,
		Again: c.args.text("again"),
	}
	request.JSONValues, _ = c.args["values"].(map[string]any)
	if c.args.has("rows") {
		request.JSONRows = c.args.objects("rows")
	}
	for i, given := range c.args.objects("steps") {
		fields, err := checkFields(stepParam.fields, given)
		if err != nil {
			return known, tasks.WrongStep(i, err)
		}
		step := tasks.Step{Tool: fields.text("tool"), As: fields.text("as"), Optional: fields["optional"] == true}
		step.Arguments, _ = fields["arguments"].(map[string]any)
		request.Steps = append(request.Steps, step)
	}
	if c.args.has("rowsFile") {
		var err error
		if request.RowsFile, err = c.gate.Allowed.Path(c.args.text("rowsFile")); err != nil {
			return known, err
		}
	}
	return c.runs.StartApproved(c.caller, request, approve)
}

func (a arguments) objects(name string) []map[string]any {
	list, _ := a[name].([]any)
	objects := make([]map[string]any, len(list))
	for i, item := range list {
		objects[i], _ = item.(map[string]any)
	}
	return objects
}

func listTasks(_ context.Context, c *call) (any, error) {
	type taskReply struct {
		Name        string   `json:"name"`
		Description string   `json:"description,omitempty"`
		Parameters  []string `json:"parameters"`
		Problem     string   `json:"problem,omitempty"`
	}
	type runSummary struct {
		Run       string               `json:"run"`
		Task      string               `json:"task,omitempty"`
		State     runs.State           `json:"state"`
		StartedAt time.Time            `json:"startedAt"`
		Counts    map[runs.Outcome]int `json:"counts"`
	}
	reply := struct {
		Tasks    []taskReply  `json:"tasks"`
		Runs     []runSummary `json:"runs"`
		Problems []string     `json:"problems,omitempty"`
	}{Tasks: []taskReply{}, Runs: []runSummary{}}
	saved, err := c.runs.Tasks().List()
	if err != nil {
		return nil, err
	}
	for _, task := range saved {
		listed := taskReply{Name: task.Name, Description: task.Description, Parameters: append([]string{}, task.Parameters()...)}
		if task.Problem != nil {
			listed.Problem = fault.From(task.Problem).Error()
		}
		reply.Tasks = append(reply.Tasks, listed)
	}
	for i, run := range c.runs.List(c.caller) {
		if i < listedRuns || (run.Unchecked > 0 || run.State == runs.Running) && len(reply.Runs) < 3*listedRuns {
			reply.Runs = append(reply.Runs, runSummary{run.ID, run.Task, run.State, run.StartedAt.Truncate(time.Second), run.Counts})
		}
	}
	for _, problem := range c.runs.Problems(c.caller) {
		reply.Problems = append(reply.Problems, problem.Error())
	}
	return reply, nil
}
