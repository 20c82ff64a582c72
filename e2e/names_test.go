//go:build linux

package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

var nameLibrary = sync.OnceValues(func() (string, error) {
	return bundle("names", repoPath("node_modules", "dom-accessibility-api", "dist", "index.mjs"), "--global-name=nameLibrary")
})

// nameOracles asks two other implementations for the accessible names in the shared browser's page.
type nameOracles struct {
	agent agent
	page  devToolsSession
}

func newNameOracles(a agent) nameOracles {
	dir, err := nameLibrary()
	must(a.t, err)
	d := devToolsOf(a.t, a.call("local_create", args{"defaultUrl": "about:blank"}))
	page := d.attach(d.find(a.eval("location.href").(string)))
	a.t.Cleanup(page.close)
	page.call("Runtime.evaluate", args{"expression": readFile(a.t, filepath.Join(dir, "index.js"))}, nil)
	return nameOracles{a, page}
}

// namesOf returns Chrome's name for an element and the library's, without the private characters of icon fonts.
func (o nameOracles) namesOf(selector string) (chrome, library string) {
	element := fmt.Sprintf(`%q.split(" >>> ").reduce((host, part) => (host?.shadowRoot ?? document).querySelector(part), null)`, selector)
	var found, computed struct {
		Result struct{ ObjectID, Value string }
	}
	o.page.call("Runtime.evaluate", args{"expression": element}, &found)
	o.page.call("Runtime.evaluate", args{"expression": "nameLibrary.computeAccessibleName(" + element + ", {computedStyleSupportsPseudoElements: true})"}, &computed)
	var tree struct {
		Nodes []struct{ Name struct{ Value string } }
	}
	o.page.call("Accessibility.getPartialAXTree", args{"objectId": found.Result.ObjectID, "fetchRelatives": false}, &tree)
	plain := func(name string) string {
		return strings.Join(strings.Fields(regexp.MustCompile(`\p{Co}`).ReplaceAllString(name, "")), " ")
	}
	if len(tree.Nodes) > 0 {
		chrome = plain(tree.Nodes[0].Name.Value)
	}
	return chrome, plain(computed.Result.Value)
}

// check holds each control that Chrome has a name for against the oracles, and returns how many those were.
// The standard leaves some room, so where the two differ, the name of either is right.
func (o nameOracles) check() (named int) {
	for _, control := range o.agent.call("control_page", nil).Elements {
		chrome, library := o.namesOf(control.Selector)
		if chrome == "" {
			continue
		}
		named++
		if control.Name != chrome && (control.Name != library || library == "") {
			o.agent.t.Errorf("%s is named %q, but %q by Chrome and %q by dom-accessibility-api", control.Selector, control.Name, chrome, library)
		}
	}
	return named
}

func TestNamesOfTrickyMarkup(t *testing.T) {
	a, _ := openCase(t, "accessible-names.html")
	atLeast(t, "controls with a name", newNameOracles(a).check(), 70)
	// The library counts hidden generated text, so agreeing with it is not enough here.
	page := a.call("control_page", nil)
	page.named(t, "Issues")
	page.named(t, "Drafts")
}

func TestTheBoxThatTicksAllRowsIsNotNamedAfterAHeading(t *testing.T) {
	a, _ := openPage(t, `<table><thead><tr><th><input type=checkbox><th>Name<tbody><tr><td><input type=checkbox><td>Rope</table>`)
	contains(t, a.call("control_page", args{"format": "outline"}).Text, "| [checkbox @", "[checkbox Rope @")
}

func TestAPasswordInALabelIsNoPartOfAName(t *testing.T) {
	a, _ := openPage(t, `<label><input type=checkbox> Lock with <input id=word type=password value=hunter2></label><button aria-labelledby=word>Show</button>`)
	page := a.call("control_page", nil)
	page.named(t, "Lock with")
	lacks(t, page.raw, "hunter2")
}

func TestNamesInRealKits(t *testing.T) {
	for _, kit := range []string{"antd", "element", "mui"} {
		t.Run(kit, func(t *testing.T) {
			a, _ := openKit(t, kit)
			oracles, named := newNameOracles(a), 0
			var components []component
			decode(t, a.eval("rows").(string), &components)
			for _, c := range components {
				a.eval(fmt.Sprintf("show(%q)", c.Name))
				named += oracles.check() - 1 // Submit is always there.
			}
			a, _ = openLayers(t, kit)
			atLeast(t, "controls with a name", named+newNameOracles(a).check(), 10)
		})
	}
	t.Run("apps", func(t *testing.T) {
		named := 0
		for _, app := range []string{"react", "vue", "codemirror", "lexical", "prosemirror"} {
			a, _ := openApp(t, app)
			a.awaitTrue("document.querySelector('#app *, [contenteditable]') !== null")
			named += newNameOracles(a).check()
		}
		atLeast(t, "controls with a name", named, 5)
	})
}
