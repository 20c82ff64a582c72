// Command gen bundles src/page into page.bundle.js, and src/worker into worker.bundle.js. Run it with `go generate ./extension`.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// bundle is one file that is made of a folder's main.js and what that imports.
type bundle struct {
	file, folder string
	// form gets the header and esbuild's output.
	form  string
	flags []string
}

var bundles = []bundle{
	// All of the page script is inside the exported function. Chrome sends a function
	// to a page as its text, and cannot load modules there without exposing them to the page.
	{"page.bundle.js", "src/page", `%sexport function installPageScript() {
"use strict";
%sreturn page.installPageScript(...arguments);
}
`, []string{"--minify", "--global-name=page"}},
	// Chrome stores and loads each module of a worker by itself, which slows every start of a browser.
	// Cubby writes the two that stay outside. The names are kept, for stack traces.
	{"worker.bundle.js", "src/worker", "%s%s", []string{"--format=esm", "--external:./build.js", "--external:../page/main.js"}},
}

// header names the sources by their hash, so that a stale bundle is found without Node.
func (b bundle) header(extension fs.FS) ([]byte, error) {
	hash := sha256.New()
	for _, folder := range []string{b.folder, "src/shared"} {
		err := fs.WalkDir(extension, folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(extension, path)
			_, _ = fmt.Fprintf(hash, "%s %x\n", path, sha256.Sum256(content))
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return fmt.Appendf(nil, "// Code generated from %s (%.8x) by `go generate ./extension`. DO NOT EDIT.\n", b.folder, hash.Sum(nil)), nil
}

func (b bundle) write() error {
	header, err := b.header(os.DirFS("."))
	if err != nil {
		return err
	}
	program, err := filepath.Abs("../node_modules/.bin/esbuild")
	if err != nil {
		return err
	}
	esbuild := exec.Command(program, append(b.flags, "main.js", "--bundle", "--log-level=warning")...)
	esbuild.Dir, esbuild.Stderr = b.folder, os.Stderr
	code, err := esbuild.Output()
	if err != nil {
		return fmt.Errorf("esbuild, which `npm ci` installs: %w", err)
	}
	content := fmt.Appendf(nil, b.form, header, code)
	// A build may be reading the file.
	if earlier, _ := os.ReadFile(b.file); bytes.Equal(earlier, content) {
		return nil
	}
	return os.WriteFile(b.file, content, 0o644)
}

func main() {
	for _, b := range bundles {
		if err := b.write(); err != nil {
			log.Fatal(err)
		}
	}
}
