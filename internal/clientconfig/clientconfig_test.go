package clientconfig

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"cubby/internal/platform/disk"
	"cubby/internal/textfile"
)

var relay = Entry{Command: `C:\Program Files\工具 "x"\cubby.exe`, Args: []string{"stdio"}}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func withFiles(t *testing.T) (all []Client) {
	home := t.TempDir()
	for _, name := range Variables() {
		t.Setenv(name, "")
	}
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "APPDATA", "LOCALAPPDATA"} {
		t.Setenv(name, home)
	}
	for _, client := range All() {
		if client.File != "" {
			all = append(all, client)
		}
	}
	return all
}

// isSubsequence reports whether all of part's bytes are in whole, in order.
func isSubsequence(part, whole []byte) bool {
	for _, b := range whole {
		if len(part) > 0 && part[0] == b {
			part = part[1:]
		}
	}
	return len(part) == 0
}

func samples(client Client) (good []string, broken string) {
	if format, isJSON := client.format.(jsonFormat); isJSON {
		fill := strings.NewReplacer("SECTION", format.section).Replace
		for _, text := range []string{
			"", " \r\n", "{}", "// only a comment", `{"SECTION": null}`, `{"SECTION":{}}`, `{"a":1e400,"projects":{"x":{"SECTION":{"cubby":{}}}}}`,
			"\ufeff// 我的\r\n{\r\n\t\"z\": 1.0, // kept\r\n\t\"SECTION\": { // first\r\n\t\t\"other\": {\"command\": \"\\u0061\"}, /* last */\r\n\t},\r\n}",
			"\xff\xfe{\x00\"\x00a\x00\"\x00:\x001\x00}\x00",
		} {
			good = append(good, fill(text))
		}
		return good, "{\n  \"a\": 1\n  \"b\": 2\n}"
	}
	return []string{
		"", "model = 'x'", "[mcp_servers]\n",
		"\ufeff# 我的\r\nnote = '''\r\n[mcp_servers.cubby]\r\n'''\r\n\r\n[mcp_servers.other] # kept\r\nargs = [\r\n  'a', # why\r\n]\r\n[projects.'C:\\x']\r\n",
	}, "a = 1\n\nb = \"open\n"
}

func TestEachClientsFile(t *testing.T) {
	for _, client := range withFiles(t) {
		t.Run(client.ID, func(t *testing.T) {
			expect := func(change func() (bool, error), wantChange, wantEntry bool) []byte {
				t.Helper()
				changed, err := change()
				must(t, err)
				entry, err := client.Entry()
				data, _ := os.ReadFile(client.File)
				if changed != wantChange || err != nil || (entry != nil && entry.Is(relay)) != wantEntry {
					t.Fatalf("changed is %v and the entry %v (%v) in %q", changed, entry, err, data)
				}
				return data
			}
			connect := func() (bool, error) { return client.Connect(relay) }
			if expect(client.Disconnect, false, false); client.IsInstalled() {
				t.Fatal("a missing file was created")
			}
			expect(connect, true, true)
			expect(client.Disconnect, true, false)

			good, broken := samples(client)
			for _, text := range good {
				original := []byte(text)
				must(t, disk.Ensure(client.File, original, 0o640))
				connected := expect(connect, true, true)
				backup, _ := os.ReadFile(client.File + backupSuffix)
				hasLoneLF := strings.Contains(text, "\r\n") && bytes.Count(connected, []byte("\n")) != bytes.Count(connected, []byte("\r\n"))
				if !bytes.Equal(backup, original) || hasLoneLF || !isSubsequence(bytes.ReplaceAll(original, []byte("null"), nil), connected) {
					t.Errorf("%q became %q", original, connected)
				}
				if again := expect(connect, false, true); !bytes.Equal(again, connected) {
					t.Errorf("the second time gave %q", again)
				}
				if undone := expect(client.Disconnect, true, false); strings.TrimSpace(text) != "" && !bytes.Equal(undone, original) {
					t.Errorf("%q came back as %q", original, undone)
				}
			}

			must(t, os.WriteFile(client.File, []byte(broken), 0o644))
			for _, change := range []func() (bool, error){connect, client.Disconnect} {
				_, err := change()
				if data, _ := os.ReadFile(client.File); err == nil || !strings.Contains(err.Error(), "line 3") || string(data) != broken {
					t.Errorf("%v, and the file is %q", err, data)
				}
			}
		})
	}
}

