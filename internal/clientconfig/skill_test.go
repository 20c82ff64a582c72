package clientconfig

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/platform/disk"
	"cubby/skills"
)

func TestTheSkillIsCubbysOnlyUntilItIsEdited(t *testing.T) {
	withFiles(t)
	client, err := Find("qwen")
	must(t, err)
	expect := func(change func() error, want []byte) {
		t.Helper()
		must(t, change())
		if got, _ := os.ReadFile(client.skillFile()); !bytes.Equal(got, want) {
			t.Fatalf("the skill is %.60q, not %.60q", got, want)
		}
	}
	remove := func() error { return client.RemoveSkill() }
	expect(client.RefreshSkill, nil)
	current := sealed(skills.Cubby)
	expect(client.InstallSkill, current)
	released, err := os.ReadFile("testdata/skill-0.2.0.txt")
	must(t, err)
	for _, older := range [][]byte{released, sealed([]byte("older\n"))} {
		must(t, os.WriteFile(client.skillFile(), older, 0o644))
		expect(client.RefreshSkill, current)
	}
	if expect(remove, nil); disk.Exists(filepath.Dir(client.skillFile())) {
		t.Error("its folder is left")
	}
	for _, edited := range []string{"mine", string(released) + "Mine.", string(current) + "Mine.", strings.Replace(string(current), "Never", "Do not", 1)} {
		must(t, disk.Ensure(client.skillFile(), []byte(edited), 0o644))
		for _, change := range []func() error{client.InstallSkill, client.RefreshSkill, remove} {
			expect(change, []byte(edited))
		}
	}
}

func TestAnInstallLinkCarriesTheEntry(t *testing.T) {
	withFiles(t)
	for id, want := range map[string][2]string{"trae": {"trae-cn", "config"}, "cherry-studio": {"cherrystudio", "servers"}} {
		client, err := Find(id)
		must(t, err)
		link, err := url.Parse(client.Link(relay))
		must(t, err)
		data, err := base64.StdEncoding.DecodeString(link.Query().Get(want[1]))
		must(t, err)
		var got struct {
			Entry
			MCPServers struct{ Cubby Entry }
		}
		must(t, json.Unmarshal(data, &got))
		if link.Scheme != want[0] || !map[string]Entry{"trae": got.Entry, "cherry-studio": got.MCPServers.Cubby}[id].Is(relay) {
			t.Errorf("%s has %s", link, data)
		}
	}
}

func TestOpenCodeGetsItsCommandAsOneList(t *testing.T) {
	withFiles(t)
	client, err := Find("opencode")
	must(t, err)
	must(t, disk.Ensure(client.File, []byte(`{"mcp": {"cubby": {"type": "local", "command": ["old", "stdio"], "timeout": 9}}}`), 0o644))
	_, err = client.Connect(Entry{Command: "new", Args: []string{"stdio", "-x"}})
	must(t, err)
	data, _ := os.ReadFile(client.File)
	var compact bytes.Buffer
	must(t, json.Compact(&compact, data))
	if compact.String() != `{"mcp":{"cubby":{"type":"local","command":["new","stdio","-x"],"timeout":9}}}` {
		t.Errorf("got %s", data)
	}
}
