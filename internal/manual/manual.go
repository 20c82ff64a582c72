// Package manual turns the users' manual into web pages, which need no network and no program for Markdown.
package manual

import (
	_ "embed"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cubby/docs"
	"cubby/internal/lang"
	"cubby/internal/platform/disk"
)

//go:embed frame.html
var frame string

// Write brings the pages in dir up to date, and returns the path of the first one in this language.
func Write(dir, language string) (first string, err error) {
	err = fs.WalkDir(docs.Users, "users", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		path := filepath.Join(dir, filepath.FromSlash(strings.TrimPrefix(name, "users")))
		if entry.IsDir() {
			return os.MkdirAll(path, 0o700)
		}
		content, _ := docs.Users.ReadFile(name) // it is embedded
		if stem, isPage := strings.CutSuffix(path, ".md"); isPage {
			path, content = stem+".html", page(name, string(content))
		}
		return disk.Ensure(path, content, disk.Private)
	})
	if language == lang.Chinese {
		dir = filepath.Join(dir, lang.Chinese)
	}
	return filepath.Join(dir, "README.html"), disk.Explain(err)
}

func page(name, source string) []byte {
	language := lang.English
	if strings.Contains(name, "/"+lang.Chinese+"/") {
		language = lang.Chinese
	}
	title, _, _ := strings.Cut(strings.TrimLeft(source, "# "), "\n")
	return []byte(strings.NewReplacer("{language}", language, "{title}", html.EscapeString(title), "{body}", render([]byte(source))).Replace(frame))
}
