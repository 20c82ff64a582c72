package chrome

import (
	"encoding/json"
	"slices"

	"cubby/extension"
	"cubby/internal/fault"
)

// CheckDataFolder refuses a browser that a policy ties to one data folder. It would open the person's own profile under every name.
func (b Browser) CheckDataFolder() error {
	if len(b.policy("UserDataDir")) == 0 {
		return nil
	}
	return fault.New(fault.BrowserFailed, "The policy UserDataDir makes %[1]s use one folder for all its data, so this would not be a separate browser, and Cubby did not start it. Ask your administrator to lift the policy for %[1]s, or create a browser of another kind by setting \"browser\" in Cubby's settings.", b.Title())
}

// BlockingPolicies names the policies that stop the extension's set-up in this browser.
func (b Browser) BlockingPolicies() (names []string) {
	for _, blocking := range []struct{ name, value string }{
		{"RemoteDebuggingAllowed", "0"}, {"DeveloperToolsAvailability", "2"}, {"ExtensionDeveloperModeSettings", "1"}, {"ExtensionInstallBlocklist", "*"},
	} {
		for _, value := range b.policy(blocking.name) {
			if value == blocking.value {
				names = append(names, blocking.name)
				break
			}
		}
	}
	return names
}

// PoliciesAgainstDebugger names the policies that make this browser refuse the extension its debugger, from Chrome 155 on.
func (b Browser) PoliciesAgainstDebugger() (names []string) {
	if slices.Contains(b.policy("DisableScreenshots"), "1") {
		names = append(names, "DisableScreenshots")
	}
	if b.blocksHosts() {
		names = append(names, "ExtensionSettings (runtime_blocked_hosts)")
	}
	return names
}

// blocksHosts reads ExtensionSettings, which is JSON, or in the registry also a tree of keys. The extension's own entry beats that for all.
func (b Browser) blocksHosts() bool {
	var entries map[string]struct {
		Blocked []string `json:"runtime_blocked_hosts"`
	}
	for _, text := range b.policy("ExtensionSettings") {
		_ = json.Unmarshal([]byte(text), &entries) // the browser ignores what it cannot read too
	}
	for _, id := range []string{extension.ID, "*"} {
		blocked := entries[id].Blocked
		if blocked == nil {
			blocked = b.policy(`ExtensionSettings\` + id + `\runtime_blocked_hosts`)
		}
		if blocked != nil {
			return len(blocked) > 0
		}
	}
	return false
}
