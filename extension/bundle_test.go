package extension

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var update = flag.Bool("update", false, "bundle src/page anew")

// bundleForm puts all of esbuild's output inside the exported function. Chrome sends a function
// to a page as its text, and cannot load modules there without exposing them to the page.
const bundleForm = `%sexport function installPageScript() {
"use strict";
%sreturn page.installPageScript(...arguments);
}
`

// bundleHeader names the sources by their hash, so that a stale bundle is found without Node.
func bundleHeader(t *testing.T) []byte {
	hash := sha256.New()
	for _, folder := range []string{"src/page", "src/shared"} {
		for _, path := range filesUnder(t, folder) {
			content, err := os.ReadFile(filepath.Join(folder, path))
			must(t, err)
			_, _ = fmt.Fprintf(hash, "%s %x\n", path, sha256.Sum256(content))
		}
	}
	return fmt.Appendf(nil, "// Code generated from src/page (%.8x) by `go generate ./extension`. DO NOT EDIT.\n", hash.Sum(nil))
}

func TestPageScriptIsCurrent(t *testing.T) {
	header := bundleHeader(t)
	if *update {
		esbuild := exec.Command("../node_modules/.bin/esbuild", "src/page/main.js", "--bundle", "--minify", "--global-name=page", "--log-level=warning")
		esbuild.Stderr = os.Stderr
		code, err := esbuild.Output()
		if err != nil {
			t.Fatalf("esbuild, which `npm ci` installs: %v", err)
		}
		must(t, os.WriteFile("page.bundle.js", fmt.Appendf(nil, bundleForm, header, code), 0o644))
	} else if !bytes.HasPrefix(pageScript, header) {
		t.Error("src/page has changed since page.bundle.js was made. Run `go generate ./extension`, and commit the result.")
	}
}
