package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cubby/internal/lang"
)

var folder = filepath.Join(os.TempDir(), "文档")

var sample = fmt.Sprintf(`// mine
{
  "port": 1234, /* why */ "language": "zh_CN",
  "allowedFolders": [%q,],
  "loginDomains": ["*.Example.com"],
  "instances": {"工作 A": {"proxy": "127.0.0.1:7890", "flags": ["--lang=en"],},},
} // end`, folder)

func TestTheFileIsReadAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{
		sample, "\ufeff" + sample, strings.ReplaceAll(sample, "\n", "\r\n"), strings.ReplaceAll(sample, "\n", "\r"),
		inUTF16(sample, unicode.LittleEndian, unicode.UseBOM), inUTF16(sample, unicode.BigEndian, unicode.UseBOM),
	} {
		s, err := Parse("", []byte(text))
		got := fmt.Sprint(s.Port, s.Language, s.AllowedFolders, s.LoginDomains, s.BrowserFlags("工作 a"), err)
		if got != "1234zh-cn["+folder+"] [example.com] [--lang=en --proxy-server=http://127.0.0.1:7890] <nil>" {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

var mistakes = map[string]string{
	`"allowedfolders": []`:                               "not a setting",
	`"allowedFolders": ["C:\Users\me"]`:                  "single backslash",
	`"allowedFolders": ["C:\temp\new"]`:                  "single backslash",
	`"allowedFolders": ["C:\"]`:                          "single backslash",
	`"allowedFolders": "/tmp"`:                           "A list",
	`"allowedFolders": ["Documents"]`:                    "not a full path",
	`"loginDomains": ["https://example.com"]`:            "not a domain",
	`"loginDomains": ["com"]`:                            "not a domain",
	`"port": 70000`:                                      "0 to 65535",
	`"port": 1, "port": 2`:                               "twice",
	`"port"：1`:                                           "full-width",
	`"yieldToPerson": "false"`:                           "true or false",
	`"language": "fr"`:                                   "zh-CN",
	"\"browser\": \"\xb9\xa4\"":                          "UTF-8",
	`"instances": {"a": {}, "A": {}}`:                    "twice",
	`"instances": {"a": {"proxy": "http://u:p@host:0"}}`: "from 1 to 65535",
	`"instances": {"a": {"flags": ["--user-data-dir"]}}`: "isolation",
	`"instances": {"a": {"flags": ["example.com"]}}`:     "not a browser flag",
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	for line, want := range mistakes {
		if _, err := Parse("f", []byte("{\r\n// a comment\r\n"+line+"\r\n}")); err == nil || !strings.Contains(err.Error(), "f, line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", line, err)
		}
	}
}

func TestTheLastGoodSettingsStayInForce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	source := Open(path)
	for _, step := range []struct {
		text      string
		port      int
		isMistake bool
	}{{sample, 1234, false}, {`{"port": 1, "prot": 2}`, 1234, true}, {`{"port": 5}`, 5, false}, {"", DefaultPort, false}, {"{", 5, true}} {
		if err := os.WriteFile(path, []byte(step.text), 0o644); err != nil {
			t.Fatal(err)
		}
		for _, source := range []*Source{source, Open(path)} {
			s, mistake := source.Load()
			_, _ = source.EnsureFile()
			if data, _ := os.ReadFile(path); s.Port != step.port || (mistake != nil) != step.isMistake || string(data) != step.text {
				t.Errorf("%q gave the port %d and %v, and is now %q", step.text, s.Port, mistake, data)
			}
		}
	}
}

func TestTheTemplateExplainsEveryKeyAndChangesNothing(t *testing.T) {
	_, unknown := Parse("", []byte(`{"?": 1}`))
	keys := strings.Split(strings.TrimSuffix(strings.Split(unknown.Error(), "one of: ")[1], "."), ", ")
	defer lang.Use(lang.English)
	for _, language := range []string{lang.English, lang.Chinese} {
		lang.Use(language)
		s, err := Parse("", []byte(template()))
		if err != nil || !reflect.DeepEqual(s, Settings{Port: DefaultPort, Language: "auto", YieldToPerson: true, AgentsMayCopyProfiles: true, MaxOpenForRuns: 3, instances: map[string]instance{}}) {
			t.Errorf("%+v, %v", s, err)
		}
		if at := slices.IndexFunc(keys, func(key string) bool { return !regexp.MustCompile(`// .*\n  "` + key + `": `).MatchString(template()) }); at >= 0 {
			t.Errorf("%s is not explained", keys[at])
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{sample, "", "[]", "\xff\xfe{", "{\n\n", "/*", "\r"} {
		f.Add([]byte(seed))
	}
	for line := range mistakes {
		f.Add([]byte("{" + line + "}"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Parse("f", data)
		if err != nil && !regexp.MustCompile(`^f, line [1-9]\d*: `).MatchString(err.Error()) {
			t.Errorf("no line in: %v", err)
		}
		if err == nil && slices.ContainsFunc(s.AllowedFolders, func(path string) bool { return !filepath.IsAbs(path) }) {
			t.Errorf("accepted %q", s.AllowedFolders)
		}
	})
}
