package settings

import (
	"fmt"
	"strings"

	"cubby/internal/lang"
	"cubby/internal/platform/disk"
)

// EnsureFile writes a file that explains every key, unless there is one, and returns its path.
func (s *Source) EnsureFile() (string, error) {
	if disk.Exists(s.path) {
		return s.path, nil
	}
	return s.path, disk.Explain(disk.Write(s.path, []byte(template()), disk.Private))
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
		{`"agentsMayCopyProfiles": true`, lang.T("Whether an agent may create a browser from a copy of your own Chrome profile.")},
		{`"instances": {}`, lang.T("For one browser: a proxy, extra flags, and whether it keeps its logins and tabs when it closes.\nThey apply when it next opens:\n{\"Work\": {\"proxy\": \"http://127.0.0.1:7890\", \"flags\": [\"--lang=en\"], \"staySignedIn\": true}}")},
	} {
		text += "\n  // " + strings.ReplaceAll(key[1], "\n", "\n  // ") + "\n  " + key[0] + ",\n"
	}
	return text + "}\n"
}
