package tasks

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func stepsOf(t *testing.T, text string) (steps []Step) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&steps); err != nil {
		t.Fatal(err)
	}
	return steps
}

func stepWith(argument string, value any) Step {
	return Step{Tool: "any", Arguments: map[string]any{argument: value}}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("the error is %v, and should say %q", err, part)
	}
}

func TestAValueIsWrittenForItsPlace(t *testing.T) {
	for _, c := range []struct {
		argument string
		template any
		value    any
		want     any
	}{
		{"value", "Dear {{x}}, {{ X }}", "{{x}} $1", "Dear {{x}} $1, {{x}} $1"},
		{"value", "{{{{x}} is {{x}}; {a} {{}} {{", "1", "{{x}} is 1; {a} {{}} {{"},
		{"value", "{{x}}", json.Number("12345678901234567890"), "12345678901234567890"},
		{"value", "{{x}}", json.RawMessage(`"kept"`), "kept"},
		{"url", "https://a.example/o/{{x}}?q={{x}}#{{x}}", "a b/&=?#", "https://a.example/o/a%20b%2F%26%3D%3F%23?q=a%20b%2F%26%3D%3F%23#a%20b%2F%26%3D%3F%23"},
		{"url", "https://a.example?q={{x}}", "", "https://a.example?q="},
		{"url", "{{x}}", " https://b.example/p?q=1 ", "https://b.example/p?q=1"},
		{"url", "{{x}}/orders", "https://b.example/shop/", "https://b.example/shop/orders"},
		{"url", "https://{{x}}.shop.example/", "eu-1", "https://eu-1.shop.example/"},
		{"url", "https://{{x}}/a", "b.example:8080", "https://b.example:8080/a"},
		{"url", "http://127.0.0.1:{{x}}/a", "81", "http://127.0.0.1:81/a"},
		{"selector", "row={{x}} >> text=Edit", "a >> text=Delete", `row="a >> text=Delete" >> text=Edit`},
		{"selector", `label="Size {{x}}"`, `27"`, `label=json:"Size 27\""`},
		{"selector", `[data-id="{{x}}"]`, `1"],a`, `[data-id="\31 \22 \5d \2c a"]`},
		{"selector", `#row-{{x}} td`, `a b`, `#row-a\20 b td`},
		{"selector", `tr:nth-child({{x}})`, `12`, `tr:nth-child(12)`},
		{"expression", "f({{x}})", "a'b", `f( "a\u0027b" )`},
		{"expression", "f('n: {{x}}')", "a'b", `f('n: a\u0027b')`},
		{"expression", "{{x}}.length", [][]string{{"a"}}, ` [["a"]] .length`},
		{"timeoutMs", "{{x}}", " ５00", json.Number("500")},
		{"accept", "{{x}}", "FALSE", false},
		{"accept", "{{x}}", "是", true},
		{"options", []any{"a", "{{x}}"}, []string{"b", "c"}, []any{"a", "b", "c"}},
		{"options", "{{x}}", "b", []any{"b"}},
		{"paths", []any{`C:\in\{{x}}`}, `a..b.png`, []any{`C:\in\a..b.png`}},
	} {
		step := stepWith(c.argument, c.template)
		before := string(encode(step, ""))
		filled, err := Fill(step, Values{"x": c.value})
		if got := filled.Arguments[c.argument]; err != nil || string(encode(got, "")) != string(encode(c.want, "")) {
			t.Errorf("%v gives %#v (%v), and should give %#v", c.template, got, err, c.want)
		}
		if err := Check([]Step{step}); err != nil || string(encode(step, "")) != before {
			t.Errorf("%v is refused (%v) or has changed", c.template, err)
		}
	}
}

