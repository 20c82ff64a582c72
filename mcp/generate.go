package mcp

import "encoding/json"

//go:generate go run ./gen

// GeneratedFiles gives the text of each file that is made from the tool table, by its path from this folder.
// Only ./gen and a test call it, so the linker leaves it out of Cubby.
func GeneratedFiles() (map[string]string, error) {
	files := map[string]string{
		"../docs/developers/tools.md":         toolsReference(),
		"../docs/developers/replies.md":       repliesReference(),
		"../extension/src/worker/protocol.js": protocol(),
	}
	for _, t := range table() {
		snapshot, err := json.MarshalIndent(t.definition(), "", "  ")
		if err != nil {
			return nil, err
		}
		files["testdata/snapshots/"+t.name+".json"] = string(snapshot) + "\n"
	}
	return files, nil
}
