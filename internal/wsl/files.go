package wsl

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"cubby/internal/fault"
)

// Files are those of a distribution, changed from inside it. A change through \\wsl.localhost would lose a file's mode and its links.
type Files struct {
	ctx          context.Context
	distribution Distribution
}

// Files returns the distribution's files, for use until ctx ends.
func (d Distribution) Files(ctx context.Context) Files { return Files{ctx, d} }

// on runs a script that has the path in $file. The path may have been joined on Windows.
func (f Files) on(path, script string) (string, error) {
	return f.distribution.run(f.ctx, "file="+quote(filepath.ToSlash(path))+"\n"+script)
}

// Existing reports for each path whether anything is there.
func (f Files) Existing(paths []string) (map[string]bool, error) {
	var script strings.Builder
	for _, path := range paths {
		fmt.Fprintf(&script, "if [ -e %s ]; then printf 1; else printf 0; fi\n", quote(filepath.ToSlash(path)))
	}
	output, err := f.distribution.run(f.ctx, script.String()+":")
	found := map[string]bool{}
	for i, path := range paths {
		found[path] = i < len(output) && output[i] == '1'
	}
	return found, err
}

// Read returns a file's content, or fs.ErrNotExist.
func (f Files) Read(path string) ([]byte, error) {
	output, err := f.on(path, `if [ -e "$file" ]; then printf +; base64 <"$file"; fi`)
	if err != nil {
		return nil, err
	} else if output == "" {
		return nil, fs.ErrNotExist
	}
	return base64.StdEncoding.DecodeString(output[1:])
}

// writing is the end of a script, which puts data in the place of $file at once. A file that was there keeps its mode.
func writing(data []byte) string {
	return `mkdir -p "$(dirname "$file")"
new=$(mktemp "$(dirname "$file")/.cubby-XXXXXX")
trap 'rm -f "$new"' EXIT
base64 -d >"$new" <<'END-OF-DATA'
` + base64.StdEncoding.EncodeToString(data) + `
END-OF-DATA
[ ! -e "$file" ] || chmod "$(stat -c %a "$file")" "$new"
sync "$new" || true
mv -f "$new" "$file"`
}

// Write makes a file hold data.
func (f Files) Write(path string, data []byte) error {
	_, err := f.on(path, writing(data))
	return err
}

// Replace changes a person's file from old to data, and keeps old at backup. A symbolic link stays one.
func (f Files) Replace(path, backup string, old, data []byte) error {
	refusal, err := f.on(path, `refuse() { printf "$1"; exit 0; }
if [ -e "$file" ]; then
	file=$(readlink -f "$file")
	case $(stat -c %A "$file") in ??w*) ;; *) refuse read-only ;; esac
	[ "$(stat -c %h "$file")" = 1 ] || refuse linked
	case $(sha256sum <"$file") in `+fmt.Sprintf("%x", sha256.Sum256(old))+`*) ;; *) refuse changed ;; esac
	backup=`+quote(filepath.ToSlash(backup))+`
	rm -f "$backup"
	(umask 077; cat "$file" >"$backup")
elif [ -L "$file" ]; then
	refuse dangling
fi
`+writing(data))
	switch path = filepath.ToSlash(path); refusal {
	case "read-only":
		return fault.New(fault.Storage, "%s is read-only and was left alone. Make it writable, and try again.", path)
	case "linked":
		return fault.New(fault.Storage, "%s has a hard link, which a change would break, and was left alone. Use a symbolic link or a copy instead, and try again.", path)
	case "changed":
		return fault.New(fault.Busy, "%s changed just now, and was left alone. Try again.", path)
	case "dangling":
		return fault.New(fault.Storage, "%s is a link to a file that is missing, and was left alone. Restore that file or delete the link, and try again.", path)
	}
	return err
}

// Remove deletes a file, and its folder if that is then empty.
func (f Files) Remove(path string) error {
	_, err := f.on(path, `rm -f "$file"; rmdir "$(dirname "$file")" 2>/dev/null || true`)
	return err
}
