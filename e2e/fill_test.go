//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func filling(selector, value string) args { return args{"selector": selector, "value": value} }

func TestChangeFiresOnceAndTextGoesNowhereElse(t *testing.T) {
	a, s := openPage(t, `<input id=one onchange="report('change ' + value)"><input id=two>
		<input id=slippery type=password onfocus="onfocus = null; setTimeout(() => two.focus())">`)
	a.fill("#one", "x")
	a.fill("#two", "y")
	filled := a.fill("#slippery", "hunter2")
	lacks(t, filled.raw, "hunter2")
	a.holds("two.value === 'y' && slippery.value === 'hunter2'")
	a.eval("slippery.type = 'text'")
	lacks(t, a.call("control_page", args{"query": "hunter"}).raw+a.call("control_page", nil).raw+shared.log(), "hunter2")
	s.expect("change x")
}

func TestFillsThatWouldMislead(t *testing.T) {
	a, _ := openPage(t, `<input id=amount oninput="value = window.shown"><input id=spin aria-valuemax=100>
		<div style="position:relative"><input id=list role=combobox><span style="position:absolute; inset:0" onclick="window.opened = event.isTrusted">Red</span></div>`)
	for _, test := range []struct {
		wanted, shown string
		isSame        bool
	}{{"12.50", "1.250", false}, {"-5", "5", false}, {"12.5", "12,50 €", true}, {"1234.5", "$1,234.50", true}, {"-5", "-$5.00", true}} {
		a.eval(fmt.Sprintf("window.shown = %q", test.shown))
		equal(t, fmt.Sprint(test, a.try("control_fill", args{"selector": "#amount", "value": test.wanted}).Error.Code == ""), fmt.Sprint(test, test.isSame))
	}
	a.fail("control_fill", args{"selector": "#spin", "value": "500"}, "invalid_argument", "at most 100")
	contains(t, a.fill("#list", "Blue").Note, "no option is chosen", "control_choose")
	a.click("#list")
	a.holds("opened")
}

func TestAMaskThatChangesTheNumberIsAnError(t *testing.T) {
	a, _ := openCase(t, "cents-mask.html")
	a.fail("control_fill", filling("#amount", "100"), "element_not_actionable", `now holds "1.00"`, "was changed")
	a.fill("#amount", "100.00")
	equal(t, a.eval("amount.value"), "100.00")
}

func TestAFillGivesKeyEvents(t *testing.T) {
	for _, input := range []string{"real", "scripted"} {
		general, s := openCase(t, "keyup.html")
		a := general.with(args{"input": input})
		a.fill("#city", "Ber")
		s.expect("suggest Ber")
		contains(t, general.call("control_page", nil).Text, "Bergen", "Berlin")
		a.fill("#city", "柏林")
		s.expect("suggest 柏林")
		a.fill("#phone", "5550100")
		a.click("#save")
		s.expect("saved phone=5550100")
	}
}

func TestADateThatCommitsLateIsSaved(t *testing.T) {
	a, s := openCase(t, "blur-late.html")
	a.fill("#day", "2027-01-05")
	equal(t, a.eval("document.activeElement.id"), "day")
	a.click("#save")
	s.expect("saved day=2027-01-05")
}

func TestAValueThatIsDroppedOnBlurIsReported(t *testing.T) {
	a, _ := openCase(t, "revert-on-blur.html")
	a.fail("control_fill", filling("#d", "2026/5/6"), "element_not_actionable", `now holds "2026-03-15"`, "as it was")
	equal(t, a.fill("#d", "2026-05-06").Note, "")

	// Nothing tells that these fields check their text, so the revert comes with the next reply, and once.
	a, s := openPage(t, `<input id=user value=ann onblur="value = 'ann'"><input id=pin type=password onblur="value = 'hunter2'">
		<input id=chat><button onclick="report(chat.value); chat.value = ''">Send</button>`)
	a.fill("#user", "bob")
	contains(t, a.fill("#pin", "secret").Note, "earlier fill", `<input#user> now holds "ann"`)
	left := a.call("control_press", args{"key": "Tab"})
	contains(t, left.Note, "<input#pin>")
	lacks(t, left.raw, "hunter2", "secret", "#user")
	equal(t, a.fill("#chat", "hello").Note, "")
	equal(t, a.click("button").Note+a.call("control_page", nil).Note, "")
	s.expect("hello")
}

func TestACodeIsJudgedByAllItsBoxes(t *testing.T) {
	a, s := openCase(t, "otp.html")
	a.fail("control_fill", filling("#a0", "654321"), "element_not_actionable", "at most 1", `mode "keys"`)
	equal(t, a.with(args{"mode": "keys"}).fill("#a0", "654321").Value, nil) // a code is a secret
	equal(t, a.fill("#b0", "123456").Value, "123456")
	a.fill("#c0", "7")
	a.click("#go")
	s.expect("a=654321 b=123456 c=7")
	a.fill("#a", "111222")
	a.with(args{"input": "scripted"}).fill("#c", "333444")
	a.fail("control_fill", filling("#b0", "99"), "element_not_actionable", `"993456"`)
	a.fail("control_fill", filling("#b0", "98"), "element_not_actionable", `"983456"`, "was changed")
	a.click("#go")
	s.expect("a=111222 b=983456 c=333444")
}

