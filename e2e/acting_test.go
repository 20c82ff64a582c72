//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestEnterSubmitsExactlyOnce(t *testing.T) {
	for _, input := range []string{"real", "scripted"} {
		for name, html := range map[string]string{
			"plain":   `<form onsubmit="report('sent'); return false"><input id=f><input><button>Go</button></form>`,
			"keyCode": `<form onsubmit="report('twice')"><input id=f onkeydown="if (event.keyCode === 13) { report('sent'); return false }"></form>`,
			"chat":    `<div id=f contenteditable onkeydown="if (event.key === 'Enter' && !event.shiftKey) { report('sent'); return false }">hi</div>`,
		} {
			t.Run(name+"/"+input, func(t *testing.T) {
				a, s := openPage(t, html)
				a.call("control_press", args{"selector": "#f", "key": "Enter", "input": input})
				a.eval("report('end')")
				s.expect("sent", "end")
			})
		}
	}
}

func TestKeyCombinations(t *testing.T) {
	a, _ := openPage(t, `<input id=one value=first><input id=two value=second>`)
	for _, key := range []string{"Control+A", "+", "Shift+b", "Shift+Tab", "Backspace"} {
		given := args{"key": key}
		if key == "Control+A" {
			given["selector"] = "#two"
		}
		a.call("control_press", given)
	}
	equal(t, a.eval("[one.value, two.value, document.activeElement.id].join()"), ",+B,one")
}

func TestClicksThatLookEasy(t *testing.T) {
	a, s := openPage(t, `<style>@keyframes slide { from { margin-left: 400px } } .over { position: absolute; inset: 0; background: #8888 }</style>
		<div role=option id=option onpointerdown="report('picked'); this.remove()">Option</div>
		<button id=off disabled onclick="report('off')">Off</button><div role=button id=ariaOff aria-disabled=true onclick="report('off')">Off</div>
		<input id=fixed readonly value=kept><input id=short maxlength=3 value=old>
		<p style="position:relative"><button id=under onclick="report('under ' + event.isTrusted)">Under</button><span class=over id=banner onclick="report('banner')">Cookies?</span></p>
		<p style="position:relative"><button id=shy onclick="report('shy')" onpointerover="trap.hidden = false">Shy</button><span class=over id=trap hidden onclick="report('trap')">Trap</span></p>
		<label><input id=styled type=checkbox style="display:none" onchange="report('styled ' + event.isTrusted)">Styled</label>
		<div style="height:3000px"></div><button id=far onclick="report('far ' + event.isTrusted)">Far</button>`)
	a.click("#option")
	equal(t, a.click("#far").Input, "real")
	a.click("#styled")
	s.expect("picked", "far true", "styled true")

	a.fail("control_click", args{"selector": "#off"}, "element_not_actionable", "disabled")
	a.fail("control_click", args{"selector": "#ariaOff", "input": "scripted"}, "element_not_actionable", "disabled")
	a.fail("control_fill", args{"selector": "#fixed", "value": "x"}, "element_not_actionable", "read-only")
	a.fail("control_press", args{"selector": "#fixed", "key": "x"}, "element_not_actionable", "read-only")
	a.fail("control_fill", args{"selector": "#short", "value": "long"}, "element_not_actionable", "at most 3")
	a.holds("fixed.value + short.value === 'keptold'")
	a.fail("control_click", args{"selector": "#shy"}, "element_not_actionable", "span#trap")
	a.fail("control_click", args{"selector": "#under"}, "element_not_actionable", "span#banner", "Cookies?")
	equal(t, a.call("control_click", args{"selector": "#under", "input": "scripted"}).Input, "scripted")
	s.expect("under false")

	a.eval(`void setTimeout(() => document.body.insertAdjacentHTML('afterbegin',
		'<button id=late style="animation: slide .4s" onclick="report(event.isTrusted + \' \' + getAnimations().length)">Late</button>'), 200)`)
	a.click("#late")
	s.expect("true 0")
}

