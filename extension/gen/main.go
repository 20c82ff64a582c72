// Command gen bundles src/page into page.bundle.js. Run it with `go generate ./extension`.
package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
)

const bundleFile = "page.bundle.js"

// bundleForm puts all of esbuild's output inside the exported function. Chrome sends a function
// to a page as its text, and cannot load modules there without exposing them to the page.
const bundleForm = `%sexport function installPageScript() {
"use strict";
%sreturn page.installPageScript(...arguments);
}
`

// bundleHeader names the sources by their hash, so that a stale bundle is found without Node.
func bundleHeader(extension fs.FS) ([]byte, error) {
	hash := sha256.New()
	for _, folder := range []string{"src/page", "src/shared"} {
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
	return fmt.Appendf(nil, "// Code generated from src/page (%.8x) by `go generate ./extension`. DO NOT EDIT.\n", hash.Sum(nil)), nil
}

func main() {
	header, err := bundleHeader(os.DirFS("."))
	if err != nil {
		log.Fatal(err)
	}
	esbuild := exec.Command("../node_modules/.bin/esbuild", "src/page/main.js", "--bundle", "--minify", "--global-name=page", "--log-level=warning")
	esbuild.Stderr = os.Stderr
	code, err := esbuild.Output()
	if err != nil {
		log.Fatalf("esbuild, which `npm ci` installs: %v", err)
	}
	if err := os.WriteFile(bundleFile, fmt.Appendf(nil, bundleForm, header, code), 0o644); err != nil {
		log.Fatal(err)
	}
}