func TestASwitchIsJudgedByItsARIAState(t *testing.T) {
	a, _ := openCase(t, "switch.html")
	for _, want := range []bool{true, true, false, false} {
		a.fill("input", fmt.Sprint(want))
		equal(t, a.eval("on"), any(want))
		equal(t, *a.call("control_page", nil).named(t, "启用").Checked, want)
	}
	// This ARIA state never changes.
	a, _ = openPage(t, `<label><input id=box type=checkbox aria-checked=false hidden>Agree</label>`)
	a.fill("#box", "true")
	a.fill("#box", "true")
	a.holds("box.checked")
}

func TestFillModes(t *testing.T) {
	for _, input := range []string{"real", "scripted"} {
		general, s := openPage(t, `<form onsubmit="report('submitted'); return false"><textarea id=note>ac</textarea><input id=mail type=email value=a@b>
			<input id=keys value=old onkeydown="report(event.key)"><input id=box type=checkbox></form>`)
		insert, keys := general.with(args{"input": input, "mode": "insert"}), general.with(args{"input": input, "mode": "keys"})
		insert.fill("#note", "de")
		general.eval("note.setSelectionRange(1, 1)")
		insert.fill("#note", "b")
		insert.fill("#mail", ".cn")
		equal(t, general.eval("note.value + mail.value"), "abcdea@b.cn")
		insert.fail("control_fill", filling("#box", "true"), "invalid_argument", "insert")
		keys.fill("#note", "一\n😀")
		keys.fill("#keys", "Hi 5")
		equal(t, general.eval("note.value + keys.value"), "一\n😀Hi 5")
		general.fill("#keys", "Hi 5")
		general.eval("report('end')")
		s.expect("H", "i", " ", "5", "end")
	}
}

func TestAValueThatThePageTookAndCleared(t *testing.T) {
	a, s := openPage(t, `<ul id=items></ul><script>const addItem = (text) => items.append(Object.assign(document.createElement('li'), {textContent: text}))</script>
		<input id=todo onchange="addItem(value); value = ''"><input id=sent onchange="report(value); value = ''"><input id=digits oninput="value = value.replace(/\D/g, '')">
		<select id=more onchange="addItem(selectedOptions[0].label); selectedIndex = 0"><option>Add…<option value=e>Eggs</select>`)
	equal(t, a.fill("#todo", "Milk").Unconfirmed, false)
	equal(t, a.fill("#more", "Eggs").Unconfirmed, false)
	equal(t, a.fill("#sent", "ping").Unconfirmed, true)
	a.fail("control_fill", filling("#digits", "abc"), "element_not_actionable", `now holds ""`)
	equal(t, a.eval("items.innerText"), "Milk\nEggs")
	s.expect("ping")
}

func TestASliderIsMovedByItsKeys(t *testing.T) {
	for _, input := range []string{"real", "scripted"} {
		general, _ := openPage(t, `<div id=knob role=slider tabindex=0 aria-valuemin=0 aria-valuemax=5000 aria-valuenow=10
			onkeydown="ariaValueNow = +ariaValueNow + ({ArrowUp: 5, ArrowDown: -5, PageUp: 500, PageDown: -500}[event.key] ?? 0)">Knob</div>`)
		a := general.with(args{"input": input})
		a.fill("#knob", "4015")
		equal(t, general.eval("knob.ariaValueNow"), "4015")
		a.fail("control_fill", filling("#knob", "4001"), "element_not_actionable", `now holds "4000"`, "steps")
		a.fail("control_fill", filling("#knob", "far"), "invalid_argument", "number")
	}
}

func TestAPickerThatIsStillFadingInIsNotLeft(t *testing.T) {
	a, s := openPage(t, `<input id=day value="2026-03-01" onblur="report('left')">
		<div id=popup style="position:absolute;top:50px;opacity:0"><ul>`+strings.Repeat("<li>day", 10)+`</ul><button>OK</button></div>
		<script>
		day.oninput = async () => {
			for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame)
			popup.style.opacity = 1
		}
		</script>`)
	equal(t, a.fill("#day", "2027-01-05").Unconfirmed, true)
	a.eval("report(day.value)")
	s.expect("2027-01-05")
}

