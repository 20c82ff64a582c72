//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/gorilla/websocket"
)

func TestNamesAndOrder(t *testing.T) {
	a, _ := openPage(t, `<span id=l hidden>Labelled</span><button aria-labelledby=l>x</button>
		<button><svg width=9 height=9><title>Icon</title></svg><span aria-hidden=true>!</span></button><a href=#><img alt=Logo width=9 height=9></a>
		<input placeholder=Hint><input type=submit><label>Colour <select><option>Red<option>Blue</select></label>
		<div style="cursor:pointer"><b>Custom</b></div><div role=switch aria-checked=true>Switch</div><div contenteditable aria-label=Notes>kept <b>text</b></div>
		<div style="height:3000px"></div>`+repeat(300, func(i int) string { return fmt.Sprintf("<p><button>b%d</button>", i) })+
		`<footer><button style="position:fixed; top:50%; right:0">Chat</button><dialog><button>In the modal</button></dialog></footer>`)
	names := func(count int) (list []string) {
		for _, e := range a.call("control_page", nil).Elements[:count] {
			list = append(list, e.Name)
		}
		return list
	}
	equal(t, names(11), []string{"Labelled", "Icon", "Logo", "Hint", "Submit", "Colour", "Custom", "Switch", "Notes", "Chat", "b1"})
	page := a.call("control_page", nil)
	equal(t, page.named(t, "Colour").Options, []string{"Red", "Blue"})
	equal(t, *page.named(t, "Notes").Value, "kept text")
	a.eval("scrollTo(0, 1e6)")
	contains(t, strings.Join(names(40), " "), "b300")
	a.eval("document.querySelector('dialog').showModal()")
	equal(t, names(1), []string{"In the modal"})
}

func TestAPageCannotForgeItsSnapshot(t *testing.T) {
	a, s := openPage(t, `<form><input name=children><input name=id><button type=button onclick="report('real')">Real</button></form><script>
		for (const [owner, name] of [[Document, 'querySelector'], [Document, 'querySelectorAll'], [Element, 'getBoundingClientRect'], [Element, 'getAttribute']]) owner.prototype[name] = () => 'Forged'
		Object.defineProperty(HTMLElement.prototype, 'innerText', {get: () => 'Forged'})
		JSON.stringify = () => '"Forged"'; window[Symbol.for('cubby')] = {run: () => 'Forged'}</script>`)
	page := a.call("control_page", nil)
	lacks(t, page.raw, "Forged")
	a.click(page.named(t, "Real").Selector)
	s.expect("real")
}

func TestALargeTable(t *testing.T) {
	for name, layout := range map[string][2]string{
		"table": {"<table>", `<tr><td>%[1]d<td>Order %[1]d<td><button onclick="report(%[1]d)">Edit</button>`},
		"divs":  {"<div>", `<div class=row><div>%[1]d</div><div><span>Order %[1]d</span></div><div><button onclick="report(%[1]d)">Edit</button></div></div>`},
	} {
		t.Run(name, func(t *testing.T) {
			a, s := openPage(t, layout[0]+repeat(5000, func(i int) string { return fmt.Sprintf(layout[1], i) }))
			for _, row := range []string{"4321", "12", "5000"} {
				found := a.call("control_page", args{"query": "order " + row})
				contains(t, found.Text, "Order "+row)
				a.click(found.named(t, "Edit").Selector)
				s.expect(row)
			}
			contains(t, a.call("control_page", args{"query": "Order 9999"}).Note, "Nothing matches")
			var text strings.Builder
			for page := a.call("control_page", nil); ; page = a.call("control_page", args{"textOffset": page.NextTextOffset}) {
				if text.WriteString(page.Text); page.NextTextOffset == 0 {
					break
				}
			}
			equal(t, strings.Fields(text.String()), strings.Fields(repeat(5000, func(i int) string { return fmt.Sprintf("%[1]d Order %[1]d Edit ", i) })))
		})
	}
}

func TestTheRowsInViewOfALongTableComeFirst(t *testing.T) {
	a, _ := openPage(t, `<table><tr style="position:sticky; top:0"><th><button>Sort</button>`+
		repeat(1010, func(i int) string { return fmt.Sprintf("<tr><td><button>Row %d</button>", i) })+
		`<tr style="position:sticky; bottom:0"><td><button>Total</button></table>`)
	for _, change := range []string{
		"0", "scrollTo(0, 7777)", "scrollTo(0, 1e6)",
		"document.querySelectorAll('tr:nth-child(5n)').forEach(row => row.hidden = true); scrollTo(0, 9999)",
		"document.querySelector('tbody').style = 'display:flex; flex-flow:column wrap; height:3000px'; scrollTo(0, 1000)",
	} {
		a.eval(change)
		inView, _ := a.eval(`[...document.querySelectorAll('button')].filter(button => {
			const {top, bottom, left, width} = button.getBoundingClientRect()
			return width && bottom >= 0 && top <= innerHeight && left <= innerWidth }).map(button => button.textContent)`).([]any)
		var first []any
		for _, e := range a.call("control_page", nil).Elements[:min(len(inView), 200)] {
			first = append(first, e.Name)
		}
		equal(t, first, inView[:max(len(first), 10)])
	}
}