func TestAnExistingEntryKeepsTheUsersAdditions(t *testing.T) {
	moved := Entry{Command: "new", Args: []string{"stdio"}}
	for _, test := range []struct {
		format               format
		text, moved, removed string
	}{{
		jsonFormat{section: "s"},
		"{\"s\": {\"a\": 1, // a\n\"cubby\": {\"env\": {}, \"command\": \"old\", \"args\": [\"stdio\"]}}}",
		"{\"s\": {\"a\": 1, // a\n\"cubby\": {\"env\": {}, \"command\": \"new\", \"args\": [\"stdio\"]}}}",
		"{\"s\": {\"a\": 1 // a\n}}",
	}, {
		tomlFormat{},
		"[mcp_servers.\"cubby\"]\ncommand = 'old' # mine\nargs = [\n]\n[mcp_servers.cubby.env]\nA = '1'\n# next\n[b]\n",
		"[mcp_servers.\"cubby\"]\ncommand = \"new\" # mine\nargs = [\"stdio\"]\n[mcp_servers.cubby.env]\nA = '1'\n# next\n[b]\n",
		" # mine\n# next\n[b]\n",
	}, {
		tomlFormat{},
		"[mcp_servers]\ncubby = {url = 'x'}\n", "[mcp_servers]\n\n[mcp_servers.cubby]\ncommand = \"new\"\nargs = [\"stdio\"]\n", "[mcp_servers]\n",
	}} {
		file := textfile.File{Text: []byte(test.text)}
		put, _ := test.format.put(file, moved)
		removed, _ := test.format.remove(file)
		if string(put) != test.moved || string(removed) != test.removed {
			t.Errorf("%q\nbecame %q\nand %q", test.text, put, removed)
		}
	}
}

func TestLinksModesAndTheStoresFolder(t *testing.T) {
	client := withFiles(t)[0]
	store := filepath.Join(os.Getenv("LOCALAPPDATA"), "Packages", "Claude_abc", "LocalCache", "Roaming", "Claude")
	must(t, os.MkdirAll(store, 0o755))
	if desktop, _ := Find("claude-desktop"); filepath.Dir(desktop.File) != store {
		t.Errorf("the Store's Claude is not found: %s", desktop.File)
	}
	if runtime.GOOS == "windows" {
		return // links need a privilege there
	}
	target := filepath.Join(t.TempDir(), "dotfile")
	must(t, os.WriteFile(target, []byte("{}"), 0o600))
	must(t, os.Symlink(target, client.File))
	_, err := client.Connect(relay)
	must(t, err)
	data, _ := os.ReadFile(target)
	if info, _ := os.Stat(target); info.Mode().Perm() != 0o600 || !bytes.Contains(data, []byte("cubby")) {
		t.Errorf("the link's target has the mode %v and %q", info.Mode(), data)
	}
}

func FuzzEdits(f *testing.F) {
	for _, format := range []format{jsonFormat{section: "s"}, tomlFormat{}} {
		good, broken := samples(Client{format: format})
		for _, text := range append(good, broken, `{"s":{"cubby":1,"cubby":2},"s":{"cubby":{"command":"x"}}}`, `{"s":[]}`, "mcp_servers = {a = 1}", "[[mcp_servers.cubby]]") {
			f.Add([]byte(text))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range []format{jsonFormat{section: "s"}, tomlFormat{}} {
			file, err := textfile.Decode("", data)
			old, unparsed := format.find(file)
			if err != nil || unparsed != nil {
				continue
			}
			text, err := format.put(file, relay)
			if err != nil {
				continue
			}
			kept := bytes.ReplaceAll(file.Text, []byte("null"), nil)
			file.Text = text
			if entry, err := format.find(file); entry == nil || !entry.Is(relay) || old == nil && !isSubsequence(kept, text) {
				t.Fatalf("%q became %q (%v)", data, text, err)
			}
			file.Text, err = format.remove(file)
			if entry, unparsed := format.find(file); err != nil || entry != nil || unparsed != nil {
				t.Fatalf("%q became %q (%v, %v)", text, file.Text, err, unparsed)
			}
		}
	})
}
