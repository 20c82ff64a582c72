package mcp

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := GeneratedFiles()
	must(t, err)
	for path, want := range files {
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s is out of date. If the change is meant, run: go generate ./mcp", path)
		}
	}
	if snapshots, _ := os.ReadDir("testdata/snapshots"); len(snapshots) != len(table()) {
		t.Error("a tool with a snapshot has gone")
	}
}

func TestEveryToolHasItsReply(t *testing.T) {
	for _, tool := range table() {
		if tool.reply.fields == "" {
			t.Errorf("%s does not describe its reply", tool.name)
		}
	}
}

func TestTheTablePublishesTheWorkersLimits(t *testing.T) {
	published := string(encode(findTool("control_page").definition()))
	for _, want := range []string{
		fmt.Sprintf("%d,000 characters", maxTextChars/1000), fmt.Sprintf("%d controls", maxElements),
	} {
		if !strings.Contains(published, want) {
			t.Errorf("control_page does not publish %s", want)
		}
	}
}

func TestToolListIsPortableAndShort(t *testing.T) {
	size := len(instructions)
	for _, tool := range table() {
		definition := tool.definition()
		published := string(encode(definition))
		size += len(encode(map[string]any{"name": definition.Name, "description": definition.Description, "inputSchema": definition.InputSchema}))
		if !regexp.MustCompile(`^\w{1,40}$`).MatchString(definition.Name) || (tool.run == nil) == (tool.method == "") {
			t.Errorf("%s has a bad name, or not exactly one of run and method", definition.Name)
		}
		if refused := regexp.MustCompile(`\$schema|exclusiveMinimum|"format":"|"type":\[`).FindString(published); refused != "" {
			t.Errorf("%s publishes %s", tool.name, refused)
		}
	}
	t.Logf("%d tools, %d characters", len(table()), size)
	// The budget is 4,200 tokens, and a token of this list has more than four characters.
	if size > 4*4200 {
		t.Errorf("the tool list and the instructions have %d characters", size)
	}
}

func TestTheToolListNamesEveryArgument(t *testing.T) {
	core := loadSchemas(t, "testdata/core-inputs.json")
	for _, tool := range table() {
		if _, isContracted := core[prefix+tool.name]; isContracted != tool.isCore {
			t.Errorf("isCore of %s is %v", tool.name, tool.isCore)
		}
		var published schema
		must(t, json.Unmarshal(encode(tool.definition().InputSchema), &published))
		for _, p := range tool.params {
			if published.Properties[p.name]["type"] != p.kind {
				t.Errorf("%s does not publish %s", tool.name, p.name)
			}
		}
		if tool.isCore && tool.takes("isolationName") && published.Properties["isolationName"]["description"] != instanceName.hint {
			t.Errorf("%s does not say whose name to use", tool.name)
		}
	}
}

type schema struct {
	Properties map[string]map[string]any
	Required   []string
}

func loadSchemas(t *testing.T, path string) (schemas map[string]schema) {
	data, err := os.ReadFile(path)
	must(t, err)
	must(t, json.Unmarshal(data, &schemas))
	return schemas
}

func TestCoreInputsAreAsContracted(t *testing.T) {
	for name, want := range loadSchemas(t, "testdata/core-inputs.json") {
		tool := findTool(name)
		var got schema
		must(t, json.Unmarshal(encode(tool.definition().InputSchema), &got))
		if !slices.Equal(got.Required, want.Required) {
			t.Errorf("%s requires %v", name, got.Required)
		}
		for argument, rules := range want.Properties {
			published := got.Properties[argument]
			delete(published, "description")
			// The portable form of the rules that some clients refuse.
			if rules["exclusiveMinimum"] != nil {
				rules = map[string]any{"type": "integer", "minimum": 1.0}
			}
			isURL := slices.ContainsFunc(tool.params, func(p param) bool { return p.name == argument && p.isURL })
			if isURL {
				published["format"] = "uri"
			}
			if argument == "waitMs" {
				delete(published, "default")
			}
			if !reflect.DeepEqual(published, rules) {
				t.Errorf("%s.%s is %v, want %v", name, argument, published, rules)
			}
		}
	}
}

func TestArgumentChecks(t *testing.T) {
	for given, want := range map[string]string{
		`{"tabId": "123", "quality": null}`: `{"format":"png","isolationName":"a","tabId":123}`,
		`{"tabId": 1.0e2, "quality": 0}`:    `{"format":"png","isolationName":"a","quality":0,"tabId":100}`,
		`{"tabId": 1.5}`:                    `"tabId" has to be a whole number, 1 or more`,
		`{"tabId": "NaN"}`:                  `"tabId" has to be`,
		`{"tabId": 9007199254740992}`:       `"tabId" has to be`,
		`{"tabId": true}`:                   `"tabId" has to be`,
		`{"fileName": 1}`:                   "0 to 100 characters. For the saved file.",
		`{"quality": 101}`:                  "0 to 100",
		`{"format": "gif"}`:                 "one of png, jpeg",
		`{"isolationName": 5}`:              "a string of 1 to 64 characters",
		`{"isolationName": null}`:           `"isolationName" is missing`,
		`{"wait_for_previous": true, "format": "", "output": ""}`: `{"format":"png","isolationName":"a"}`,
		`{"tabId": ""}`:                        `"tabId" has to be`,
		`{"selector": ""}`:                     `"selector" has to be`,
		`{"tabid": 1}`:                         `Write "tabId"`,
		`{"tab_id": 1}`:                        `Write "tabId"`,
		`{"colour": 1, "isolationName": null}`: `no argument "colour". The arguments are: isolationName, tabId`,
	} {
		object, err := decodeObject([]byte(given))
		must(t, err)
		all := map[string]any{"isolationName": "a"}
		maps.Copy(all, object)
		checked, err := checkFields(findTool("control_screenshot").params, all)
		got := string(encode(checked))
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %s", given, got)
		}
	}
}

func TestCallsAsRealClientsMakeThem(t *testing.T) {
	for call, want := range map[[2]string]string{
		{"local_instances", `{"random_string": "x"}`}:                                                                   `{}`,
		{"control_page", `{"isolationName": "a", "query": ""}`}:                                                         `{"isolationName":"a"}`,
		{"control_batch", `{"isolationName": "a", "steps": [{"tool": "click", "arguments": "{\"selector\": \"a\"}"}]}`}: `"arguments":{"selector":"a"}`,
		{"control_batch", `{"isolationName": "a", "steps": [{"tool": "click", "arguments": "[1]"}]}`}:                   `has to be a JSON object`,
		{"control_tab", `{"isolationName": "a", "action": ""}`}:                                                         `"action" has to be one of`,
	} {
		given, err := decodeObject([]byte(call[1]))
		must(t, err)
		checked, err := checkFields(findTool(call[0]).params, given)
		got := string(encode(checked))
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %s", call, got)
		}
	}
}