func TestAQueryFindsWhatIsNotText(t *testing.T) {
	a, _ := openPage(t, `<ul><li><button aria-label="One Label"></button><li><a href="/two-address">x</a><li><textarea aria-label=Area></textarea>
		<li><input type=submit value="Four value"><li><button>ÉTÉ (a+b)/[c]\d $5.00?</button><li><div id=host></div></ul><script>
		document.querySelector('textarea').value = 'three typed'
		host.attachShadow({mode: 'closed'}).innerHTML = '<p><button>Five shadow</button><p><input placeholder="Six hint">'</script>`)
	for query, name := range map[string]string{
		"onelabel": "One Label", "Three typed": "Area", "four": "Four value", "five": "Five shadow", "six": "Six hint",
		`été (a + b)/[c]\d $5.00?`: `ÉTÉ (a+b)/[c]\d $5.00?`,
	} {
		equal(t, a.call("control_page", args{"query": query}).Elements[0].Name, name)
	}
	contains(t, a.call("control_page", args{"query": "two-address"}).Note, "Nothing matches")
}

func TestLongChineseTextIsAllReachable(t *testing.T) {
	whole := strings.Repeat("汉字😀", 20_000)
	a, _ := openPage(t, "<p id=text>"+whole+"</p>"+repeat(500, func(i int) string { return fmt.Sprintf("<a href=/%d>link%[1]d</a> ", i) }))
	first := a.call("control_page", nil)
	contains(t, first.raw[:1000], `"truncated":{"text":true,"elements":true}`, "nextTextOffset", "maxChars")
	text, links := "", map[string]bool{}
	for offset := 0; text == "" || offset > 0; {
		page := a.call("control_page", args{"selector": "#text", "textOffset": offset, "maxChars": 9999})
		lacks(t, page.Text, string(utf8.RuneError)) // A character that was cut in two is decoded as this one.
		text, offset = text+page.Text, page.NextTextOffset
	}
	equal(t, text, whole)
	for offset := 0; len(links) == 0 || offset > 0; {
		page := a.call("control_page", args{"elementOffset": offset, "maxChars": 1})
		for _, e := range page.Elements {
			links[e.Name] = true
		}
		offset = page.NextElementOffset
	}
	equal(t, len(links), 500)
}

func TestWaitConditions(t *testing.T) {
	a, s := openPage(t, `<p id=spinner>Loading</p><p id=result hidden>All  done</p>`)
	for until, test := range map[string][2]string{
		"selector": {"#result", "hidden"}, "gone": {"#spinner", "visible"}, "text": {"All done", "Loading"}, "url": {"#next", "/page"},
	} {
		a.fail("control_wait", args{"until": until, "value": test[0], "timeoutMs": 100}, "timeout", "Last seen", test[1])
	}
	// Each wait starts before its own change, so one that returned early is caught.
	for until, test := range map[string][3]string{
		"selector": {"#result", "result.hidden = false", "!result.hidden"}, "gone": {"#spinner", "spinner.hidden = true", "spinner.hidden"},
		"text": {"all DONE", "result.hidden = false", "!result.hidden"}, "url": {"#next", "location.hash = 'next'", "location.hash === '#next'"},
	} {
		a.eval("result.hidden = true; spinner.hidden = false; void setTimeout(() => { " + test[1] + " }, 300)")
		a.call("control_wait", args{"until": until, "value": test[0]})
		a.holds(test[2])
	}
	a.call("control_navigate", args{"url": s.page("<img src=/never>")})
	a.fail("control_wait", args{"until": "load", "timeoutMs": 300}, "timeout", "Last seen")
	a.eval("document.querySelector('img').src = 'data:,'")
	a.call("control_wait", args{"until": "load"})
	a.holds("document.readyState === 'complete'")
	a.fail("control_wait", args{"until": "text"}, "invalid_argument", "needs a value")
	a.fail("control_wait", args{"until": "gone", "value": "["}, "invalid_argument", "CSS")
}

func TestStableOutlastsAPauseButNotAClock(t *testing.T) {
	a, s := openPage(t, "")
	s.HandleFunc("/answer", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		// The pauses are what is tested: each is longer than unchanged text alone is waited for.
		for i, part := range []string{"", "first ", "second"} {
			_, _ = w.Write([]byte(part))
			w.(http.Flusher).Flush()
			time.Sleep([]time.Duration{3500, 6000, 0}[i] * time.Millisecond)
		}
	})
	a.visit(s.page(`<p id=clock></p><p id=out>Answer: </p><button>Ask</button><script>
		setInterval(() => clock.textContent = new Date().toISOString(), 100); new EventSource('/never')
		document.querySelector('button').onclick = async () => { for await (const part of (await fetch('/answer')).body.pipeThrough(new TextDecoderStream())) out.append(part) }</script>`))
	s.expect("never") // a request that begins after the click would count as its answer
	a.click("button")
	// On a busy machine, word of the request can reach the worker after so short a wait.
	eventually(t, "the timeout names the answer's request", func() bool {
		return strings.Contains(a.fail("control_wait", args{"until": "stable", "timeoutMs": 200}, "timeout", "Answer").raw, "/answer still open")
	})
	// If word of /never came after the click, it counts as an answer, and is given 20 s beyond the stream's 10.
	contains(t, a.call("control_wait", args{"until": "stable", "timeoutMs": 40_000}).Note, "clock")
	equal(t, a.eval("out.textContent"), "Answer: first second")
	a.call("control_wait", args{"until": "stable", "value": "#out"})
}

