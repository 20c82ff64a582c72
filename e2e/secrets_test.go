//go:build linux

package e2e

import (
	"path/filepath"
	"testing"
)

// readsOf gives the page in every format, and the fields that the selectors name by themselves.
func readsOf(a agent, selectors ...string) (all string) {
	a.t.Helper()
	for _, format := range []string{"json", "outline", "markdown"} {
		all += a.call("control_page", args{"format": format}).content()
		for _, selector := range selectors {
			all += a.call("control_page", args{"format": format, "selector": selector}).content()
		}
	}
	return all
}

// content leaves out the tab's id and address, whose digits could match a code by chance.
func (r reply) content() string {
	text := r.Text + r.Note
	for _, e := range r.Elements {
		text += " " + e.Selector + " " + e.Name
		if e.Value != nil {
			text += "=" + *e.Value
		}
	}
	return text
}

func TestCardNumbersAndCodesAreLeftOut(t *testing.T) {
	a, _ := openCase(t, "card.html")
	reads := readsOf(a, "label=Card", "label=CVC", "label=Code")
	contains(t, reads, "CVC", "{filled}")
	lacks(t, reads, "4111", "737", "481516")
	for _, format := range []string{"json", "outline"} {
		contains(t, a.call("control_page", args{"format": format, "query": "4111"}).Note, "Nothing matches")
	}

	t.Log("a fill's reply, its changes, its error and the activity")
	lacks(t, a.with(args{"observe": true}).fill("label=Card", "5555 4444 3333 1111").raw, "5555 4444")
	a.holds(`document.querySelector("input").value === "5555 4444 3333 1111"`)
	lacks(t, a.call("control_exec", args{"expression": `void (document.querySelectorAll("input")[2].value = "QX7Z42")`, "observe": true}).raw, "QX7Z42")
	a.eval(`document.querySelector("input").oninput = (event) => { event.target.value = "4000 0566 5566 5556" }; 0`)
	lacks(t, a.fail("control_fill", filling("label=Card", "4242"), "element_not_actionable", "something else").raw, "0566 5566")
	lacks(t, readFile(t, filepath.Join(shared.home, "logs", "activity.jsonl")), "5555 4444", "0566 5566", "QX7Z42")
}

func TestSecretsThatAPageDoesNotDeclare(t *testing.T) {
	a, _ := openPage(t, `<style>.box input { width: 40px }</style>
		<p><input name=cardNumber value="6011 0009"> <label for=z>安全码</label><input id=z value=9173> <input placeholder="Enter the 6-digit code" value=650321>
		<p><span>短信验证码</span><input value=204816>
		<p><input autocomplete="shop-card cc-number" value=37828224>
		<p class=box>`+repeat(6, func(int) string { return "<input maxlength=1 value=W>" })+`
		<p class=box><input autocomplete=cc-number maxlength=4 value=3566><input maxlength=4 value=0020><input maxlength=4 value=2036><input maxlength=4 value=0505>
		<p class=box><input aria-label=Month maxlength=2 value=11><input aria-label=Year maxlength=4 value=2031><input aria-label=CVV maxlength=4 value=8642>
		<p><label>Postal code <input value=94107></label> <label>Card title <input value="Sprint 12"></label> <label>Order <input value=4012888888881881></label>
		<table><tr><th>Name<th>Card<tr><td>Ann<td><input value=5105105105105100><tr><td>Bo<td><input autocomplete=cc-csc value=7391></table>`)
	reads := readsOf(a)
	lacks(t, reads, "6011", "9173", "650321", "204816", "37828224", "=W", `"W"`, "3566", "0020", "0505", "8642", "51051", "7391")
	contains(t, reads, "=11", "=2031", "=94107", "=Sprint 12", "=4012888888881881")
	equal(t, a.extract(args{"selector": "table"}).Rows, [][]string{{"Ann", ""}, {"Bo", ""}})
}
