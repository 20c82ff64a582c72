package tasks

import (
	"bytes"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

var awkward = []string{
	`"`, `'`, "`", `\`, "${", "}", "{{x}}", "{{", " >> ", ">>>", "text=", `json:"`, "@12", "/", "//", "*/", "..", ".", "%2e", "%", "?", "&a=", "#", "@", ":",
	"\n", "\r", "\t", "\u2028", "\u00a0", "\x00", " ", "+", ");", "</script>", "a", "0", "订单", "😀", "\u202e", "]", ",",
}

func randomText(random *rand.Rand, pieces []string) string {
	var text strings.Builder
	for range 1 + random.IntN(6) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

// The judges are those that the browser uses: a JavaScript engine, its URL parser and the extension's own reader of selectors.
func TestRandomValuesComeOutAsTheyWentIn(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("Node.js is not installed")
	}
	templates := [][2]string{
		{"url", "https://a.example/o/{{x}}/edit?q={{x}}&z=1#{{x}}"},
		{"selector", "row={{x}} >> text=Edit"}, {"selector", `row="{{x}}" >> text="Edit"`}, {"selector", `row=json:"{{x}}" >> text=Edit`},
		{"expression", "{{x}}"}, {"expression", "'{{x}}'"}, {"expression", `"{{x}}"`}, {"expression", "`{{x}}`"}, {"expression", "`${ {a: {{x}}}.a }`"},
		{"expression", "`${`{{x}}`}`"}, {"expression", `/['"]/.test("a") || {{x}}`}, {"expression", "// it's\n(4) / 2 && '{{x}}'\n/* \" */"},
		{"expression", "`${{x}}`.slice(1)"}, {"expression", `'\\{{x}}'.slice(1)`}, {"expression", "({in: 4}).in / 2 && '{{x}}' + ''.repeat(1 / 2)"},
	}
	random := rand.New(rand.NewPCG(23, 1))
	var cases [][3]any
	for range 300 {
		value := randomText(random, awkward)
		for _, template := range templates {
			filled, err := Fill(stepWith(template[0], template[1]), Values{"x": value})
			isRefusable := template[0] != "expression" && strings.TrimSpace(value) == "" || template[0] == "url" && strings.Trim(value, ".") == ""
			if err == nil {
				cases = append(cases, [3]any{template[0], value, filled.Arguments[template[0]]})
			} else if !isRefusable {
				t.Errorf("%q in %q: %v", value, template[1], err)
			}
		}
	}
	judge := exec.CommandContext(t.Context(), "node", "testdata/judge.js")
	judge.Stdin = bytes.NewReader(encode(cases, ""))
	if out, err := judge.CombinedOutput(); err != nil || string(out) != textOf(len(cases)) {
		t.Errorf("%v: %.2000s", err, out)
	}
}

func FuzzFill(f *testing.F) {
	random := rand.New(rand.NewPCG(23, 2))
	for range 200 {
		f.Add(randomText(random, append([]string{"{{x}}", "{{x}}", "{{y}}", "\xff", "text=json:"}, awkward...))+randomText(random, awkward), randomText(random, awkward))
	}
	f.Fuzz(func(t *testing.T, text, value string) {
		values := Values{"x": value, "y": value}
		for _, argument := range []string{"url", "selector", "expression", "value", "paths", "x"} {
			step := stepWith(argument, text)
			_, _ = Fill(step, values) // it may refuse, and must not panic
			if words := step.Describe().String(); strings.ContainsAny(words, "\n\r\u202e") {
				t.Errorf("the words are %q", words)
			}
		}
		// With a value that is its own name, a second expansion would show.
		filled, err := Fill(stepWith("value", "<{{x}}>"), Values{"x": "{{x}}" + value})
		if want := "<{{x}}" + strings.ToValidUTF8(value, "\uFFFD") + ">"; err != nil || filled.text("value") != want {
			t.Errorf("%q (%v) should be %q", filled.text("value"), err, want)
		}
	})
}

func FuzzTaskFile(f *testing.F) {
	const steps = `"steps": [{"tool": "navigate", "arguments": {"url": "https://a.test/{{订单}}"}}, {"tool": "page", "as": "x", "optional": true}]`
	for _, seed := range []string{
		"{" + steps + "}", "\ufeff// by hand\r\n{" + steps + `, "description": "<b>", "changed": true,}`, `{"format": 2}`, "{" + steps + ", " + steps + "}",
		`{"steps": [{"tool": "exec", "arguments": {"expression": "'{{x}}", "n": 12345678901234567890}}]}`, `{"steps": [null, {"arguments": []}]}`,
		`{"steps": [{"tool": "click", "arguments": {"selector": "@1"}}]}`, "\xff\xfe{\x00}\x00", "{" + steps[:40], "null", "",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		task, err := decodeTask("a", "a.json", data)
		if err != nil {
			if !strings.Contains(err.Error(), "a.json") {
				t.Errorf("the refusal does not name the file: %v", err)
			}
			return
		}
		Describe(task.Steps)
		stored := task.encode()
		if again, err := decodeTask("a", "a.json", stored); err != nil || !bytes.Equal(again.encode(), stored) {
			t.Errorf("%s does not come back as it was stored: %v", stored, err)
		}
	})
}
