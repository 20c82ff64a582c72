// Package assets holds what Cubby shows and copies: icons, the profile template, pages and UI text.
package assets

import (
	"embed"
	"io/fs"
)

//go:embed all:template
var template embed.FS

//go:embed text/zh-CN
var text embed.FS

// ChineseText gives a JSON object for each part of Cubby, from English formats to their Simplified Chinese.
func ChineseText() (catalogs [][]byte) {
	// Embedded files can always be read.
	paths, _ := fs.Glob(text, "text/zh-CN/*.json")
	for _, path := range paths {
		catalog, _ := text.ReadFile(path)
		catalogs = append(catalogs, catalog)
	}
	return catalogs
}

// ProfileTemplate is the user data folder of an empty instance. It sets no
// preference that Chrome protects against tampering.
func ProfileTemplate() (fs.FS, error) { return fs.Sub(template, "template") }
