package chrome

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/windows/registry"
)

func TestPolicies(t *testing.T) {
	const path = `SOFTWARE\Policies\BraveSoftware\Brave`
	key, existed, err := registry.CreateKey(registry.CURRENT_USER, path, registry.SET_VALUE)
	if err != nil || existed {
		t.Fatalf("the test needs a user without policies for Brave, who can write them: %v", err)
	}
	list, _, err := registry.CreateKey(key, "ExtensionInstallBlocklist", registry.SET_VALUE)
	must(t, err)
	t.Cleanup(func() {
		_, _ = list.Close(), key.Close()
		must(t, registry.DeleteKey(registry.CURRENT_USER, path+`\ExtensionInstallBlocklist`))
		must(t, registry.DeleteKey(registry.CURRENT_USER, path))
	})
	brave := Browser{Kind: customKind, Path: `C:\Apps\Brave.exe`}
	must(t, key.SetDWordValue("RemoteDebuggingAllowed", 0))
	must(t, key.SetDWordValue("DeveloperToolsAvailability", 1))
	must(t, list.SetStringValue("1", "abc"))
	must(t, list.SetStringValue("2", "*"))
	if got := brave.BlockingPolicies(); !slices.Equal(got, []string{"RemoteDebuggingAllowed", "ExtensionInstallBlocklist"}) {
		t.Errorf("got %q", got)
	}
	must(t, brave.CheckDataFolder())

	must(t, key.SetDWordValue("DisableScreenshots", 1))
	hosts, _, err := registry.CreateKey(key, `ExtensionSettings\*\runtime_blocked_hosts`, registry.SET_VALUE)
	must(t, err)
	t.Cleanup(func() {
		_ = hosts.Close()
		for _, below := range []string{`\*\runtime_blocked_hosts`, `\*`, ""} {
			must(t, registry.DeleteKey(registry.CURRENT_USER, path+`\ExtensionSettings`+below))
		}
	})
	must(t, hosts.SetStringValue("1", "*://*.bank.example"))
	if got := brave.PoliciesAgainstDebugger(); len(got) != 2 {
		t.Errorf("got %q", got)
	}

	must(t, key.SetExpandStringValue("UserDataDir", `${roaming_app_data}\Brave`))
	must(t, Browser{Kind: "edge"}.CheckDataFolder())
	launch := Launch{Instance: Instance{Name: "Work", dir: t.TempDir()}, Browser: brave}
	_, started := launch.Start("about:blank")
	for _, err := range []error{started, launch.InstallExtension(t.Context())} {
		if err == nil || !strings.Contains(err.Error(), "UserDataDir makes Brave") {
			t.Errorf("got %v", err)
		}
	}
}

func TestTheAppIDOfAnInstance(t *testing.T) {
	folder := t.TempDir()
	edge := filepath.Join(folder, "msedge.exe")
	must(t, os.WriteFile(edge, nil, 0o700))
	t.Setenv("CUBBY_BROWSER", edge)
	instance := Instance{dir: `C:\x\0123456789abcdef`}
	if id := instance.appID(); !regexp.MustCompile(`^MSEdge\.[A-Z2-7]{24}\.cubby0123456789abcdef\.Default$`).MatchString(id) {
		t.Errorf("a browser of one user gave %s", id)
	}
	t.Setenv("ProgramFiles", folder)
	if id := instance.appID(); id != "MSEdge.cubby0123456789abcdef.Default" {
		t.Errorf("a browser of all users gave %s", id)
	}
}
