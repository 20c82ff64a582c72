package mcp

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/internal/version"
)

// accepts lists how a schema refuses something that an older one accepted.
func accepts(path string, old, current map[string]any) (breaks []string) {
	if current == nil {
		return []string{path + " has gone"}
	}
	list := func(value any) []any {
		items, _ := value.([]any)
		return items
	}
	number := func(schema map[string]any, key string, otherwise float64) float64 {
		if value, ok := schema[key].(float64); ok {
			return value
		}
		return otherwise
	}
	check := func(holds bool, what string) {
		if !holds {
			breaks = append(breaks, path+" has another "+what)
		}
	}
	for _, key := range []string{"type", "default", "pattern"} {
		check(old[key] == current[key], key)
	}
	for least, most := range map[string]string{"minimum": "maximum", "minLength": "maxLength", "minItems": "maxItems"} {
		check(number(current, least, 0) <= number(old, least, 0) && number(current, most, 1e99) >= number(old, most, 1e99), "range")
	}
	for _, choice := range list(old["enum"]) {
		check(slices.Contains(list(current["enum"]), choice), "enum")
	}
	for _, name := range list(current["required"]) {
		check(slices.Contains(list(old["required"]), name), "required argument")
	}
	child := func(schema map[string]any, key string) map[string]any {
		inner, _ := schema[key].(map[string]any)
		return inner
	}
	for name := range child(old, "properties") {
		breaks = append(breaks, accepts(path+"."+name, child(child(old, "properties"), name), child(child(current, "properties"), name))...)
	}
	if child(old, "items") != nil {
		breaks = append(breaks, accepts(path+"[]", child(old, "items"), child(current, "items"))...)
	}
	return breaks
}

func enforcedSchema(t *tool) map[string]any {
	return param{kind: "object", fields: t.params}.schema(func(param) bool { return true })
}

// withoutDescriptions leaves only the rules, since the wording is no promise.
func withoutDescriptions(schema map[string]any) map[string]any {
	if _, isText := schema["description"].(string); isText { // an argument can have that name too
		delete(schema, "description")
	}
	for _, value := range schema {
		if inner, isObject := value.(map[string]any); isObject {
			withoutDescriptions(inner)
		}
	}
	return schema
}

// releasedFile has the arguments that the tools of this version accept.
var releasedFile = "testdata/released-" + strings.Join(strings.Split(version.Number, ".")[:2], ".") + ".json"

// scripts/freeze.sh runs this for a release.
func TestFreezeTheSchemas(t *testing.T) {
	if os.Getenv("CUBBY_FREEZE") == "" {
		t.Skip("CUBBY_FREEZE is not set")
	}
	var lines []string
	for _, tool := range table() {
		lines = append(lines, fmt.Sprintf("  %q: %s", tool.definition().Name, encode(withoutDescriptions(enforcedSchema(&tool)))))
	}
	slices.Sort(lines)
	must(t, os.WriteFile(releasedFile, []byte("{\n"+strings.Join(lines, ",\n")+"\n}\n"), 0o644))
}

// The files are promises. That of a released version is never written again.
func TestCallsOfEachReleaseStillPass(t *testing.T) {
	files, _ := filepath.Glob("testdata/released-*.json")
	if !slices.Contains(files, filepath.FromSlash(releasedFile)) {
		t.Errorf("%s is missing. Run scripts/freeze.sh.", releasedFile)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(t, err)
		var released map[string]map[string]any
		must(t, json.Unmarshal(data, &released))
		for name, old := range released {
			var current map[string]any
			if tool := findTool(name); tool != nil {
				must(t, json.Unmarshal(encode(enforcedSchema(tool)), &current))
			}
			if breaks := accepts(name, old, current); breaks != nil {
				t.Errorf("since %s: %v", file, breaks)
			}
		}
	}
}
