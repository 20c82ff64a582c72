// Command gen writes the files that are made from the tool table. Run it with `go generate ./mcp`.
package main

import (
	"log"
	"os"

	"cubby/mcp"
)

func main() {
	files, err := mcp.GeneratedFiles()
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range files {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
