//go:build linux

package e2e

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// shot is a screenshot at its full size.
type shot struct {
	reply
	image.Image
}

func takeShot(a agent, given args) shot {
	a.t.Helper()
	r := a.with(args{"output": "file"}).call("control_screenshot", given)
	data := readFile(a.t, r.Path)
	picture, _, err := image.Decode(bytes.NewReader([]byte(data)))
	must(a.t, err)
	return shot{r, picture}
}

// column lists the stretches of strong colour down a picture at x, as in "red 700, blue 40".
func (s shot) column(x int) string {
	names := map[[3]uint32]string{{255, 0, 0}: "red", {0, 255, 0}: "green", {0, 0, 255}: "blue", {255, 255, 0}: "yellow", {255, 0, 255}: "pink", {0, 255, 255}: "cyan"}
	name := func(y int) string {
		red, green, blue, _ := s.At(x, y).RGBA()
		return names[[3]uint32{red >> 8, green >> 8, blue >> 8}]
	}
	var stretches []string
	for start, y := 0, 1; y <= s.Height; y++ {
		if y == s.Height || name(y) != name(start) {
			if name(start) != "" {
				stretches = append(stretches, fmt.Sprint(name(start), " ", y-start))
			}
			start = y
		}
	}
	return strings.Join(stretches, ", ")
}

func (s shot) requireWhole(t *testing.T) {
	t.Helper()
	equal(t, [2]any{s.Partial, s.Note}, [2]any{false, ""})
}

func (s shot) requirePartial(t *testing.T, parts ...string) {
	t.Helper()
	contains(t, s.Note, parts...)
	equal(t, s.Partial, true)
}

var fullPage = args{"fullPage": true}

func clickAt(x, y int) args { return args{"action": "click", "x": x, "y": y} }

// stripes are three blocks of 700 px, which report where they are clicked.
const stripes = `<div onclick="report('red ' + event.offsetY)" style="height:700px; background:red"></div>
	<div onclick="report('green ' + event.offsetY)" style="height:700px; background:lime"></div>
	<div onclick="report('blue ' + event.offsetY)" style="height:700px; background:blue"></div>`

const allStripes = "red 700, green 700, blue 700"

func (s *site) serveGreenPictures() {
	s.HandleFunc("/pic", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "image/svg+xml")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"><rect width="400" height="300" fill="lime"/></svg>`)
	})
}

func TestPictureOfAnInnerPane(t *testing.T) {
	a, _ := openCase(t, "shot-inner-scroller.html")
	a.eval("pane.scrollTop = 333")
	for _, given := range []args{fullPage, {"selector": "#pane"}, {"selector": "#report"}} {
		picture := takeShot(a, given)
		equal(t, picture.column(300), allStripes)
		picture.requireWhole(t)
		equal(t, a.eval("pane.scrollTop"), 333.0)
	}
}

func TestPictureOfAnAppShell(t *testing.T) {
	a, s := openPage(t, `<body style="margin:0; height:100vh; display:grid; grid:50px minmax(0, 1fr) 30px / 100px 1fr">
		<header style="grid-column:span 2; background:yellow" onclick="report('header')"></header>
		<nav style="background:cyan" onclick="report('side')"></nav>
		<main id=pane style="overflow:auto; scroll-behavior:smooth"><div style="position:sticky; top:0; height:40px; background:#f0f" onclick="report('sticky')"></div>`+stripes+`</main>
		<footer style="grid-column:span 2; background:yellow" onclick="report('footer')"></footer>`)
	picture := takeShot(a, fullPage)
	picture.requireWhole(t)
	equal(t, picture.column(300), "yellow 50, pink 40, "+allStripes+", yellow 30")
	equal(t, picture.column(50), "yellow 50, cyan 2140, yellow 30")
	a.holds("document.getAnimations().length === 0")
	// After the click at 1500, the sticky bar covers the point above it.
	for _, y := range []int{1500, 1500 - int(a.eval("pane.clientHeight").(float64))/2 + 20, 70, 2180, 20, 2200} {
		a.call("control_mouse", clickAt(300, y))
	}
	a.call("control_mouse", clickAt(50, 100))
	s.expect("blue 10", fmt.Sprint("green ", 730-int(a.eval("pane.clientHeight").(float64))/2), "sticky", "blue 690", "header", "footer", "side")
	a.fail("control_mouse", clickAt(50, 1800), "invalid_argument", "outside")
	a.eval("pane.prepend(Object.assign(document.createElement('h1'), {textContent: 'News'}))")
	a.fail("control_mouse", clickAt(300, 1500), "element_not_actionable", "moved or redrawn")
}