func TestShadowRootsAndFrames(t *testing.T) {
	a, s := openPage(t, "")
	controls := func(name string) string {
		return fmt.Sprintf(`<p>Text of %[1]s</p><input aria-label="%[1]s field" onchange="report('%[1]s ' + value)" onkeyup="report('%[1]s ' + event.key)">
			<button onclick="report('%[1]s ' + event.isTrusted)">%[1]s button</button>`, name)
	}
	inner := s.page(`<div style="height:900px"></div>` + controls("nested"))
	pay := crossSite(s.page(controls("cross") + `<iframe src="` + inner + `"></iframe>`))
	a.visit(s.page(`<x-a><template shadowrootmode=open>` + controls("open") + `<x-b><template shadowrootmode=closed>` + controls("closed") +
		`<button onclick="report('slotted ' + event.isTrusted)"><slot></slot></button><iframe src="` + s.page(controls("shadowed")) + `"></iframe></template>Slotted</x-b></template></x-a>
		<div style="height:1500px"></div><iframe id=pay style="border:9px solid; padding:7px; width:500px; height:400px; scale:.8" src="` + pay + `"></iframe>`))

	a.eval("void (onmessage = () => report('the page got a message'))")
	plain := a.call("control_page", nil)
	equal(t, plain.SkippedFrames, 2)
	contains(t, plain.Text, "Text of open", "Text of closed", "Slotted")
	lacks(t, plain.raw, "cross")
	page := a.call("control_page", args{"frames": true})
	equal(t, page.SkippedFrames, 0)
	for _, name := range []string{"nested", "open", "closed", "cross", "shadowed"} {
		contains(t, page.Text, "Text of "+name)
		equal(t, a.fill(page.named(t, name+" field").Selector, "值").Input, "real")
		a.call("control_press", args{"key": "F2"})
		clicked := a.click(page.named(t, name+" button").Selector)
		lacks(t, clicked.raw, "unconfirmed")
		s.expect(name+" Unidentified", name+" 值", name+" F2", name+" true")
	}
	a.click(page.named(t, "Slotted").Selector)
	s.expect("slotted true")
	equal(t, a.call("control_page", args{"selector": "#pay"}).named(t, "cross button").Selector, page.named(t, "cross button").Selector)
	equal(t, a.call("control_page", args{"query": "nested button", "frames": true}).Elements[0].Selector, page.named(t, "nested button").Selector)
	a.call("control_wait", args{"until": "selector", "value": page.named(t, "nested field").Selector})
}

func TestBackgroundTabsWorkAndStayBehind(t *testing.T) {
	a, s := openPage(t, "front")
	front := a.call("control_page", nil).TabID
	opened := a.call("control_tab", args{"action": "open", "background": true,
		"url": s.page(`<body style="background:blue"><input><button onclick="report(event.isTrusted + document.querySelector('input').value)">Go</button>`)})
	back := a.with(args{"tabId": opened.Tab.ID})
	back.fill("input", " typed")
	back.click("button")
	s.expect("true typed")
	equal(t, centreColor(t, back.call("control_screenshot", args{"focus": false})), "blue")
	equal(t, a.call("control_page", nil).TabID, opened.Tab.ID)
	for _, tab := range a.call("control_tabs", nil).Tabs {
		equal(t, tab.Active, tab.ID == front)
	}
	equal(t, back.call("control_tab", args{"action": "activate"}).Tab.Active, true)
	back.call("control_tab", args{"action": "close"})
	back.fail("control_page", nil, "tab_not_found")
}

func TestHistory(t *testing.T) {
	a, s := openPage(t, "one")
	a.visit(s.page("two<script>report('loaded')</script>"))
	for _, step := range [][2]string{{"reload", "two"}, {"back", "one"}, {"forward", "two"}} {
		a.call("control_tab", args{"action": step[0]})
		equal(t, a.call("control_page", nil).Text, step[1])
	}
	equal(t, s.received()[:2], []string{"loaded", "loaded"})
	a.fail("control_tab", args{"action": "forward"}, "navigation_failed", "no page")
	a.fail("control_tab", args{"action": "back", "url": s.URL}, "invalid_argument", "no url")
}

