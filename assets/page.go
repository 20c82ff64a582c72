package assets

import (
	"bytes"
	_ "embed"
	html "html/template"
	"sync"
)

//go:embed pages/frame.html
var frame string

// pageTemplate is parsed at its first use, since most commands show no page.
var pageTemplate = sync.OnceValue(func() *html.Template { return html.Must(html.New("page").Parse(frame)) })

// Page is a local page for a person. Every field is plain text.
type Page struct {
	Language string
	Title    string
	Intro    string
	Steps    []Step
	// Table's first row is its heading.
	Table [][]string
}

// Step is one numbered instruction, with something to copy if Copy is set.
type Step struct{ Text, Copy string }

// HTML renders the page.
func (p Page) HTML() []byte {
	var out bytes.Buffer
	if err := pageTemplate().Execute(&out, p); err != nil {
		panic(err) // only a mistake in the embedded template can cause it
	}
	return out.Bytes()
}
