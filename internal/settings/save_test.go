package settings

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func change(instance, key, value string) Change { return Change{instance, key, json.RawMessage(value)} }

func TestSaveChangesOnlyItsValue(t *testing.T) {
	const list = "{\n  \"loginDomains\": [\n    \"a.test\", // mail\n    \"b.test\" // shop\n  ]\n}"
	for _, c := range []struct {
		before string
		change Change
		after  string
	}{
		{sample, change("", "port", "80"), strings.Replace(sample, "1234", "80", 1)},
		{sample, change("工作 a", "proxy", `"socks5://h:1"`), strings.Replace(sample, "127.0.0.1:7890", "socks5://h:1", 1)},
		{sample, change("工作 A", "flags", `["--lang=en", "--a=<&>"]`), strings.Replace(sample, `en"]`, `en", "--a=<&>"]`, 1)},
		{sample, change("", "port", "null"), strings.Replace(sample, "\n  \"port\": 1234,", "", 1)},
		{sample, change("Absent", "proxy", "null"), sample},
		{"{\n\t\"port\": 1\n}", change("Work", "staySignedIn", "true"), "{\n\t\"instances\": {\n\t\t\"Work\": {\n\t\t\t\"staySignedIn\": true\n\t\t}\n\t},\n\t\"port\": 1\n}"},
		{"{\n\"port\": \"x\"}", change("", "port", "2"), "{\n\"port\": 2}"},
		{list, change("", "loginDomains", `["a.test", "b.test", "c.test"]`), strings.Replace(list, " // shop", ", // shop\n    \"c.test\"", 1)},
		{list, change("", "loginDomains", `["b.test"]`), strings.Replace(list, "\n    \"a.test\",", "", 1)},
	} {
		for _, form := range []func(string) string{
			strings.Clone,
			func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
			func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
			func(text string) string { return inUTF16(text, unicode.LittleEndian, unicode.UseBOM) },
		} {
			path := saved(t, form(c.before))
			must(t, Open(path).Save(c.change))
			expectFile(t, path, form(c.after))
		}
	}
}

func TestAWrongValueIsNamedAndNothingIsSaved(t *testing.T) {
	for want, wrong := range map[string]Change{
		"for port. The port":                    change("", "port", "70000"),
		"for prot. \"prot\" is not a setting":   change("", "prot", "null"),
		"for yieldToPerson. It is missing":      change("", "yieldToPerson", ""),
		"for browser. It is missing":            change("", "browser", `"a", "port": 1`),
		"for instances.Work.port. \"port\" is":  change("Work", "port", "1"),
		"for instances.Work.flags. The flag":    change("Work", "flags", `["--user-data-dir=x"]`),
		"for instances.Work.staySignedIn. true": change("Work", "staySignedIn", `"on"`),
	} {
		path := saved(t, sample)
		if err := Open(path).Save(change("", "language", `"en"`), wrong); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		expectFile(t, path, sample)
	}
}

func TestAFileWithAMistakeIsLeftAlone(t *testing.T) {
	for _, text := range []string{"{\n\"prot\": 1}", "{\n\"port\" 1}", "{\n\"instances\": []}", "{\n\"browser\": \"\xb9\xa4\"}"} {
		path := saved(t, text)
		if err := Open(path).Save(change("Work", "staySignedIn", "true")); !strings.Contains(fmt.Sprint(err), "line 2") {
			t.Errorf("%q gave %v", text, err)
		}
		expectFile(t, path, text)
	}
}

func TestEveryValueCanBeSavedAndReadBack(t *testing.T) {
	want := Values{1, "edge", "zh-CN", []string{folder}, []string{"a.test"}, false, false, defaultOpenForRuns, map[string]InstanceValues{"a.b": {"http://h:1", []string{"--x"}, new(false)}}}
	var changes []Change
	for name, values := range map[string]any{"": want, "a.b": want.Instances["a.b"]} {
		var fields map[string]json.RawMessage
		encoded, _ := json.Marshal(values)
		must(t, json.Unmarshal(encoded, &fields))
		for key, value := range fields {
			changes = append(changes, Change{name, key, value})
		}
	}
	if p := (&parser{}); len(changes) != len(p.topFields(nil))+len(p.instanceFields(nil)) {
		t.Errorf("Values lacks a key: %s", changes)
	}
	source := Open(filepath.Join(t.TempDir(), "settings.json"))
	must(t, source.Save(slices.DeleteFunc(changes, func(c Change) bool { return c.Key == "instances" })...))
	if text, _ := os.ReadFile(source.path); strings.Count(string(text), "// ") != strings.Count(template(), "// ") {
		t.Errorf("a new file lacks its explanations: %s", text)
	}
	save(t, source.path, "{")
	if got := Open(source.path).Current().Values([]string{"a.b"}); !reflect.DeepEqual(got, want) {
		t.Errorf("the last good settings are %+v", got)
	}
}

func TestAnyListCanFollowAnother(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, list := range []string{"null", "[]", "[ /*1*/ ]", "[ //1\n]", `["a.test" /*1*/, /*2*/ "b.test",]`, "[\n\"c.test\" //1\n,\"a.test\" //2\n]"} {
		before := `{"loginDomains": ` + list + "}"
		data := []byte(before)
		for range 100 {
			want := make([]string, random.IntN(4))
			for i := range want {
				want[i] = fmt.Sprintf("%c.test", 'a'+random.IntN(3))
			}
			value, _ := json.Marshal(want)
			var err error
			data, err = withChanges("", data, []Change{{Key: "loginDomains", Value: value}})
			if got, _ := Parse("", data); err != nil || !slices.Equal(got.LoginDomains, want) || strings.Count(string(data), "/") != strings.Count(before, "/") {
				t.Fatalf("%s became %s for %q: %v", before, data, want, err)
			}
		}
	}
}

func TestMaxOpenForRunsIsAWholeNumberInItsRange(t *testing.T) {
	for value, want := range map[string]int{"null": 3, "1": 1, "100": 100, "0": 0, "101": 0, "2.5": 0, `"3"`: 0, "[]": 0} {
		got, err := Parse("settings.json", []byte(`{"maxOpenForRuns": `+value+`}`))
		if (err != nil) != (want == 0) || err == nil && got.MaxOpenForRuns != want {
			t.Errorf("%s gives %d, %v", value, got.MaxOpenForRuns, err)
		}
	}
}
