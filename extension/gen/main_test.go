package main

import (
	"bytes"
	"io/fs"
	"os"
	"testing"
)

func TestPageScriptIsCurrent(t *testing.T) {
	extension := os.DirFS("..")
	header, err := bundleHeader(extension)
	if err != nil {
		t.Fatal(err)
	}
	if bundle, _ := fs.ReadFile(extension, bundleFile); !bytes.HasPrefix(bundle, header) {
		t.Error("src/page has changed since page.bundle.js was made. Run `go generate ./extension`, and commit the result.")
	}
}
