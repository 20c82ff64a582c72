//go:build linux

package e2e

import (
	"context"
	"net/http"
	"sync"
	"testing"
)

// paymentPage runs the script that /change gives it, as a site that changes by itself does.
const paymentPage = `<title>Pay</title><h1>Transfer</h1><p id=fee>Fee: 1.00</p><p id=clock></p>
<form onsubmit="report('paid ' + sum.value); return false" style="display:grid; gap:12px; width:320px">
<label>Sum <input id=sum value=10></label><label>To <input id=to value="&lt;b>Ann&lt;/b>"></label><input id=token type=hidden value=hidden-token>
<label>Card number <input autocomplete=cc-number value=4111111111111111></label><label>PIN <input id=pin type=password value=hunter2></label>
<button id=pay>Pay now</button></form>
<script>setInterval(() => clock.textContent = new Date().toISOString().slice(11, 23), 50);
(async () => { for (;;) eval(await (await fetch('/change')).text()), report('changed'); })()</script>`

func TestThePersonApprovesInTheWindow(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	const name = "Shop 旗舰店 with a long name"
	s, changes := newSite(t), make(chan string)
	s.HandleFunc("/change", func(w http.ResponseWriter, r *http.Request) {
		select {
		case script := <-changes:
			_, _ = w.Write([]byte(script))
		case <-r.Context().Done():
		}
	})
	address := s.page(paymentPage)
	a, _ := c.start().agent("sse").open(name, "about:blank")
	a.visit(address)
	c.mustRun("mode", name, "ask")
	w := c.openWindow()
	pay := clickOn("#pay")
	// answer has the person click, once the call waits and the server has had nothing.
	answer := func(by agent, at attempt, button string, meanwhile func()) reply {
		t.Helper()
		pending := by.laterHeld(at.tool, at.given)
		w.sees("asks for your approval")
		meanwhile()
		s.expect()
		w.click(button)
		r := pending()
		w.seesNo("asks for your approval")
		return r
	}
	nothing := func() {}
	looks := func(card string) { w.inspectScreens(card, tightLook, "browsers") }

	equal(t, answer(a, pay, "Allow once", func() {
		contains(t, w.text(), name, "127.0.0.1", "Pay now", "<b>Ann</b>", "secret, not shown")
		lacks(t, c.windowAPI().do("view", nil), "hunter2", "41111111", "hidden-token")
		w.sees("waits for your approval to click")
		w.await(`document.querySelector(".approval img").naturalWidth > 100`)
		a.call("control_page", nil)
		looks("click")
	}).Error.Code, "")
	s.expect("paid 10")

	ctx, giveUp := context.WithCancel(t.Context())
	var repeats sync.WaitGroup
	for range 4 {
		repeats.Go(func() {
			if r, err := a.send(ctx, pay.tool, pay.given); err == nil && r.Error.Code == "" {
				giveUp()
			}
		})
	}
	w.click("Allow once")
	repeats.Wait()
	giveUp()
	s.expect("paid 10")
	w.seesNo("asks for your approval")

	refused := answer(a, pay, "Refuse", func() { w.fill("Comment (optional)", "Too much") })
	equal(t, refused.Error.Code, "declined")
	contains(t, refused.Error.Message, "Too much")

	for _, script := range []string{"sum.value = 99", "token.value = 'other'", "fee.textContent = 'Fee: 9.00'", "pay.replaceWith(pay.cloneNode(true))"} {
		contains(t, answer(a, pay, "Allow once", func() {
			changes <- script
			s.expect("changed")
		}).Error.Message, "have changed")
	}

	batch := attempt{"control_batch", args{"steps": []args{fillStep("#sum", "20"), fillStep("#pin", "s3cret"), pay.step()}}}
	equal(t, answer(c.agent("http").in(name), batch, "Allow once", func() {
		contains(t, w.text(), "20", "••••••")
		lacks(t, w.text(), "s3cret")
		equal(t, *a.call("control_page", nil).named(t, "Sum").Value, "99")
		looks("batch")
	}).Error.Code, "")
	s.expect("paid 20")

	script := attempt{"control_exec", args{"expression": "report('script')"}}
	equal(t, answer(c.agent("stdio").in(name), script, "Allow once", nothing).Error.Code, "")
	s.expect("script")

	run := attempt{"task_run", args{
		"steps":    []args{{"tool": "navigate", "arguments": args{"url": address}}, fillStep("#sum", "{{sum}}"), fillStep("#pin", "{{pin}}"), pay.step()},
		"browsers": []string{name}, "rows": []args{{"sum": "31", "pin": "s3cret"}, {"sum": "32", "pin": "s3cret"}},
	}}
	equal(t, answer(c.agent("sse"), run, "Refuse", nothing).Error.Code, "declined")
	contains(t, answer(c.agent("sse"), run, "Allow once", func() {
		contains(t, w.text(), name, "31", "32")
		lacks(t, w.text(), "s3cret")
		looks("run")
	}).raw, `"state":"done"`)
	s.expect("paid 31", "paid 32")

	equal(t, answer(a, batch, "Allow on this site for an hour", nothing).Error.Code, "")
	a.click("#pay")
	s.expect("paid 20", "paid 20")
	w.sees("without asking")
	looks("hour")
	w.click("End now")
	w.seesNo("without asking")

	pending := a.laterHeld(pay.tool, pay.given)
	w.sees("asks for your approval")
	a.fill("#sum", "40")
	contains(t, pending().Error.Message, "gone on to another action")
	w.seesNo("asks for your approval")

	pending = a.laterHeld(pay.tool, pay.given)
	w.sees("asks for your approval")
	c.mustRun("mode", name, "full")
	equal(t, pending().Error.Code, "forbidden")
	w.seesNo("asks for your approval")
	c.mustRun("mode", name, "ask")

	w.click("Activity")
	for _, words := range []string{"Allowed by you", "Refused by you", "Pay now"} {
		w.sees(words)
	}
	w.click("Browsers")

	pending = a.later(pay.tool, pay.given)
	w.sees("asks for your approval")
	c.kill()
	pending()
	a = c.start().agent("sse").in(name)
	eventually(t, "the browser is back", func() bool { return len(a.connected()) == 1 })
	lacks(t, c.windowAPI().do("view", nil), `"held"`)
	changes <- ""
	s.expect("changed")
}