func TestPictureShowsFloatingPartsOnce(t *testing.T) {
	a, s := openPage(t, `<body style="margin:0">`+stripes+`<div style="position:fixed; inset:0 0 auto; height:50px; background:yellow" onclick="report('header')"></div>
		<div style="position:fixed; inset:auto 0 0; height:30px; background:cyan" onclick="report('banner')"></div>`)
	a.eval("scrollTo(0, 900)")
	picture := takeShot(a, fullPage)
	equal(t, picture.column(300), "yellow 50, red 650, green 700, blue 670, cyan 30")
	equal(t, a.eval("scrollY"), 900.0)
	for _, y := range []int{20, 2090, 910} {
		a.call("control_mouse", clickAt(300, y))
	}
	s.expect("header", "banner", "green 210")

	// The last tile adds only 10 px, less than the banner's height.
	a.eval("document.body.children[2].style.height = 5 * innerHeight - 1400 + 10 + 'px'")
	contains(t, takeShot(a, fullPage).column(300), "yellow 50, red 650", "cyan 30")
}

func TestPictureOfOtherLayouts(t *testing.T) {
	a, s := openPage(t, "")
	inner := crossSite(s.page(`<body style="margin:0">` + stripes))
	for _, layout := range []struct {
		name, html string
		given      args
	}{
		{"a frame", `<iframe style="display:block; border:0; width:100%; height:100vh" src="` + inner + `"></iframe>`, fullPage},
		{"a tall frame", `<iframe style="display:block; border:0; width:600px; height:2100px" src="` + inner + `"></iframe>`, args{"selector": "iframe >>> body"}},
		{"a chat", `<div style="height:100vh; overflow:auto; display:flex; flex-direction:column-reverse"><div>` + stripes + `</div></div>`, fullPage},
		{"snapping", `<style>main div { scroll-snap-align: center }</style><main style="height:100vh; overflow:auto; scroll-snap-type:y mandatory">` + stripes + `</main>`, fullPage},
		{"a wide page", `<div style="width:1900px">` + stripes + `</div>`, fullPage},
		{"a pane in a pane", `<div style="height:300px; overflow:auto"><p style="height:400px"></p><div id=in style="height:500px; overflow:auto">` + stripes + `</div></div>`, args{"selector": "#in"}},
	} {
		a.visit(s.page(`<body style="margin:0">` + layout.html))
		picture := takeShot(a, layout.given)
		equal(t, layout.name+": "+picture.column(picture.Width-30)+picture.Note, layout.name+": "+allStripes)
		a.call("control_mouse", clickAt(300, 2000))
		s.expect("blue 600")
	}
}

func TestPictureOfAFrameUnderAFloatingBox(t *testing.T) {
	a, s := openPage(t, "")
	a.visit(s.page(`<body style="margin:0"><div style="position:fixed; inset:0 auto 0 250px; width:100px"></div>
		<iframe style="display:block; border:0; width:600px; height:2100px" src="` + crossSite(s.page(`<body style="margin:0">`+stripes)) + `"></iframe>`))
	picture := takeShot(a, args{"selector": "iframe >>> body"})
	equal(t, picture.column(picture.Width-30)+picture.Note, allStripes)
}

func TestPictureOfLazyPictures(t *testing.T) {
	a, s := openPage(t, "")
	s.serveCases()
	s.serveGreenPictures()
	a.visit(s.URL + "/cases/shot-lazy.html")
	picture := takeShot(a, fullPage)
	equal(t, picture.column(390), strings.Repeat("green 300, ", 7)+"green 300")
	picture.requireWhole(t)

	a.visit(s.page(`<body style="margin:0">` + repeat(3, func(i int) string {
		return fmt.Sprintf(`<div style="height:1300px"><img width=400 height=300 data-src="/pic?%d"></div>`, i)
	}) + `<script>const observer = new IntersectionObserver(entries => entries.forEach(({target, isIntersecting}) => {
			if (isIntersecting && !target.src) setTimeout(() => target.src = target.dataset.src, 150) }))
		for (const picture of document.images) observer.observe(picture)</script>`))
	equal(t, takeShot(a, fullPage).column(390), "green 300, green 300, green 300")
	contains(t, a.call("control_screenshot", fullPage).Note, "shrunk to 51%", `"file"`)

	a.eval("document.images[2].src = '/never'; document.images[1].src = '/never?2'")
	takeShot(a, fullPage).requirePartial(t, "2 of the page's pictures had not loaded")
}