func TestRepliesSayWhatAnActionSetOff(t *testing.T) {
	a, s := openPage(t, "")
	s.HandleFunc("/file", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(300 * time.Millisecond) // A real server answers only after the new tab has opened.
		w.Header().Set("Content-Disposition", "attachment; filename=report.csv")
		_, _ = w.Write([]byte("a,b"))
	})
	popup := s.page(`<button onclick="close()">Done</button>`)
	a.visit(s.page(`<a id=blank target=_blank href="` + popup + `">1</a> <a id=file href=/file>2</a> <a id=tabFile target=_blank href=/file>2</a> <a id=dead href="http://gone.invalid/">3</a>
		<button id=blob onclick="Object.assign(document.createElement('a'), {download: 'made.txt', href: window.URL.createObjectURL(new Blob(['a,b']))}).click()">4</button>`))
	a = a.with(args{"tabId": a.call("control_page", nil).TabID})

	opened := a.click("#blank").OpenedTabs
	equal(t, len(opened), 1)
	equal(t, opened[0].URL, popup)
	a.with(args{"tabId": opened[0].ID}).click("button")
	for _, downloaded := range []reply{a.click("#file"), a.click("#blob"), a.click("#tabFile"), a.call("control_navigate", args{"url": s.URL + "/file"})} {
		contains(t, downloaded.raw, `"download":`)
		eventually(t, "the download is listed", func() bool {
			return strings.Count(a.call("control_logs", args{"kind": "downloads"}).raw, "in_progress") == 0
		})
	}
	equal(t, readFile(t, filepath.Join(shared.downloads(sharedName), "report.csv")), "a,b")
	contains(t, a.call("control_logs", args{"kind": "downloads"}).raw, filepath.Join(shared.downloads(sharedName), "made.txt"))

	other := connect(t, "the other client", shared.transport("http"), nil).with(a.own)
	contains(t, fmt.Sprint(other.call("control_page", nil).SharedWith), "test")
	failed := a.click("#dead")
	contains(t, failed.raw, `"navigationFailed":{"url":"http://gone.invalid/","error":"net::ERR_NAME_NOT_RESOLVED"}`, "the other client")
}

func TestMouse(t *testing.T) {
	a, s := openPage(t, `<style>div { position: absolute; width: 100px; height: 100px; border: 1px solid }</style><body style="height:5000px">
		<div id=box style="left:200px; top:200px" onmouseenter="report('hover')" ondblclick="report('double')" oncontextmenu="report('menu'); return false"></div>
		<div id=card style="left:0; top:0" draggable=true ondragstart="event.dataTransfer.setData('text', 'card')"></div>
		<div id=bin style="left:400px; top:0" ondragover="return false" ondrop="report('dropped ' + event.dataTransfer.getData('text')); return false"></div>
		<div id=knob style="left:0; top:320px" onpointerdown="setPointerCapture(event.pointerId)" onpointerup="report('slid to ' + event.clientX)"></div>
		<div id=deep style="left:100px; top:3000px; background:red" onclick="report('deep')"></div>`)
	mouse := func(given args) reply { return a.call("control_mouse", given) }
	mouse(args{"action": "hover", "selector": "#box"})
	mouse(args{"action": "doubleClick", "x": 250, "y": 250})
	mouse(args{"action": "rightClick", "selector": "#box"})
	mouse(args{"action": "drag", "selector": "#card", "toSelector": "#bin"})
	mouse(args{"action": "drag", "selector": "#knob", "toX": 150, "toY": 350})
	s.expect("hover", "double", "menu", "dropped card", "slid to 150")
	contains(t, mouse(args{"action": "scroll", "deltaY": 300}).raw, `"scrolled":{"x":0,"y":300}`)
	equal(t, a.eval("scrollY"), 300.0)

	whole := a.call("control_screenshot", args{"fullPage": true})
	equal(t, whole.Height, 2000)
	mouse(args{"action": "click", "x": 150 * 2000 / 5016, "y": 3050 * 2000 / 5016})
	s.expect("deep")
	part := a.call("control_screenshot", args{"selector": "#deep"})
	equal(t, fmt.Sprint(centreColor(t, part), part.Width), "red102")
	a.call("control_screenshot", nil)
	a.fail("control_mouse", args{"action": "click", "x": 9000, "y": 1}, "invalid_argument", "outside")
	a.fail("control_mouse", args{"action": "click", "x": 1}, "invalid_argument", "both x and y")
	a.fail("control_mouse", args{"action": "drag", "selector": "#card"}, "invalid_argument", "toSelector")
}