func TestAFieldThatListensForKeysGetsRealOnes(t *testing.T) {
	a, s := openCase(t, "late-value.html")
	a.call("control_batch", args{"steps": []args{
		{"tool": "control_fill", "arguments": filling("label=Keypress", "250")},
		{"tool": "control_fill", "arguments": filling("label=Keyup", "250")},
		{"tool": "control_fill", "arguments": filling("label=Debounced", "250")},
		{"tool": "control_click", "arguments": args{"selector": "text=Save"}},
	}})
	s.expect(`{"debounced":"250","keypress":"250","keyup":"250","payee":1}`)
	a.eval("payee.oninput = () => { list.hidden = false }; 0") // in the page's inline handler, list is the input's own property
	contains(t, a.fill("label=Payee", "Bo").raw, `"chosen":false`, "no option is chosen")

	t.Log("in a shadow root, beside a hint that is no list")
	a.visit(s.page(`<p id=host></p><ul id=rules hidden style="position:absolute;margin:0"><li>Digits only<li>No spaces</ul><script>
		const field = host.attachShadow({mode: 'open'}).appendChild(document.createElement('input'))
		field.addEventListener('keypress', ({key}) => { window.typed = (window.typed ?? '') + key; rules.hidden = false })</script>`))
	equal(t, a.fill("#host", "250").Note, "")
	equal(t, a.eval("typed"), "250")
}

func TestAFillOfATerminalIsUnconfirmed(t *testing.T) {
	// As xterm.js does, it takes the keys that it knows for itself, and leaves inserted text in its field.
	a, s := openPage(t, `<div style="position:relative"><pre id=line>$ </pre><textarea style="position:absolute;top:0;opacity:0"
		oninput="line.append(event.data)" onkeydown="if (event.key === 'Enter') report(line.textContent); else if (event.key.length === 1) { line.append(event.key); return false }"></textarea></div>`)
	for _, fill := range [][2]string{{"replace", "ls"}, {"replace", "ls"}, {"keys", "pwd"}} {
		r := a.with(args{"mode": fill[0]}).fill("textarea", fill[1])
		equal(t, [2]any{r.Unconfirmed, r.Value}, [2]any{true, nil})
	}
	a.call("control_press", args{"key": "Enter"})
	s.expect("$ lslspwd")
}

func TestKeyListenersAroundAFieldGetRealKeys(t *testing.T) {
	const delegating = `<form><input id=amount></form><button onclick="report(typed + ' ' + released)">Save</button><script>
		let typed = '', released = ''
		document.addEventListener('keypress', ({key}) => { typed += key })
		addEventListener('keyup', (event) => { if (event.isTrusted) released = amount.value })</script>`
	a, s := openPage(t, delegating)
	save := func(frame string) {
		t.Helper()
		a.fill(frame+"#amount", "250")
		a.click(frame + "button")
		s.expect("250 250")
	}
	save("")

	t.Log("in a frame of another site")
	a.visit(s.page(`<iframe src="` + crossSite(s.page(delegating)) + `"></iframe>`))
	save("iframe >>> ")

	t.Log("in a tab that was open before Cubby came")
	d := devToolsOf(t, sharedBrowser)
	var earlier target
	d.request("/json/new?"+s.page(delegating+`<title>Earlier</title>`), &earlier)
	d.awaitValue(earlier, "document.title", "Earlier")
	tabs := a.call("control_tabs", nil).Tabs
	a = a.with(args{"tabId": tabs[len(tabs)-1].ID})
	equal(t, a.eval("document.title"), "Earlier")
	save("")
}

func TestReactsOwnListenersDoNotSlowAFill(t *testing.T) {
	a, _ := openKit(t, "mui")
	a.eval("edits = 0; addEventListener('input', () => edits++); show('text')")
	a.fill("#field input", "at once")
	equal(t, a.eval("edits + ' ' + model()"), "1 at once")
}

func TestAListThatOpensLateIsNoticed(t *testing.T) {
	a, _ := openPage(t, `<script>const show = (field) => {
			found.style.top = field.getBoundingClientRect().bottom + 'px'
			found.innerHTML = '<li>' + field.value + 'b'
		}</script>
		<p><input id=paused oninput="setTimeout(show, 400, this)">
		<p><input id=asked oninput="fetch('/').then(() => fetch('/')).then(() => setTimeout(show, 200, this))">
		<p><input id=plain oninput="setTimeout(() => fetch('/'), 200)" onfocus="found.innerHTML = ''">
		<ul id=found style="position:absolute;margin:0 0 0 100px"></ul>`)
	contains(t, a.fill("#paused", "Bo").raw, `"chosen":false`)
	a.eval("found.innerHTML = ''")
	contains(t, a.fill("#asked", "Bo").raw, `"chosen":false`)
	equal(t, a.fill("#plain", "Bo").Note, "")
}

func TestAValueThatMeansTwoOptionsIsRefused(t *testing.T) {
	a, _ := openPage(t, `<select id=month><option value=0>1<option value=1>2<option value=2>3</select>`)
	a.fail("control_fill", filling("#month", "2"), "ambiguous", "control_choose")
	equal(t, a.eval("month.value"), "0")
	a.fill("#month", "3")
	equal(t, a.eval("month.value"), "2")
}
