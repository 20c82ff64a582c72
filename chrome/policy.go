package chrome

import "cubby/internal/fault"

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
