package clientconfig

import (
	"encoding/base64"
	"net/url"
	"path/filepath"
	"strings"

	"cubby/internal/platform/disk"

	"cubby/internal/textfile"
)

// Link is the address that makes a client without a file offer to add the entry. It is "" for any other client.
func (c Client) Link(entry Entry) string {
	if c.link == nil {
		return ""
	}
	return c.link(entry)
}

func inBase64(value any) string {
	return url.QueryEscape(base64.StdEncoding.EncodeToString(textfile.Marshal(value, "", "")))
}

func cherryStudio(config string) Client {
	return Client{ID: "cherry-studio", Title: "Cherry Studio", announces: "cherry", sign: filepath.Join(config, "CherryStudio"), link: func(entry Entry) string {
		entry.Type = "stdio"
		return "cherrystudio://mcp/install?servers=" + inBase64(map[string]any{"mcpServers": map[string]any{serverKey: entry}})
	}}
}

// trae is the Chinese edition, unless only the international one is installed.
func trae(home string) Client {
	edition := "trae-cn"
	if !disk.Exists(filepath.Join(home, ".trae-cn")) && disk.Exists(filepath.Join(home, ".trae")) {
		edition = "trae"
	}
	folder := filepath.Join(home, "."+edition)
	return Client{ID: "trae", Title: "Trae", announces: "trae", refusesSpaces: true, sign: folder, skills: filepath.Join(folder, "skills"), link: func(entry Entry) string {
		return edition + "://trae.ai-ide/mcp-import?type=stdio&name=" + serverKey + "&config=" + inBase64(entry)
	}}
}

// throughCmd has cmd start the entry's program. The paths go in a variable, because cmd
// expands that once, and then leaves a %, ^ or & between its quotes alone.
func throughCmd(entry Entry) Entry {
	line := `"` + entry.Command + `"`
	for _, arg := range entry.Args {
		if strings.HasSuffix(arg, `\`) {
			arg += `\` // a single one would escape the quote
		}
		line += ` "` + arg + `"`
	}
	// The @ keeps the line from starting with a quote, which cmd would strip.
	return Entry{Command: "cmd", Args: []string{"/d", "/v:off", "/c", "@%START_CUBBY%"}, Env: map[string]string{"START_CUBBY": line}}
}
