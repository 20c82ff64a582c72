//go:build unix

package chrome

import (
	"slices"
	"strings"
	"testing"

	"cubby/extension"
)

func TestPoliciesInFiles(t *testing.T) {
	defer func(root string) { policyRoot = root }(policyRoot)
	policyRoot = t.TempDir()
	const blocksAll = `"*": {"runtime_blocked_hosts": ["*://*.bank.example"]}`
	brave := Browser{Kind: "brave"}
	for policies, want := range map[string]string{
		`"DisableScreenshots": true, "RemoteDebuggingAllowed": false`:                                     "RemoteDebuggingAllowed DisableScreenshots",
		`"DisableScreenshots": false, "UserDataDir": "/one"`:                                              "",
		`"DeveloperToolsAvailability": 2, "ExtensionInstallBlocklist": ["a", "*"]`:                        "DeveloperToolsAvailability ExtensionInstallBlocklist",
		`"ExtensionSettings": {` + blocksAll + `}`:                                                        "ExtensionSettings (runtime_blocked_hosts)",
		`"ExtensionSettings": {` + blocksAll + `, "` + extension.ID + `": {"runtime_blocked_hosts": []}}`: "",
		`broken`: "",
	} {
		put(t, policyRoot, map[string]string{"brave/policies/managed/company.json": "{" + policies + "}"})
		equal(t, policies, strings.Join(slices.Concat(brave.BlockingPolicies(), brave.PoliciesAgainstDebugger()), " "), want)
		must(t, brave.CheckDataFolder())
	}
}
