package settings

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"cubby/internal/lang"
	"cubby/internal/platform/disk"
)

// EnsureFile writes a file that explains every key, unless there is one, and returns its path.
// A file that was lost or blank gets the browsers' settings back, so that the next edit keeps them.
func (s *Source) EnsureFile() (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.path, s.ensureFile()
}

func (s *Source) ensureFile() error {
	if !disk.Exists(s.path) {
		return disk.Explain(disk.Write(s.path, s.withLastGoodEntries([]byte(template())), disk.Private))
	}
	if data, err := read(s.path); err == nil && isBlank(data) {
		if filled := s.withLastGoodEntries(data); !bytes.Equal(filled, data) {
			return disk.Replace(s.path, data, filled)
		}
	}
	return nil
}

func (s *Source) withLastGoodEntries(data []byte) []byte {
	lastGood, _ := Parse(s.path, s.lastGood)
	for _, key := range slices.Backward(lastGood.keys) { // each goes in at the top
		if next, err := withEntry(s.path, data, key.name, lastGood.Entry(key.name)); err == nil {
			data = next
		}
	}
	return data
}

func template() string {
	text := "// " + lang.T("Cubby's settings. Save the file, and a change applies; a mistake is reported with its line.") + "\n{"
	for _, key := range [][2]string{
		{fmt.Sprintf(`"port": %d`, DefaultPort), lang.T("The port on 127.0.0.1. A new one applies when Cubby next starts.")},
		{`"browser": ""`, lang.T("For new browsers: \"chrome\", \"edge\", \"chromium\", \"brave\", or the path of a program.\nEmpty takes the first of those that is installed.")},
		{`"language": "auto"`, lang.T("\"auto\" follows the system; or \"en\" or \"zh-CN\".")},
		{`"allowedFolders": []`, lang.T("The folders whose files agents may upload and open. Write / or \\\\ in a path:\n[\"C:/Users/me/Documents/Shared\"]")},
		{`"loginDomains": []`, lang.T("The sites whose logins agents may copy between browsers, beside chatgpt.com and openai.com:\n[\"example.com\"]")},
		{`"yieldToPerson": true`, lang.T("Agents leave your tab and your keyboard alone while you use a browser.\nWith false, they always take the active tab and switch to theirs.")},
		{`"agentsMayCopyProfiles": true`, lang.T("Whether an agent may ask you for a copy of your own Chrome profile.")},
		{fmt.Sprintf(`"maxOpenForRuns": %d`, defaultOpenForRuns), lang.T("How many closed browsers tasks may have opened at a time.")},
		{`"instances": {}`, lang.T("For one browser: a proxy, extra flags, and whether it keeps its logins and tabs when it closes.\nThey apply when it next opens:\n{\"Work\": {\"proxy\": \"http://127.0.0.1:7890\", \"flags\": [\"--lang=en\"], \"staySignedIn\": true}}")},
	} {
		text += "\n  // " + strings.ReplaceAll(key[1], "\n", "\n  // ") + "\n  " + key[0] + ",\n"
	}
	return text + "}\n"
}
