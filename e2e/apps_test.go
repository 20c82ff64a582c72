//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// bundle runs esbuild into a folder of this name, and returns that.
func bundle(name string, arguments ...string) (string, error) {
	return builtOnce("bundle-"+name, func(dir string) error {
		output, err := exec.Command(repoPath("node_modules", ".bin", "esbuild"), append(arguments, "--bundle", "--jsx=automatic", "--outdir="+dir)...).CombinedOutput()
		if err != nil {
			err = fmt.Errorf("%w: %s", err, output)
		}
		return err
	})()
}

var bundles = sync.OnceValues(func() (string, error) {
	sources, _ := filepath.Glob("apps/*")
	return bundle("apps", sources...)
})

// openApp shows one of the apps in e2e/apps, built with its real library.
func openApp(t *testing.T, name string) (agent, *site) {
	return openBundle(t, bundles, `<div id=app></div><script src="/bundle/`+name+`.js"></script>`)
}

// openBundle shows html in the shared browser, with the files that build gives under /bundle/.
func openBundle(t *testing.T, build func() (string, error), html string) (agent, *site) {
	dir, err := build()
	must(t, err)
	a, s := sharedCubby(t).agent("sse").in(sharedName), newSite(t)
	s.Handle("/bundle/", http.StripPrefix("/bundle/", http.FileServer(http.Dir(dir))))
	a.visit(s.page(html))
	return a, s
}

func TestReactKeepsWhatWasFilled(t *testing.T) {
	for _, input := range []string{"real", "scripted"} {
		general, s := openApp(t, "react")
		general.call("control_wait", args{"until": "text", "value": "Submit"})
		page := general.call("control_page", nil)
		at := func(name string) string { return page.named(t, name).Selector }
		a := general.with(args{"input": input})
		essay := strings.Repeat("长文 text ", 125)
		equal(t, a.fill(at("Essay"), essay).Value, echoOf(essay))
		a.click(at("Again")) // the selectors have to outlast this
		equal(t, a.fill(at("Essay"), essay).Note, "")

		phone := a.fill(at("Phone"), "5551234567")
		equal(t, phone.Value, "(555) 123-4567")
		contains(t, phone.Note, "reformatted")
		a.fail("control_fill", args{"selector": at("Stubborn"), "value": "other"}, "element_not_actionable", "did not keep", `"fixed"`)
		a.fail("control_fill", args{"selector": at("Stubborn"), "value": ""}, "element_not_actionable", "did not keep")
		a.fail("control_fill", args{"selector": at("Short"), "value": "abcdefgh"}, "element_not_actionable", `"abcde"`)
		a.fill(at("Agree"), "true")
		a.fill(at("Agree"), "true")
		equal(t, general.fill(at("Size"), "Large").Value, "l")
		general.fill(at("Day"), "2026-02-28")
		general.fill(at("Level"), "70")
		for name, value := range map[string]string{"Size": "Huge", "Day": "28/02/2026", "Level": "700", "Agree": "yes"} {
			general.fail("control_fill", args{"selector": at(name), "value": value}, "invalid_argument", name)
		}
		a.click(at("Submit"))
		s.expect(essay + "|(555) 123-4567|fixed|abcde|l|2026-02-28|70|true")
	}
}

func TestVueKeepsWhatWasFilled(t *testing.T) {
	a, _ := openApp(t, "vue")
	a.fill("textarea", "one\r\n  two")
	a.fill("input", "懒")
	equal(t, a.eval("model()"), "one\n  two|懒")
}

// echoOf is the value in the reply to a fill that was kept as it was sent. A long one is not repeated.
func echoOf(text string) any {
	if len([]rune(text)) > 200 {
		return nil
	}
	return text
}

func TestEditorsKeepWhatWasFilled(t *testing.T) {
	for _, name := range []string{"prosemirror", "lexical", "codemirror"} {
		for _, input := range []string{"real", "scripted"} {
			t.Run(name+"/"+input, func(t *testing.T) {
				a, _ := openApp(t, name)
				editor := a.call("control_page", nil).Elements[0]
				equal(t, editor.Role, "textbox")
				long := strings.TrimSpace(repeat(400, func(i int) string { return fmt.Sprintf("line %d\n", i) }))
				for _, text := range []string{"  第一行\n    第二行 😀\n  第三行", "\t另一段 (a\n\n    再来 🎉\n  结束", "", long, "short"} {
					filled := a.with(args{"input": input}).fill(editor.Selector, text)
					equal(t, a.eval("model()"), any(text))
					equal(t, [3]any{filled.Value, filled.Input, filled.Note}, [3]any{echoOf(text), input, ""})
					if text != long {
						equal(t, *a.call("control_page", nil).Elements[0].Value, text)
					}
				}
			})
		}
	}
}

func TestEachSelectorResolvesToItsOwnElement(t *testing.T) {
	a, _ := openApp(t, "random-document")
	for seed := range 60 {
		count := a.eval(fmt.Sprintf("build(%d)", seed))
		page := a.call("control_page", nil)
		equal(t, any(float64(len(page.Elements))), count)
		var selectors []string
		var names []any
		for _, e := range page.Elements {
			selectors, names = append(selectors, e.Selector), append(names, e.Name)
		}
		list, _ := json.Marshal(selectors)
		equal(t, a.eval(string(list)+".map(matches)"), any(names))
		// Cubby's own resolver has to agree.
		for _, e := range page.Elements[:5] {
			equal(t, a.call("control_page", args{"selector": e.Selector}).Text, e.Name)
			_, err := strconv.Atoi(e.Name)
			must(t, err)
		}
	}
}