func TestPictureSaysWhatItLeavesOut(t *testing.T) {
	a, s := openPage(t, `<body style="margin:0">`+stripes+`<script>onscroll = () => {
		if (scrollY + innerHeight > document.body.scrollHeight - 50) fetch('/account').then(() => document.body.append(document.body.firstElementChild.cloneNode())) }</script>`)
	takeShot(a, fullPage).requirePartial(t, "grows as it is scrolled")

	a.visit(s.page(`<div id=log style="height:200px; overflow:auto">` + stripes + `</div><p style="height:1000px">`))
	takeShot(a, fullPage).requirePartial(t, `"#log"`)

	a.visit(s.page(`<body style="margin:0"><div id=list style="height:100vh; overflow:auto"><div id=rows style="height:400000px; position:relative"></div></div><script>
		(list.onscroll = () => rows.innerHTML = Array.from({length: 30}, (_, i) => i + Math.floor(list.scrollTop / 40)).map(row =>
			'<div onclick="report(' + row + ')" style="position:absolute; width:100%; height:40px; top:' + row * 40 + 'px; background:' + (row % 2 ? 'red' : 'blue') + '"></div>').join(''))()</script>`))
	picture := takeShot(a, fullPage)
	picture.requirePartial(t, "Only the first", "of 400000 px")
	contains(t, picture.column(300), strings.Repeat("blue 40, red 40, ", 20))
	a.fail("control_mouse", clickAt(300, 1000), "element_not_actionable", "redrawn")
}

func TestPictureHasNoSeamsOnAScaledScreen(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t, "TEST_BROWSER_FLAGS=--force-device-scale-factor=1.25"), newSite(t)
	a, _ := c.agent("http").open("Scaled", "about:blank")
	for _, html := range []string{stripes, `<div style="margin-top:33.3px; height:70vh; overflow:auto">` + stripes + `</div>`} {
		a.visit(s.page(`<body style="margin:0">` + html))
		stretches := takeShot(a, fullPage).column(300)
		if !regexp.MustCompile(`^red 87\d, green 87\d, blue 87\d(, red 1)?$`).MatchString(stretches) {
			t.Errorf("want three stripes of 875 px, got %s", stretches)
		}
	}
}

func TestPictureOfAnElementAvoidsAFloatingHeader(t *testing.T) {
	a, _ := openPage(t, `<div style="position:fixed; inset:0 0 auto; height:60px; background:yellow"></div>
		<div id=card style="margin:500px 0 3000px; height:100px; background:red"></div><div id=flat><p style="float:left">Text</p></div>`)
	a.eval("scrollTo(0, 2000)")
	equal(t, takeShot(a, args{"selector": "#card"}).column(300), "red 100")
	a.fail("control_screenshot", args{"selector": "#flat"}, "element_not_actionable", "no size")
}

func TestCancelledPicturePutsThePageBack(t *testing.T) {
	a, s := openPage(t, `<div style="position:fixed">Header</div><p style="height:9000px"></p><script>
		onscroll = () => { if (scrollY > 1000) fetch('/never') }</script>`)
	a.eval("scrollTo(0, 77)")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() { _, _ = a.send(ctx, "control_screenshot", fullPage) }()
	eventually(t, "the page has been scrolled", func() bool { return len(s.received()) > 0 })
	cancel()
	a.awaitTrue("scrollY === 77 && document.getAnimations().length === 0")
}

func TestBlankPictureSaysSo(t *testing.T) {
	a, s := openPage(t, "")
	for html, isBlank := range map[string]bool{"": true, `<body style="background:#123456">`: true, ".": false, "<h1>Hello</h1>": false} {
		a.visit(s.page(html))
		for _, given := range []args{nil, {"format": "jpeg"}, fullPage} {
			if note := a.call("control_screenshot", given).Note; strings.Contains(note, "blank") != isBlank {
				t.Errorf("%v of %q has the note %q", given, html, note)
			}
		}
	}
	t.Log("a blank picture straight after one that showed something")
	for _, before := range []args{nil, fullPage} {
		for _, after := range []args{nil, fullPage} {
			a.visit(s.page("."))
			a.call("control_screenshot", before)
			a.visit(s.page(""))
			contains(t, a.call("control_screenshot", after).Note, "blank")
		}
	}
}
