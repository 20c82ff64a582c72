//go:build linux

package e2e

import (
	"bytes"
	"context"
	"fmt"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

// centreColor names the strongest channel in the middle of a reply's picture.
func centreColor(t testing.TB, r reply) string {
	t.Helper()
	if len(r.images) != 1 {
		t.Fatalf("want one picture, got %s", r.raw)
	}
	picture, format, err := image.Decode(bytes.NewReader(r.images[0].Data))
	must(t, err)
	equal(t, r.images[0].MIMEType, "image/"+format)
	if r.Width > 0 {
		equal(t, picture.Bounds().Size(), image.Pt(r.Width, r.Height))
	}
	red, green, blue, _ := picture.At(picture.Bounds().Dx()/2, picture.Bounds().Dy()/2).RGBA()
	return map[[3]bool]string{{true, false, false}: "red", {false, true, false}: "green", {false, false, true}: "blue"}[[3]bool{red > 0x7000, green > 0x7000, blue > 0x7000}]
}

func TestEveryCoreToolOnBothTransports(t *testing.T) {
	for _, transport := range []string{"sse", "http"} {
		t.Run(transport, func(t *testing.T) {
			c, s := sharedCubby(t), newSite(t)
			general := c.agent(transport)
			a, reopened := general.create(sharedName, s.URL)
			equal(t, reopened.Created, false)
			equal(t, general.call("local_instances", nil).Instances[0].ProfileDir, reopened.ProfileDir)
			equal(t, general.call("local_materialize", nil).Shortcuts, []string{reopened.Shortcut})
			live := general.call("control_connections", nil)
			equal(t, live.Listener, c.url(""))
			_, err := time.Parse(time.RFC3339, live.Connections[0].LastHeartbeatAt)
			must(t, err)

			url := s.page(`<title>Form</title><body style="background:red"><form method=post action=/report><input name=q aria-label=Search
				oninput="report('input ' + event.isTrusted)" onchange="report('change ' + value)"></form>
				<button onclick="report('click ' + event.isTrusted + ' ' + (document.activeElement === this))">Save</button>`)
			equal(t, a.call("control_navigate", args{"url": url}).Tab.URL, url)
			page := a.call("control_page", nil)
			equal(t, page.Title, "Form")
			contains(t, a.call("control_tabs", nil).raw, fmt.Sprintf(`"id":%d,"title":"Form"`, page.TabID))

			equal(t, a.fill(page.named(t, "Search").Selector, "你好").Input, "real")
			equal(t, a.click(page.named(t, "Save").Selector).Input, "real")
			s.expect("input true", "change 你好", "click true true")
			equal(t, centreColor(t, a.call("control_screenshot", nil)), "red")
			equal(t, centreColor(t, a.call("control_screenshot", args{"format": "jpeg", "quality": 40})), "red")
			contains(t, a.call("control_screenshot", args{"output": "dataUrl"}).DataURL, "data:image/png;base64,iVBOR")
			equal(t, a.eval("Promise.resolve({sum: [1 + 1]})"), any(args{"sum": []any{2.0}}))

			a.call("control_press", args{"selector": "input", "key": "Enter"})
			s.expect("q=%E4%BD%A0%E5%A5%BD")
			equal(t, a.call("control_page", nil).Text, "Received")
			late := s.page(`<script>setTimeout(() => document.body.append('late'), 100)</script><body>`)
			equal(t, a.call("control_research_query", args{"url": late}).Text, "late")
		})
	}
}

func TestScriptedInput(t *testing.T) {
	a, s := openPage(t, `<form method=post action=/report><input name=q oninput="report('input ' + event.isTrusted)" onchange="report('change')"
		onkeydown="report('down ' + event.keyCode)" onkeypress="report('press')" onkeyup="report('up')"></form>
		<button onclick="report('click ' + event.isTrusted + ' ' + (document.activeElement === this))">Go</button><p contenteditable>old</p>`)
	a = a.with(args{"input": "scripted"})
	equal(t, a.click("button").Input, "scripted")
	a.fill("input", "x")
	equal(t, a.fill("p", "new").Value, "new")
	s.expect("click false true", "down 229", "input false", "up", "change")
	a.call("control_press", args{"selector": "input", "key": "Enter"})
	s.expect("down 13", "press", "up", "q=x")
}

func TestPressGoesToTheFocusOrTheBody(t *testing.T) {
	a, s := openPage(t, `<body onkeydown="report(event.target.localName + ' ' + event.key)"><input value=a><p>text</p>`)
	a.call("control_press", args{"key": "Escape"})
	a.call("control_press", args{"key": "b", "selector": "input"})
	a.call("control_press", args{"key": "中"})
	equal(t, a.call("control_press", args{"key": "x", "selector": "p"}).Input, "scripted")
	s.expect("body Escape", "input b", "input 中", "p x")
	equal(t, a.eval("document.querySelector('input').value"), "ab中")
}

func TestReadIsCapped(t *testing.T) {
	a, _ := openPage(t, "<p>"+strings.Repeat("字", 29_999)+strings.Repeat("😀", 100)+"</p>"+
		repeat(250, func(i int) string { return fmt.Sprintf("<button>b%d</button>", i) }))
	page := a.call("control_page", nil)
	equal(t, utf8.RuneCountInString(page.Text), 29_999)
	equal(t, len(page.Elements), 200)
	contains(t, page.raw, `"truncated":{"text":true,"elements":true}`)
}

func TestReadDescribesControls(t *testing.T) {
	a, _ := openPage(t, `<label>Name <input value=Ada></label><input type=password aria-label=Secret value=hunter2>
		<label><input type=checkbox checked> Agree</label><button disabled>Off</button><a href="/next">Next</a><button hidden>Unseen</button>`)
	page := a.call("control_page", nil)
	equal(t, *page.named(t, "Name").Value, "Ada")
	equal(t, page.named(t, "Secret").Type, "password")
	equal(t, *page.named(t, "Agree").Checked, true)
	equal(t, page.named(t, "Off").Disabled, true)
	contains(t, page.named(t, "Next").Href, "http://127.0.0.1", "/next")
	lacks(t, page.raw, "hunter2", "Unseen")
	contains(t, page.raw, `"truncated":{"text":false,"elements":false}`)
}

func TestReadDoesNotWaitForLoad(t *testing.T) {
	a, s := openPage(t, "old document")
	s.HandleFunc("/slow", func(w http.ResponseWriter, r *http.Request) {
		writeHTML(w, "<p>first part</p>"+strings.Repeat(" ", 2000))
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	a.call("control_navigate", args{"url": s.URL + "/slow"})
	equal(t, a.call("control_page", nil).Text, "first part")
}

func TestExecUnderStrictCSP(t *testing.T) {
	a, s := openPage(t, "")
	a.visit(s.page("<p id=p>text</p>", "Content-Security-Policy", "default-src 'none'; require-trusted-types-for 'script'"))
	for expression, want := range map[string]string{
		"Promise.resolve('x')":        `{"type":"string","value":"x"}`,
		"undefined":                   `{"type":"undefined"}`,
		"null":                        `{"type":"object","value":null}`,
		"NaN":                         `{"type":"number","unserializableValue":"NaN"}`,
		"-0":                          `{"type":"number","unserializableValue":"-0"}`,
		"10n ** 20n":                  `{"type":"bigint","unserializableValue":"100000000000000000000n"}`,
		"p":                           `{"type":"object","unserializableValue":"<p id=\"p\">text</p>"}`,
		"({b: new Set([1]), a: 2n})":  `{"type":"object","value":{"b":[1],"a":"2n"}}`,
		"[NaN, new Headers({a: 1})]":  `{"type":"object","value":["NaN",[["a","1"]]]}`,
		"await 4 // comment":          `{"type":"number","value":4}`,
		"const n = 2; n * 3":          `{"type":"number","value":6}`,
		"const n = await 2; return n": `{"type":"number","value":2}`,
		"'\\ud83d'":                   `{"type":"string","value":"�"}`,
		"[typeof value, typeof code, typeof limit]": `{"type":"object","value":["undefined","undefined","undefined"]}`,
	} {
		raw := a.call("control_exec", args{"expression": expression}).raw
		var got, wanted args
		decode(t, raw, &got)
		decode(t, want, &wanted)
		delete(got, "sharedWith")
		equal(t, got, wanted)
	}
	exec := func(expression string) string { return a.call("control_exec", args{"expression": expression}).raw }
	contains(t, exec("const form = new FormData(); form.append('who', 'Ann'); form"), `[["who","Ann"]]`)
	contains(t, exec("getComputedStyle(p)"), `"display":"block"`)
	contains(t, exec("({total: Promise.resolve(1)})"), `"total":"[Promise]"`, "missing: Promise")
	contains(t, exec("Object.assign(p.cloneNode(), {textContent: 'x'.repeat(400)})"), `"truncated":true`)
	a.fail("control_exec", args{"expression": "throw new TypeError('boom')"}, "script_error", "TypeError: boom")
	const inFrame = `document.body.appendChild(document.createElement("iframe")).contentWindow.JSON.parse("{")`
	a.fail("control_exec", args{"expression": inFrame}, "script_error", "SyntaxError")
	a.fail("control_exec", args{"expression": "Promise.reject('no')"}, "script_error", "no")
	a.fail("control_exec", args{"expression": "1 +"}, "script_error", "SyntaxError")
	a.fail("control_exec", args{"expression": "const a = {}; a.a = a; a"}, "script_error", "circular")
	a.fail("control_exec", args{"expression": "window.runs = (window.runs ?? 0) + 1; JSON.parse('{')"}, "script_error", "SyntaxError")
	equal(t, a.eval("runs"), 1.0)
	equal(t, a.call("control_page", nil).Text, "text")
}

func TestBadInputIsExplainedAndHarmless(t *testing.T) {
	a, s := openPage(t, "<button>Here</button>")
	a.fail("control_page", args{"tabId": 9007199254740991}, "tab_not_found", "control_tabs")
	a.fail("control_click", args{"selector": "button:has-text('Here')"}, "invalid_argument", "not a valid CSS selector")
	a.fail("control_click", args{"selector": "#none"}, "element_not_found", "#none", "control_page")
	a.fail("control_fill", args{"selector": "button", "value": "x"}, "element_not_actionable", "not something to type in")
	a.fail("control_press", args{"key": "Hello"}, "invalid_argument", "control_fill")
	id := a.call("control_page", args{"tabId": nil}).TabID
	equal(t, a.call("control_page", args{"tabId": fmt.Sprint(id)}).Text, "Here")

	a.fail("control_navigate", args{"url": "http://unknown.invalid/"}, "navigation_failed", "ERR_NAME_NOT_RESOLVED")
	a.fail("control_page", nil, "page_not_accessible", "error page")
	a.call("control_navigate", args{"url": "chrome://extensions"})
	for tool, given := range map[string]args{"control_page": nil, "control_exec": {"expression": "1"}, "control_screenshot": nil} {
		a.fail(tool, given, "page_not_accessible", "chrome://extensions", "Navigate")
	}
	for _, url := range []string{"data:text/html,<input>", "about:blank", s.page(""), s.page("") + "#part"} {
		a.call("control_navigate", args{"url": url})
		a.eval("void (document.body.innerHTML = '<input>')")
		a.fill("input", url)
		equal(t, a.eval("document.querySelector('input').value"), any(url))
	}
}

func TestCallsOnOneTabRunInOrderAndOthersDoNotWait(t *testing.T) {
	a, s := openPage(t, "")
	release := make(chan struct{})
	s.HandleFunc("/gate", func(http.ResponseWriter, *http.Request) { <-release })
	first := a.with(args{"tabId": a.call("control_page", nil).TabID})
	opened := first.call("control_exec", args{"expression": "void open('" + s.page("other") + "', '', 'noopener')"})
	other := a.with(args{"tabId": opened.OpenedTabs[0].ID})

	slow := first.later("control_exec", args{"expression": "report('start'); await fetch('/gate'); report('end')"})
	s.expect("start")
	queued := first.later("control_exec", args{"expression": "report('queued')"})
	ctx, cancel := context.WithTimeout(context.Background(), 300*time.Millisecond)
	defer cancel()
	if _, err := first.send(ctx, "control_exec", args{"expression": "report('cancelled')"}); err == nil {
		t.Fatal("a call passed the one before it")
	}
	other.awaitTrue("document.body.innerText === 'other'")
	s.runBetweenCalls(other, "close()")
	eventually(t, "the second tab has closed", func() bool { return other.try("control_page", nil).Error.Code == "tab_not_found" })
	close(release)
	equal(t, slow().Error.Code+queued().Error.Code, "")
	first.eval("report('last')")
	s.expect("end", "queued", "last")
}

func TestConcurrentResearchGetsItsOwnPage(t *testing.T) {
	a, s := openPage(t, "")
	var replies []func() reply
	for i := range 4 {
		replies = append(replies, a.later("control_research_query", args{"url": s.page(fmt.Sprint("page ", i)), "waitMs": 50}))
	}
	for i, await := range replies {
		equal(t, await().Text, fmt.Sprint("page ", i))
	}
}