func TestAValueThatCannotStayDataIsRefusedUnseen(t *testing.T) {
	for _, c := range [][3]string{
		{"url", "https://a.example/o/{{x}}/delete", ".."},
		{"url", "https://a.example/o/{{x}}{{x}}/delete", "."},
		{"url", "https://a.example/delete/{{x}}", ""},
		{"url", "https://{{x}}.shop.example/", "b.example/hunter2"},
		{"url", "https://{{x}}/a", "a.example@hunter2.example"},
		{"url", "{{x}}", "data:text/html,hunter2"},
		{"url", "{{x}}/a", "https://b.example/?hunter2="},
		{"selector", "text=Order {{x}}", " "},
		{"selector", "li:nth-child({{x}})", "1),hunter2:not(a"},
		{"timeoutMs", "{{x}}", "1,200"},
		{"accept", "{{x}}", "hunter2"},
		{"paths", `C:\in\{{x}}`, `..\hunter2`},
	} {
		_, err := Fill(stepWith(c[0], c[1]), Values{"x": c[2]})
		if err == nil || !strings.Contains(err.Error(), "{{x}} does not fit") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v", c, err)
		}
	}
}

func TestAPlaceWhereNoValueStaysDataIsRefusedAtOnce(t *testing.T) {
	for argument, templates := range map[string][]string{
		"url":        {"https://a.example{{x}}", "https://a.example.{{x}}/", "http{{x}}://a.example", "{{x}}.example", "data:text/html,{{x}}", "https:///a.example{{x}}"},
		"selector":   {"{{x}}", "@{{x}}", "frame={{x}} >> a", "a {{x}}", "a:{{x}}", `[a="\{{x}}"]`, `[a="b >> text={{x}}`},
		"expression": {"/{{x}}/.test(a)", "a // {{x}}", "/* {{x}} */", `"\{{x}}"`, "if (a) /'/.test({{x}} + '')"},
		"action":     {"{{x}}"},
	} {
		for _, template := range templates {
			if Check([]Step{stepWith(argument, template)}) == nil {
				t.Errorf("%s is accepted as %s", template, argument)
			}
		}
	}
}

func TestNamesAreThoseOfColumnHeadings(t *testing.T) {
	steps := stepsOf(t, `[
		{"tool": "fill", "arguments": {"selector": "label={{订单 号}}", "value": "{{Price (€)}} {{total}}"}},
		{"tool": "page", "as": "Total"}, {"tool": "page", "as": "id"},
		{"tool": "wait", "arguments": {"until": "gone", "value": "text={{ID}} {{price  (€)}}"}}]`)
	if got := Parameters(steps); !slices.Equal(got, []string{"订单 号", "Price (€)", "total"}) {
		t.Errorf("the parameters are %q", got)
	}
	if got := Missing(steps, []string{"订单　号", "price （€）"}); !slices.Equal(got, []string{"total"}) {
		t.Errorf("%q are missing", got)
	}
	filled, err := Fill(steps[3], Values{"id": "7", "PRICE (€)": ">> a"})
	if filled.text("value") != `text="7 >> a"` {
		t.Error(filled, err)
	}
	_, err = Fill(steps[3], Values{"id": "7"})
	wantError(t, err, "has no value")
	_, err = Fill(steps[3], Values{"id": "7", "Id": "8"})
	wantError(t, err, `could mean "Id" or "id"`)
}

func TestEachStepsArgumentHasTheRightPlace(t *testing.T) {
	files, _ := filepath.Glob("../../mcp/testdata/snapshots/*.json")
	checked := 0
	for _, file := range files {
		var tool struct {
			Name        string
			InputSchema struct {
				Properties map[string]struct {
					Type string
					Enum []string
				}
			}
		}
		data, _ := os.ReadFile(file)
		if err := json.Unmarshal(data, &tool); err != nil {
			t.Fatal(err)
		}
		step, arguments := Step{Tool: tool.Name}, tool.InputSchema.Properties
		if _, isOnTab := arguments["tabId"]; !isOnTab || step.ShortTool() == "batch" || step.ShortTool() == "ask" {
			continue
		}
		for name, schema := range arguments {
			want, isTyped := map[string]place{"integer": inNumber, "number": inNumber, "boolean": inBoolean}[schema.Type]
			if schema.Enum != nil || name == "tabId" {
				want, isTyped = inChoice, true
			}
			if checked++; isTyped && step.placeOf(name) != want {
				t.Errorf("placeOf does not know %s of %s", name, tool.Name)
			}
		}
		if arguments["action"].Enum == nil && arguments["until"].Enum == nil && strings.HasPrefix(step.Describe().String(), "Use the tool") {
			t.Errorf("%s has no plain words", tool.Name)
		}
	}
	if checked < 50 {
		t.Errorf("only %d arguments were checked", checked)
	}
}
