//go:build linux

package e2e

import (
	"crypto/rand"
	"fmt"
	"testing"
)

func fillStep(selector, value string) args {
	return attempt{"fill", args{"selector": selector, "value": value}}.step()
}

func TestABatchActsOnlyOnWhatItsCardHasNamed(t *testing.T) {
	const page = `<form onsubmit="report('paid ' + to.value); return false"><input id=sum oninput="%s"><input id=to aria-label=To value=Ann>
<ul><li><span id=item>Tea</span> <button id=pay>Pay</button></ul></form>
<form onsubmit="report(this.innerText.trim()); return false"><input id=memo aria-label=Memo value=Monthly><button id=last>Archive</button></form>`
	a, s := openPage(t, "")
	person := a.cubby.windowAPI()
	a.inMode("ask")
	batch := args{"steps": []args{fillStep("#sum", "5"), clickOn("#pay").step(), clickOn("#last").step()}}
	start := func(onInput string) (pending func() reply) {
		a.call("control_navigate", args{"url": s.page(fmt.Sprintf(page, onInput))})
		a.call("control_wait", args{"until": "load"})
		pending = a.laterHeld("control_batch", batch)
		person.awaitRequest()
		return pending
	}

	pending := start("")
	contains(t, person.do("view", nil), `"targets":{"2":"Archive"}`, `"value":"Monthly"`)
	person.approve()
	equal(t, pending().Error.Message, "")
	s.expect("paid Ann", "Archive")

	t.Log("a later step's form changes while the card waits")
	pending = start("")
	other := a.cubby.agent("http").in(sharedName).with(args{"tabId": a.call("control_page", nil).TabID})
	other.fill("#memo", "Yearly")
	person.approve()
	contains(t, pending().Error.Message, "have changed")
	s.expect()

	for _, c := range []struct {
		onInput, secondCard string
		before              []string
	}{
		{"to.value = 'Mallory'", `"value":"Mallory"`, nil},
		{"item.textContent = 'Gold'", `"stepsDone":1`, nil},
		{"last.textContent = 'Delete all'", `"target":"Delete all"`, []string{"paid Ann"}},
	} {
		t.Log("the batch's own typing leads to", c.onInput)
		batch["steps"].([]args)[0] = fillStep("#sum", rand.Text()) // the shared browser remembers a batch that has stopped midway
		pending = start(c.onInput)
		person.approve()
		second := person.awaitRequest()
		contains(t, person.do("view", nil), c.secondCard)
		person.do("answer", args{"id": second})
		equal(t, pending().Error.Code, "declined")
		equal(t, pending().FailedStep, 2+len(c.before))
		a.fail("control_batch", batch, "cancelled", "send only the steps that are left")
		s.expect(c.before...)
	}
}
