//go:build linux

package e2e

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cubby/e2e/judge"
)

// walkedInCI names the pages of the short walk. With CUBBY_WALK_STEPS set, the walk takes every page of the kits and the cases.
var walkedInCI = []string{
	"kits/element", "kits/mui", "lists/antd", "tables/antd",
	"accessible-names.html", "diff.html", "icon-buttons.html", "merged.html", "names.html", "prices.html", "switch.html",
}

// notWalked are the cases that bring up the browser's own boxes, or leave the site.
var notWalked = []string{"app-link.html", "basic-auth.html", "many-downloads.html", "permission.html", "print.html", "repost.html", "pickers.html"}

// caseLists has the records of the cases that draw only a part of a list, and the end of their address.
var caseLists = map[string]place{
	"history.html":   {list: "#box", keys: numbered("message %d", 60)},
	"pager.html":     {url: "?k=num", list: "table", keys: append([]string{"Part 1"}, numbered("Part %d", 9)...)},
	"wide-grid.html": {list: "#grid", keys: append([]string{"r5c0"}, numbered("r5c%d", 7)...)},
}

// sharedWalk gives a walk in the shared browser, and the site of its pages.
func sharedWalk(t *testing.T) (*walk, *site) {
	a, s := sharedCubby(t).agent("sse").in(sharedName), newSite(t)
	s.serveCases()
	start := s.page("")
	a.visit(start)
	w := newWalk(t, a, sharedBrowser, start)
	w.later, w.mayChangeData = 300*time.Millisecond, true
	return w, s
}

// testPlaces gives the cases by their file's name, and the kits as in "kits/antd".
func testPlaces(t *testing.T, s *site, random *rand.Rand) map[string]func() place {
	places := map[string]func() place{}
	files, _ := filepath.Glob("testdata/cases/*.html")
	for _, file := range files {
		if name := filepath.Base(file); !slices.Contains(notWalked, name) {
			places[name] = func() place {
				p := caseLists[name]
				p.url = s.URL + "/cases/" + name + p.url
				return p
			}
		}
	}
	page := func(name, body string, build func() (string, error)) string {
		dir, err := build()
		must(t, err)
		prefix := fmt.Sprintf("/%s/%d/", name, random.Int())
		s.Handle(prefix, http.StripPrefix(prefix, http.FileServer(http.Dir(dir))))
		return s.page(strings.ReplaceAll(body, "/bundle/", prefix)) + "?" + name
	}
	for _, kit := range []string{"antd", "element", "mui"} {
		for folder, build := range map[string]func() (string, error){"kits": kitBundles, "lists": listBundles} {
			places[folder+"/"+kit] = func() place {
				script := fmt.Sprintf("{ const all = JSON.parse(rows); show(all[%d %% all.length].name) }", random.IntN(1000))
				return place{url: page(folder+"/"+kit, kitPage(kit), build), script: script}
			}
		}
	}
	for _, kit := range []string{"antd", "element"} {
		places["tables/"+kit] = func() place {
			p := place{url: page("tables/"+kit, "<div id=virtual></div><div id=paged></div>"+kitPage(kit), tableBundles), list: "#paged"}
			for n := range 35 {
				p.keys = append(p.keys, fmt.Sprint("SO-", n))
			}
			return p
		}
	}
	return places
}

func TestJudgesWalkTheKitsAndTheCases(t *testing.T) {
	w, s := sharedWalk(t)
	source := rand.NewPCG(0, 0)
	w.random = rand.New(source)
	places, names, steps := testPlaces(t, s, w.random), walkedInCI, walkSetting(t, "CUBBY_WALK_STEPS", 3)
	if os.Getenv("CUBBY_WALK_STEPS") != "" {
		names = nil
		for name := range places {
			names = append(names, name)
		}
		slices.Sort(names)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			began := time.Now()
			// Each page has its own random numbers, so that -run repeats its walk alone.
			source.Seed(w.seed, uint64(crc32.ChecksumIEEE([]byte(name))))
			w.agent.t, w.witness.t, w.step, w.findings, w.checks, w.judged = t, t, 0, nil, map[string]int{}, map[string]bool{}
			for w.step < steps {
				w.wander(places[name](), min(steps-w.step, 6))
			}
			w.verdict(t, began)
		})
	}
}