func TestFilesStayInsideAllowedFolders(t *testing.T) {
	a, s := openPage(t, "")
	allowed, outside := filepath.Join(shared.root, "允许 & co"), filepath.Join(shared.root, "允许 & co2")
	file, secret := writeFile(t, filepath.Join(allowed, "报告.txt"), "content"), writeFile(t, filepath.Join(outside, "secret.txt"), "SECRET")
	must(t, os.Symlink(secret, filepath.Join(allowed, "link.txt")))
	must(t, os.Symlink(shared.home, filepath.Join(allowed, "cubby")))
	const send = `onchange="files[0].text().then(text => report(files[0].name + ' ' + text))"`
	a.visit(s.page(`<input id=plain type=file hidden ` + send + `><button onclick="plain.click()">Attach</button>
		<x-a><template shadowrootmode=closed><iframe src="` + crossSite(s.page(`<x-b><template shadowrootmode=closed><input type=file `+send+`></template></x-b>`)) + `"></iframe></template></x-a>`))
	upload := func(selector string, paths ...string) args { return args{"selector": selector, "paths": paths} }

	a.fail("control_upload", upload("#plain", file), "forbidden", "allowedFolders")
	shared.writeSettings(fmt.Sprintf(`{"allowedFolders": [%q, %q]}`, allowed, shared.home))
	defer shared.writeSettings("")
	contains(t, a.click("button").Note, "control_upload")
	for _, selector := range []string{"#plain", "x-a >>> iframe >>> x-b >>> input"} {
		a.call("control_upload", upload(selector, file))
		s.expect("报告.txt content")
	}
	a.call("control_upload", upload("button", writeFile(t, filepath.Join(allowed, "b.txt"), "more")))
	s.expect("b.txt more")
	for _, path := range []string{secret, allowed + "/link.txt", allowed + "/../允许 & co2/secret.txt", allowed + "/cubby/token", shared.home + "/endpoint.json", "/no/such"} {
		a.fail("control_upload", upload("#plain", path), "forbidden")
		a.fail("control_navigate", args{"url": "file://" + strings.ReplaceAll(path, "%", "%25")}, "forbidden")
	}
	a.fail("control_upload", upload("#plain", file, file), "invalid_argument", "one file")
	a.fail("control_upload", upload("#plain", allowed), "forbidden")
	a.fail("control_upload", upload("#plain", allowed+"/absent"), "invalid_argument", "does not exist")
	a.call("control_upload", upload("#plain", file))
	s.expect("报告.txt content")

	page := "file://" + writeFile(t, filepath.Join(allowed, "page.html"), `<meta charset=utf-8><a href="`+secret+`">Out</a>`)
	equal(t, a.call("control_research_query", args{"url": page, "waitMs": 0}).Text, "Out")
	a.click("a")
	a.fail("control_page", nil, "forbidden")
	a.visit(page)
	a.try("control_exec", args{"expression": "new Promise(onload => document.body.append(Object.assign(document.createElement('iframe'), {onload, src: document.links[0].href})))"})
	a.fail("control_screenshot", nil, "forbidden")
	a.visit(page)
	a.visit("about:blank") // which keeps the local page's origin
	a.try("control_exec", args{"expression": fmt.Sprintf("new Promise(onload => document.body.append(Object.assign(document.createElement('iframe'), {onload, src: %q})))", "file://"+secret)})
	a.fail("control_screenshot", nil, "forbidden")

	a.visit(s.page(`<button onclick="alert('Not now')">Attach</button>`))
	a.fail("control_upload", upload("button", file), "dialog_open")

	a.visit(s.page(""))
	saved := a.call("control_screenshot", args{"output": "file"})
	equal(t, filepath.Dir(saved.Path), shared.downloads(sharedName))
	contains(t, readFile(t, saved.Path), "\x89PNG")
}

