//go:build linux

package e2e

import (
	"fmt"
	"path/filepath"
	"testing"
)

func TestNoClickGoesThroughACoverOrAModal(t *testing.T) {
	a, s := openCase(t, "guards.html")
	a.click("text=Pay")
	s.expect("paid")
	a.fail("control_click", args{"selector": "text=Pay"}, "element_not_actionable", "covered by <div#busy>", "Processing")
	t.Log("the button has kept the focus")
	a.fail("control_press", args{"key": "Enter"}, "element_not_actionable", "div#busy")

	a.visit(s.URL + "/cases/guards.html")
	a.click("text=Review")
	a.fail("control_click", args{"selector": "text=Delete all"}, "element_not_actionable", "modal <dialog#sure>")
	a.call("control_press", args{"key": "Escape"})
	a.click("text=Delete all")
	s.expect("deleted")
}

const coveredForm = `<body oninput="report('input ' + event.target.id)" onkeydown="report('key')">
	<input id=text><select id=list><option>A<option>B</select><input id=file type=file hidden><button id=go onclick="report('go')">Go</button>
	<table id=rows><tr><th>Order<tr><td>1<tr><td>2</table><button id=next onclick="report('next')">Next</button>`

const veil = `<div id=veil style="position:fixed; inset:0; background:#8888"></div>`

func TestNoToolActsThroughACover(t *testing.T) {
	a, s := openPage(t, coveredForm+veil)
	file := writeFile(t, filepath.Join(shared.root, "covered", "a.txt"), "a")
	shared.writeSettings(fmt.Sprintf(`{"allowedFolders": [%q]}`, filepath.Dir(file)))
	defer shared.writeSettings("")
	for tool, given := range map[string]args{
		"control_fill":    {"selector": "#text", "value": "x"},
		"control_press":   {"selector": "#go", "key": "Enter"},
		"control_choose":  {"selector": "#list", "options": []string{"B"}},
		"control_upload":  {"selector": "#file", "paths": []string{file}},
		"control_extract": {"selector": "#rows", "next": "#next"},
	} {
		contains(t, a.try(tool, given).raw, "covered by", "veil")
	}

	t.Log("a cover over a frame, and an inert part")
	a.visit(s.page(`<iframe src="` + crossSite(s.page(coveredForm)) + `"></iframe>` + veil))
	a.fail("control_fill", filling("iframe >>> #text", "x"), "element_not_actionable", "frame is covered by <div#veil>")
	a.visit(s.page(`<main inert>` + coveredForm))
	a.fail("control_fill", filling("#text", "x"), "element_not_actionable", "inert")
	a.eval("report('end')")
	s.expect("end")
}

func TestScriptThatStandsInKeepsToWhatIsUncovered(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t, withOtherExtension(t)), newSite(t)
	a, _ := c.agent("sse").open("Managed", "about:blank")
	a.call("control_navigate", args{"url": s.page(coveredForm+veil) + "?ext"})
	a.call("control_wait", args{"until": "selector", "value": "html[data-other]"})
	a.fail("control_click", args{"selector": "#go"}, "element_not_actionable", "div#veil")
	a.fail("control_fill", filling("#text", "x"), "element_not_actionable", "div#veil")
	a.fail("control_press", args{"selector": "#go", "key": "Enter"}, "element_not_actionable", "div#veil")
	a.eval("veil.remove()")
	equal(t, a.click("#go").Input, "scripted")
	s.expect("go")

	t.Log("a pause stops a script here too")
	a.eval("window.ticks = 0, setInterval(() => ticks++, 5)")
	c.mustRun("pause")
	c.mustRun("resume")
	a.holds("new Promise(done => { const before = window.ticks; setTimeout(() => done(window.ticks === before), 100) })")
}

func TestAControlBehindItsOwnFaceIsUsed(t *testing.T) {
	a, s := openPage(t, `<style>div { position: relative; width: 200px } .face { position: absolute; left: 0; top: 0; height: 100%; width: 30px }</style>
		<body onchange="report(event.target.id)">
		<div><input id=tick type=checkbox style="opacity:0"><span class=face style="background:red"></span></div>
		<div><input id=name><span class=face style="width:100%">Your name</span></div>
		<div><select id=list hidden><option>A<option>B</select><span>A</span></div>
		<div onclick="report('caption ' + event.isTrusted)"><span style="pointer-events:none">Caption</span></div>
		<button id=gone hidden onclick="report('gone')">Gone</button>`)
	a.click("#tick")
	equal(t, a.fill("#name", "Ann").Input, "real")
	a.call("control_choose", args{"selector": "#list", "options": []string{"B"}})
	a.fail("control_click", args{"selector": "#gone"}, "element_not_actionable", "not visible")
	a.click("text=Caption")
	s.expect("tick", "name", "list", "caption true")
}

func TestAControlIsScrolledClearAndClickedForReal(t *testing.T) {
	a, s := openCase(t, "sticky.html")
	a.click("text=Archive")
	s.expect("archive trusted=true")
	a.click("text=Release")
	s.expect("release trusted=true")

	a.visit(s.URL + "/cases/frame-below.html")
	equal(t, a.click("text=Pay").Input, "real")
	s.expect("paid")

	t.Log("a frame between a sticky bar and a fixed one")
	const tall = `<div style="height:2000px"></div>`
	a.visit(s.page(`<header style="position:sticky; top:0; height:58vh; z-index:1"></header><footer style="position:fixed; inset:auto 0 0; height:25vh"></footer>` +
		tall + `<iframe src="` + crossSite(s.page(`<button onclick="report(event.isTrusted)">Go</button>`)) + `"></iframe>` + tall))
	a.click("text=Go")
	s.expect("true")
}

func TestAReplySaysWhenItsSelectorWasLoose(t *testing.T) {
	a, s := openPage(t, `<body onclick="report(event.target.textContent)"><p><button>Save draft</button><p><button>Send</button><input id=a><input id=b>`)
	for selector, want := range map[string]string{"button": `"matches":2`, "p >> button": `"matches":2`, "text=draft": `"matches":1`} {
		contains(t, a.click(selector).raw, want, "Save draft")
		s.expect("Save draft")
	}
	lacks(t, a.click("text=send").raw, "matches")
	s.expect("Send")
	brief := a.call("control_batch", args{"brief": true, "steps": []args{
		batchStep("control_fill", filling("input", "x")), batchStep("control_press", args{"selector": "input", "key": "y"}), batchStep("control_fill", filling("#b", "z")),
	}})
	equal(t, []string{brief.Results[0].Target, brief.Results[1].Target, brief.Results[2].Target}, []string{"<input#a>", "<input#a>", ""})
	contains(t, brief.raw, `"matches":2`)
}
