package clientconfig

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/platform/disk"
)

func clientWithFile(t *testing.T, id, text string) Client {
	withFiles(t)
	client, err := Find(id)
	must(t, err)
	must(t, disk.Ensure(client.File, []byte(text), 0o644))
	return client
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func expectRefusal(t *testing.T, client Client, cause string) {
	t.Helper()
	if changed, err := client.Connect(relay); changed || err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("changed is %v and the error %v, want %q", changed, err, cause)
	}
	if disk.Exists(client.File + backupSuffix) {
		t.Error("a refusal wrote a backup")
	}
}

func TestAReleasedEntryGainsItsIDAndKeyAndNothingElse(t *testing.T) {
	released := Entry{Command: "cubby.exe", Args: []string{"stdio"}}
	// The ID belongs at the @.
	for _, test := range [][2]string{
		{"cursor", "// mine\r\n{\"mcpServers\": {\"cubby\": {\"timeout\": 9, \"command\": \"cubby\\u002eexe\", \"args\": [\r\n\"stdio\"@, // why\r\n], \"env\": {\"A\": \"1\"}}}}"},
		{"codex", "[mcp_servers.cubby]\ncommand = 'cubby.exe'\nargs = [\n'stdio'@, # why\n]\ntool_timeout_sec = 9\n[mcp_servers.cubby.env]\nA = '1'\n"},
		{"codex", "[mcp_servers]\ncubby = { command = 'cubby.exe', args = ['stdio'@], env = { args = '1' } } # mine\n"},
		{"codex", "mcp_servers = { a = { args = ['x'] }, cubby = { args = ['stdio'@], command = 'cubby.exe', enabled = false } }"},
		{"codex", "mcp_servers.cubby.command = 'cubby.exe'\r\nmcp_servers.cubby.args = ['stdio'@]\r\nmcp_servers.cubby.env.A = '1'\r\n"},
	} {
		client := clientWithFile(t, test[0], strings.Replace(test[1], "@", "", 1))
		for _, wantChange := range []bool{true, false} {
			if found, err := client.Entry(); found == nil || !client.IsOwn(*found, released) {
				t.Fatalf("%q has the entry %v (%v)", test[1], found, err)
			}
			changed, err := client.Connect(client.RelayEntry(released, "KEY"))
			want := strings.Replace(test[1], "@", `, "--client", "`+client.ID+`", "--key", "KEY"`, 1)
			if got := contentOf(t, client.File); err != nil || changed != wantChange || got != want {
				t.Errorf("got %q (%v, %v), want %q", got, changed, err, want)
			}
		}
	}
}

func TestATOMLEntryWithoutArgumentsKeepsItsAdditions(t *testing.T) {
	for text, want := range map[string]string{
		"[mcp_servers]\ncubby.command = 'c'\ncubby.cwd = 'x'": "[mcp_servers]\ncubby.command = 'c'\ncubby.args = [\"stdio\"]\ncubby.cwd = 'x'",
		"mcp_servers.cubby = { command = 'c', cwd = 'x' }":    "mcp_servers.cubby = { command = 'c', args = [\"stdio\"], cwd = 'x' }",
	} {
		client := clientWithFile(t, "codex", text)
		_, err := client.Connect(Entry{Command: "c", Args: []string{"stdio"}})
		if got := contentOf(t, client.File); err != nil || got != want {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
}

func TestOnlyThisDataFoldersEntryIsOwn(t *testing.T) {
	here := Entry{Command: "new", Args: []string{"--home", "a", "stdio"}}
	for args, want := range map[string]bool{
		"--home a stdio": true, "--home a stdio --client codex": true, "--home a stdio --client codex --key K": true,
		"--home a stdio --client cursor": false, "--home b stdio --client codex": false, "stdio": false, "": false,
	} {
		if got := (Client{ID: "codex"}).IsOwn(Entry{Command: "old", Args: strings.Fields(args)}, here); got != want {
			t.Errorf("%q gave %v", args, got)
		}
	}
}

func TestAHardLinkIsRefused(t *testing.T) {
	client := clientWithFile(t, "cursor", "{}")
	must(t, os.Link(client.File, filepath.Join(filepath.Dir(client.File), "dotfile")))
	expectRefusal(t, client, "hard link")
	if got := contentOf(t, client.File); got != "{}" {
		t.Errorf("the file is now %q", got)
	}
}

func TestLinesThatEndInCR(t *testing.T) {
	const text = "// mine\r{\r\t\"a\": 1, // why\r\t\"mcpServers\": {}\r}\r"
	client := clientWithFile(t, "cursor", text)
	_, err := client.Connect(relay)
	must(t, err)
	got := contentOf(t, client.File)
	if entry, err := client.Entry(); entry == nil || !entry.Is(relay) || strings.Contains(got, "\n") || !isSubsequence([]byte(text), []byte(got)) {
		t.Errorf("the file is now %q (%v)", got, err)
	}
	expectRefusal(t, clientWithFile(t, "codex", "# mine\rmodel = 'x'\r"), "CR alone")
}
