package tasks

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"cubby/chrome"
	"cubby/internal/auth"
)

var codex, cursor = auth.Principal{Kind: auth.Agent, ID: "codex"}, auth.Principal{Kind: auth.Agent, ID: "cursor"}

func newStore(t *testing.T) *Store { return NewStore(t.TempDir(), func() {}) }

func clicking(name, selector string, by auth.Principal) Draft {
	return Draft{Name: name, By: by, Steps: []Step{{Tool: "click", Arguments: map[string]any{"selector": selector}}}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, s *Store, draft Draft) Task {
	t.Helper()
	task, _, err := s.Save(draft)
	must(t, err)
	return task
}

func names(t *testing.T, s *Store) (names []string) {
	t.Helper()
	list, err := s.List()
	must(t, err)
	for _, task := range list {
		names = append(names, task.Name)
	}
	return names
}

func daily(task string) Schedule {
	return Schedule{Task: task, Repeat: Daily, At: "08:30", Group: "shops"}
}

func TestAnyNameIsASafeFileName(t *testing.T) {
	s := newStore(t)
	given := []string{"../up", `a\b`, "CON", "nul.txt", "COM1 ", ".hidden", "a:b?", "a%3Ab?", "100%", "早上巡店", "dot.", "_x", "\u202egpj.exe"}
	for _, name := range given {
		save(t, s, clicking(name, "text="+name, codex))
	}
	files, _ := os.ReadDir(s.dir)
	for _, file := range files {
		if chrome.FileName(file.Name(), "") != file.Name() {
			t.Errorf("Windows would not take %q", file.Name())
		}
	}
	for _, name := range given {
		if task, err := s.Get(strings.ToUpper(name)); err != nil || task.Name != strings.TrimSpace(name) || task.Steps[0].text("selector") != "text="+name {
			t.Errorf("%q gives %v (%v)", name, task, err)
		}
	}
	for _, name := range []string{"", "a\nb", strings.Repeat("😀", 64)} {
		wantError(t, s.CheckSave(clicking(name, "a", codex)), "name")
	}
}

func TestWhatHoldsOnlyForAnOpenPageIsNotSaved(t *testing.T) {
	s := newStore(t)
	for steps, want := range map[string]string{
		`[{"tool": "click", "arguments": {"selector": "@12"}}]`:                     "holds a ref",
		`[{"tool": "click", "arguments": {"selector": "frame=3 >>> a"}}]`:           "holds a ref",
		`[{"tool": "mouse", "arguments": {"toSelector": "main >> @3"}}]`:            "holds a ref",
		`[{"tool": "wait", "arguments": {"until": "gone", "value": " @3"}}]`:        "holds a ref",
		`[{"tool": "page"}, {"tool": "click", "arguments": {"tabId": 4}}]`:          "Step 2 cannot be used. A saved task runs in other tabs",
		`[{"tool": "navigate", "arguments": {"url": "https://a.example{{path}}"}}]`: "Put a / before it",
	} {
		_, _, err := s.Save(Draft{Name: "a", Steps: stepsOf(t, steps)})
		wantError(t, err, want)
	}
	save(t, s, Draft{Name: "b", Steps: stepsOf(t, `[{"tool": "wait", "arguments": {"until": "text", "value": "@3"}}, {"tool": "click", "arguments": {"selector": "text=@12"}}]`)})
	if got := names(t, s); !slices.Equal(got, []string{"b"}) {
		t.Error(got)
	}
}

func TestNoSecretIsSaved(t *testing.T) {
	s := newStore(t)
	steps := stepsOf(t, `[
		{"tool": "fill", "arguments": {"selector": "label=User", "value": "ann"}},
		{"tool": "fill", "arguments": {"selector": "label=密码", "value": "hunter2!"}},
		{"tool": "fill", "arguments": {"selector": "#again", "value": "hunter2!"}},
		{"tool": "fill", "arguments": {"selector": "#skipped", "value": "4111"}, "optional": true},
		{"tool": "fill", "arguments": {"selector": "#code", "value": "{{code}}"}},
		{"tool": "press", "arguments": {"selector": "#pin", "key": "9"}},
		{"tool": "press", "arguments": {"selector": "#pin", "key": "Enter"}},
		{"tool": "exec", "arguments": {"expression": "check('hunter2!')"}}]`)
	task := save(t, s, Draft{Name: "in", Description: "Signs in with hunter2!", Steps: steps, Secret: map[int]bool{0: false, 1: true, 2: false, 4: true, 5: true, 6: true}})
	stored, _ := os.ReadFile(filepath.Join(s.dir, "in.json"))
	for text, isWanted := range map[string]bool{"hunter2": false, "4111": false, `"9"`: false, `"ann"`: true, `"Enter"`: true, "check('{{密码}}')": true} {
		if strings.Contains(string(stored), text) != isWanted {
			t.Errorf("look for %s in %s", text, stored)
		}
	}
	if got := task.Parameters(); !slices.Equal(got, []string{"密码", "text", "code", "secret"}) || steps[1].text("value") != "hunter2!" {
		t.Errorf("the parameters are %q, and the run's own steps %v", got, steps)
	}
}

func TestNoPasswordIsSavedInAnAddressOrAScript(t *testing.T) {
	for _, c := range []struct{ typed, argument, text, want string }{
		{"{{pw}}", "expression", `check('it\'s 密码&1')`, `check('{{pw}}')`},
		{"{{pw}}", "url", "https://a.test/?p=it%27s+%E5%AF%86%e7%a0%81%261", "https://a.test/?p={{pw}}"},
		{"p@ss word", "url", "https://a.test/?p=p%40ss%20word", "https://a.test/?p={{secret}}"},
		{"8642", "expression", "pay('8642', 186420)", "pay('{{secret}}', 186420)"},
		{"", "url", "https://ann:hunter2@a.test/?user_pwd=abc&x=1", "https://ann:{{secret}}@a.test/?user_pwd={{secret 2}}&x=1"},
		{"", "expression", `post({"password": "hunter2"}); $('#pwd').value = 'hunter2'`, `post({"password": "{{secret}}"}); $('#pwd').value = '{{secret}}'`},
		{"", "expression", `log('password:' + a + 'b'); go('?pwd=' + b, {pwd: '{{pw}}'})`, `log('password:' + a + 'b'); go('?pwd=' + b, {pwd: '{{pw}}'})`},
	} {
		steps, _ := Draft{Secret: map[int]bool{0: true}, Values: []Values{{}, {"PW": "it's 密码&1"}}, Steps: []Step{
			{Tool: "fill", Arguments: map[string]any{"selector": "#p", "value": c.typed}}, {Tool: "exec", Arguments: map[string]any{c.argument: c.text}},
		}}.withoutSecrets()
		if got := steps[1].text(c.argument); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestAnAgentChangesOnlyWhatItMay(t *testing.T) {
	s := newStore(t)
	save(t, s, clicking("Round", "#first", codex))
	refused := func(draft Draft, want string) {
		t.Helper()
		before, _ := s.Export()
		wantError(t, s.CheckSave(draft), want)
		_, _, err := s.Save(draft)
		wantError(t, err, want)
		if after, _ := s.Export(); string(after["Round.json"]) != string(before["Round.json"]) || len(after) != 1 {
			t.Errorf("the tasks have changed: %s", after)
		}
	}
	restricted := clicking(" round", "#second", cursor)
	restricted.IsRestricted = true
	refused(restricted, "somebody else's")
	restricted.By = auth.Principal{Kind: auth.Agent, ID: "codex", IsBare: true}
	refused(restricted, "somebody else's")

	// Saving the same steps is no error, and makes nobody the task's owner.
	same := clicking("Round", "#first", cursor)
	same.IsRestricted = true
	if task := save(t, s, same); task.SavedBy != "codex" {
		t.Error(task)
	}
	restricted.By = codex
	if task, replaced, err := s.Save(restricted); !replaced || task.Name != "Round" {
		t.Error(task, replaced, err)
	}
	must(t, s.SetSchedule(daily("round"), time.Now()))
	refused(clicking("ROUND", "#third", codex), "has scheduled")
	must(t, os.WriteFile(s.schedulesPath, []byte("{"), 0o600))
	refused(clicking("Round", "#third", codex), "schedules.json")
}

func TestAScheduleFollowsItsTask(t *testing.T) {
	s := newStore(t)
	save(t, s, clicking("a", "#a", codex))
	save(t, s, clicking("b", "text={{order}}", codex))
	wantError(t, s.SetSchedule(daily("b"), time.Now()), "needs values (order)")
	wantError(t, s.SetSchedule(daily("c"), time.Now()), "No saved task")
	for _, wrong := range []Schedule{{Repeat: Daily, At: "25:00", Group: "g"}, {Repeat: Hourly, Group: "g"}, {Repeat: Daily, At: "8:00"}, {At: "8:00", Group: "g"}} {
		wrong.Task = "a"
		wantError(t, s.SetSchedule(wrong, time.Now()), ".")
	}
	must(t, s.SetSchedule(daily("A"), time.Now()))
	_, _, err := s.Rename("a", "B")
	wantError(t, err, "already")
	for _, name := range []string{"A", "c/d"} {
		_, _, err = s.Rename("a", name)
		// Wine keeps a file's letter case through a rename.
		isListed := slices.ContainsFunc(names(t, s), func(listed string) bool { return listed == name || runtime.GOOS == "windows" && SameName(listed, name) })
		if schedules, _ := s.Schedules(); err != nil || len(schedules) != 1 || schedules[0].Task != name || !isListed {
			t.Error(schedules, names(t, s), err)
		}
	}
	must(t, s.Delete("C/D"))
	if schedules, _ := s.Schedules(); len(schedules) != 0 || !slices.Equal(names(t, s), []string{"b"}) {
		t.Error(schedules, names(t, s))
	}
}

func TestAnEditedFileIsReadOrExplained(t *testing.T) {
	const step = `{"tool": "click", "arguments": {"selector": "#a"}}`
	s := newStore(t)
	must(t, os.MkdirAll(s.dir, 0o700))
	path := filepath.Join(s.dir, "mine.JSON")
	for content, want := range map[string]string{
		"\ufeff{\r\n// mine\r\n\"Steps\": [" + step + ",],}": "",
		"": "It is empty",
		"{\n\"steps\": [" + step + "\n" + step + "]}":                 "line 3",
		`{"steps": [{"tool": "click", "optinal": true}]}`:             `does not know the key "optinal"`,
		"{\"steps\": [{\"tool\": \"page\",\n\"optional\": \"yes\"}]}": `line 2: "steps.optional" has the wrong kind`,
		`{"steps": [` + step + `], "steps": []}`:                      "given twice",
		`{"format": 2, "later": 1}`:                                   "newer Cubby",
		`{"steps": []}`:                                               "1 to 50 steps",
		`{"steps": [null]}`:                                           "names no tool",
		strings.Repeat(" ", MaxFileBytes+1):                           "at most 1 MB",
	} {
		must(t, os.WriteFile(path, []byte(content), 0o600))
		task, err := s.Get("mine")
		if want == "" {
			if err != nil || task.Steps[0].text("selector") != "#a" {
				t.Error(task, err)
			}
			continue
		}
		wantError(t, err, want)
		list, _ := s.List()
		wantError(t, list[0].Problem, path)
		_, _, err = s.Save(clicking("mine", "#b", codex))
		if kept, _ := os.ReadFile(path); err == nil || string(kept) != content {
			t.Errorf("the file with %q was overwritten", want)
		}
	}
}

func TestAnImportReplacesNoTask(t *testing.T) {
	from, to := newStore(t), newStore(t)
	for _, name := range []string{"same", "differs", "new: 1"} {
		save(t, from, clicking(name, "#theirs", codex))
	}
	save(t, to, clicking("same", "#theirs", codex))
	save(t, to, clicking("Differs", "#ours", codex))
	files, _ := from.Export()
	for range 2 {
		for file, content := range files {
			_, err := to.Import(file, content)
			must(t, err)
		}
	}
	ours, _ := to.Get("differs")
	if got := names(t, to); !slices.Equal(got, []string{"Differs", "differs (2)", "new: 1", "same"}) || ours.Steps[0].text("selector") != "#ours" {
		t.Error(got, ours)
	}
	_, err := to.Import("bad.json", []byte("{"))
	wantError(t, err, "bad.json")
}
