package main

import (
	"bytes"
	"io/fs"
	"os"
	"testing"
)

func TestBundlesAreCurrent(t *testing.T) {
	extension := os.DirFS("..")
	for _, b := range bundles {
		header, err := b.header(extension)
		if err != nil {
			t.Fatal(err)
		}
		if content, _ := fs.ReadFile(extension, b.file); !bytes.HasPrefix(content, header) {
			t.Errorf("%s has changed since %s was made. Run `go generate ./extension`, and commit the result.", b.folder, b.file)
		}
	}
}