func TestBatch(t *testing.T) {
	a, s := openPage(t, `<body style="background:red"><input><button onclick="report(confirm('Sure?') + document.querySelector('input').value)">Go</button>`)
	step := func(tool string, given args) args { return args{"tool": tool, "arguments": given} }
	mark := step("control_exec", args{"expression": "report('ran')"})
	a.fail("control_batch", args{"steps": []args{mark, step("control_press", args{"key": "Nope"})}}, "invalid_argument", "Step 2", "no step ran", "not a key")
	done := a.call("control_batch", args{"steps": []args{
		step("control_fill", args{"selector": "input", "value": " text"}), step("browserIsolation_control_click", args{"selector": "button"}),
		step("control_dialog", args{"accept": true}), step("control_screenshot", nil),
	}})
	equal(t, done.Results[1].Dialog.Message+centreColor(t, done), "Sure?red")
	stopped := a.fail("control_batch", args{"steps": []args{mark, step("control_exec", args{"expression": "boom"}), mark}}, "script_error", "Step 2 of 3")
	equal(t, len(stopped.Results), 1)
	s.expect("true text", "ran")
}

func TestLogs(t *testing.T) {
	a, s := openPage(t, `<script>document.cookie = 'id=MARK'; console.warn('early', 1)</script>`)
	contains(t, a.call("control_logs", args{"kind": "console"}).raw, `{"level":"warning","text":"early 1"}`)
	a.call("control_logs", args{"kind": "network"})
	a.eval(`for (let i = 0; i < 999; i++) console.log('x'.repeat(5000)); fetch('/missing', {headers: {Authorization: 'MARK'}}).then(r => r.text())`)
	network := a.call("control_logs", args{"kind": "network"}).raw
	contains(t, network, s.URL+"/missing", `"status":404`)
	lacks(t, network, "MARK")
	if size := len(a.call("control_logs", args{"kind": "console"}).raw); size > 30_000 {
		t.Fatalf("the console's reply has %d characters", size)
	}
}

func TestASelectorThatNowMeansAnotherRowIsRefused(t *testing.T) {
	for name, change := range map[string]string{
		"a row is removed": "rows.firstChild.remove()", "all are drawn again": "draw([2, 3, 4])",
		"the elements are reused": "rows.querySelectorAll('b').forEach(cell => cell.textContent++)",
	} {
		t.Run(name, func(t *testing.T) {
			a, s := openPage(t, `<ul id=rows></ul><script>
				const draw = ids => rows.innerHTML = ids.map(id => '<li>User <b>' + id + '</b> <button onclick="report(previousElementSibling.textContent)">Delete</button>').join('')
				draw([1, 2, 3])</script>`)
			find := func() string { return a.call("control_page", args{"query": "User 2"}).Elements[0].Selector }
			selector := find()
			a.eval("draw([1, 2, 3]), 0")
			a.click(selector)
			selector = find()
			a.eval(change + ", 0")
			a.fail("control_click", args{"selector": selector}, "element_not_found", `"User 2 Delete"`, `"User 3 Delete"`)
			a.click(find())
			s.expect("2", "2")
		})
	}
}

func TestAClickIntoAFrameHappensOnce(t *testing.T) {
	a, s := openPage(t, "")
	a.visit(s.page(`<span id=pay><iframe src="` + s.page(`<html onclick="report('paid')" style="height:100%">`) + `"></iframe></span>`))
	contains(t, a.click("#pay").Note, "into a frame")
	eventually(t, "the click has arrived", func() bool { return len(s.received()) > 0 })
	a.eval("report('end')")
	s.expect("paid", "end")
}