func TestEachJudgeCatchesAFaultPutIn(t *testing.T) {
	w, s := sharedWalk(t)
	const shop = `<p>Nails cost 19.99 today</p><p hidden>Sold out</p>`
	const table = `<table><tr><th>No<th>Buyer<tr><td>SO-1<td>Ann<tr><td>SO-2<td>Bo<tr><td>SO-3<td>Cy</table>`
	const twoButtons = `<button>Approve</button> <button>Reject</button>`
	const stream = `<p id=out></p><script>setInterval(() => out.append(Math.random().toString(36).slice(2), " "), 20)</script>`
	const toast = `<button onclick="out.textContent = 'Quota exceeded'; fetch('/slow').then(() => out.textContent = '')">Go</button><p id=out>`
	s.HandleFunc("/slow", func(http.ResponseWriter, *http.Request) { time.Sleep(1500 * time.Millisecond) })
	extract := func() { w.extract(w.place) }
	for _, c := range []struct {
		name, html string
		step       func()
		// The fault replaces texts in each reply that has the text in only.
		only  string
		fault []string
		want  judge.Kind
	}{
		{"a changed number", shop, w.read, "", []string{"19.99", "1999"}, judge.WordInvented},
		{"hidden text", shop, w.read, "", []string{"today", "today Sold out"}, judge.WordInvented},
		{"a lost word", shop, w.read, "", []string{"Nails ", ""}, judge.WordMissing},
		{"an empty search", "<p>Nails</p>", w.query, "", []string{"Nails", ""}, judge.WordMissing},
		{"a lost cell", table, extract, "", []string{`"Bo"`, `""`}, judge.WordMissing},
		{"a lost control", twoButtons, w.names, "", []string{"[button Reject", "Reject"}, judge.NotListed},
		{"swapped refs", twoButtons, w.names, "", []string{"Approve", "Reject", "Reject", "Approve"}, judge.WrongElement},
		{"a dead ref", twoButtons, w.names, "", []string{" @", " @99999"}, judge.Unreachable},
		{"a lost change", `<button onclick="out.textContent = 'Order placed'">Go</button><p id=out>`, w.click, `"changes"`, []string{"placed", ""}, judge.ChangeMissing},
		{"a lost message", toast, w.click, `"changes"`, []string{"Quota exceeded", ""}, judge.MessageMissing},
		{"a lost row", table, extract, "", []string{`,["SO-3","Cy"]`, ""}, judge.NotComplete},
		{"an early end", stream, w.stable, "", []string{`"error"`, `"other"`}, judge.NotStable},
		{"a value that is not kept", `<label>Name <input></label>`, w.fill, "", []string{`"value":"walk`, `"value":"talk`}, judge.NotKept},
	} {
		t.Run(c.name, func(t *testing.T) {
			w.agent.t, w.witness.t = t, t
			p := place{url: s.page(c.html)}
			if c.html == table {
				p.list, p.keys = "table", []string{"SO-1", "SO-2", "SO-3"}
			}
			kinds := func(tamper func(string) string) (kinds []judge.Kind) {
				w.findings, w.tamper = nil, tamper
				w.goTo(p)
				c.step()
				for _, f := range w.findings {
					kinds = append(kinds, f.Kind)
				}
				return kinds
			}
			if len(kinds(nil)) > 0 {
				t.Errorf("without the fault:\n%s", judge.Report(w.findings))
			}
			if got := kinds(func(reply string) string {
				if !strings.Contains(reply, c.only) {
					return reply
				}
				return strings.NewReplacer(c.fault...).Replace(reply)
			}); !slices.Contains(got, c.want) {
				t.Errorf("with the fault: got %q, want %q", got, c.want)
			}
		})
	}
}
