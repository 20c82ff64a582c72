//go:build linux

package e2e

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %.2000s\nwant %.2000s", fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", want))
	}
}

func atLeast[T cmp.Ordered](t testing.TB, what string, got, least T) {
	t.Helper()
	if got < least {
		t.Fatalf("%s: got %v, want at least %v", what, got, least)
	}
}

func atMost[T cmp.Ordered](t testing.TB, what string, got, most T) {
	t.Helper()
	if got > most {
		t.Fatalf("%s: got %v, want at most %v", what, got, most)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from: %.3000s", part, text)
		}
	}
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Fatalf("%q should not be in: %.3000s", part, text)
		}
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func writeFile(t testing.TB, path, content string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o755))
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// fingerprint lists the files under root with their content's hash and their time.
func fingerprint(t testing.TB, root string) (files []string) {
	t.Helper()
	must(t, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() && filepath.Base(filepath.Dir(path)) != "logs" {
			files = append(files, fmt.Sprintf("%s %x %v", path, sha256.Sum256([]byte(readFile(t, path))), info.ModTime()))
		}
		return err
	}))
	return files
}

func decode(t testing.TB, text string, into any) {
	t.Helper()
	must(t, json.Unmarshal([]byte(text), into))
}