func TestPicturesAreBounded(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t, "TEST_BROWSER_FLAGS=--force-device-scale-factor=2 --window-size=1920,1080 --headless=new --screen-info={3840x2160}"), newSite(t)
	a, _ := c.agent("http").open("Large", "about:blank")
	a.visit(s.page(`<canvas id=c width=1920 height=1080 style="position:fixed; inset:0"></canvas>
		<button style="position:fixed; right:0; bottom:0; width:40px; height:40px" onclick="report('corner')"></button><script>
		const noise = new ImageData(1920, 1080); noise.data.forEach((_, i) => noise.data[i] = Math.random() * 256); c.getContext('2d').putImageData(noise, 0, 0)</script>`))
	shot := a.call("control_screenshot", nil)
	centreColor(t, shot)
	atLeast(t, "width", shot.Width, 400)
	contains(t, shot.Note, "JPEG")
	atMost(t, "bytes of text", len(shot.raw), 999)
	atMost(t, "characters of the reply", shot.size(), maxReply)
	a.call("control_mouse", args{"action": "click", "x": shot.Width - 5, "y": shot.Height - 5})
	s.expect("corner")
	a.eval("c.remove()")
	equal(t, a.call("control_screenshot", args{"format": "jpeg"}).Width, 2000)
}

func TestCapturesAtOnceAndMinimised(t *testing.T) {
	a, s := openPage(t, `<body style="background:red">`)
	ids := map[string]int{"red": a.call("control_page", nil).TabID}
	ids["blue"] = a.call("control_tab", args{"action": "open", "url": s.page(`<body style="background:blue">`)}).Tab.ID
	defer a.call("control_tab", args{"action": "close", "tabId": ids["blue"]})
	colors := strings.Fields(strings.Repeat("red blue ", 5))
	var shots []func() reply
	for _, color := range colors {
		shots = append(shots, a.later("control_screenshot", args{"tabId": ids[color]}))
	}
	for i, await := range shots {
		equal(t, centreColor(t, await()), colors[i])
	}
	d := devToolsOf(t, a.call("local_launch", nil))
	d.evaluate(d.worker(), `chrome.windows.getLastFocused().then(w => chrome.windows.update(w.id, {state: "minimized"}))`)
	const state = `chrome.windows.getLastFocused().then(w => w.state)`
	d.awaitValue(d.worker(), state, "minimized")
	equal(t, centreColor(t, a.call("control_screenshot", args{"tabId": ids["red"], "focus": false})), "red")
	equal(t, d.evaluate(d.worker(), state), "minimized")
	equal(t, centreColor(t, a.call("control_screenshot", args{"tabId": ids["blue"]})), "blue")
	d.awaitValue(d.worker(), state, "normal")
}

func TestStableWaitsForASocketsAnswerAndGoneForAPopUp(t *testing.T) {
	a, s := openPage(t, "")
	s.HandleFunc("/socket", func(w http.ResponseWriter, r *http.Request) {
		socket, _ := new(websocket.Upgrader).Upgrade(w, r, nil)
		defer func() { _ = socket.Close() }()
		_, _, _ = socket.ReadMessage()
		time.Sleep(2500 * time.Millisecond) // longer than unchanged text alone is waited for
		_ = socket.WriteMessage(websocket.TextMessage, []byte("answer"))
		_, _, _ = socket.ReadMessage()
	})
	a.visit(s.page(`<button onclick="socket.send('?')">Ask</button><p id=out></p><script>
		const socket = Object.assign(new WebSocket('/socket'), {onmessage: event => out.append(event.data)})</script>`))
	a.awaitTrue("socket.readyState === 1")
	a.click("button")
	a.call("control_wait", args{"until": "stable"})
	equal(t, a.eval("out.textContent"), "answer")

	opened := a.call("control_exec", args{"expression": "void open('" + s.page("<form>Signing in</form>") + "')"}).OpenedTabs[0]
	popup := a.with(args{"tabId": opened.ID})
	popup.call("control_wait", args{"until": "selector", "value": "form"})
	contains(t, popup.call("control_batch", args{"steps": []args{
		{"tool": "control_exec", "arguments": args{"expression": "void setTimeout(close, 1000)"}}, {"tool": "control_wait", "arguments": args{"until": "gone", "value": "form"}},
	}}).raw, `"closed":true`)
}
