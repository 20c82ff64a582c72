//go:build linux && apps

package e2e

import (
	"strings"
	"testing"
)

// pagedLists has further addresses at which an application shows a part of a longer list, as in another language.
var pagedLists = map[string][]string{
	"gitea": {"/alice/walk/issues?lang=pt-BR", "/alice/walk/issues?lang=zh-CN", "/alice/walk/issues?lang=fi-FI"},
}

func TestTheApplicationsListsAreCompleteOnlyAtTheirEnd(t *testing.T) {
	for _, one := range walkedApplications {
		t.Run(one.name, func(t *testing.T) {
			app := findApplication(t, "CUBBY_"+strings.ToUpper(one.name))
			a, _ := startCubby(t, "--window-size=1280,900").agent("http").open("Lists", "about:blank")
			places := one.prepare(app, a)
			known := places[len(places)-1]
			for _, list := range []string{known.list, ""} {
				a.visit(known.url)
				a.call("control_wait", args{"until": "text", "value": known.keys[0]})
				given := args{}
				if list != "" {
					given["selector"] = list
				}
				got := a.extract(given)
				if len(got.Rows) < len(known.keys) {
					got = a.with(args{"next": a.nextOffered(given)}).extract(given)
				}
				equal(t, [3]any{len(got.Rows), got.Complete, got.NextCursor}, [3]any{len(known.keys), true, ""})
			}
			for _, path := range pagedLists[one.name] {
				a.visit(app.url + path)
				first := a.extract(nil)
				all := a.extract(args{"next": a.nextOffered(nil)})
				t.Log(path, len(first.Rows), len(all.Rows), all.Note)
				equal(t, [2]bool{len(all.Rows) > len(first.Rows), all.Complete}, [2]bool{true, true})
			}
		})
	}
}
