//go:build linux

package e2e

import (
	"encoding/json"
	"strings"
	"testing"
)

// lateOrders shows its orders only after its load.
const lateOrders = `<h1>Orders</h1><p>Long terms of sale<div id=list></div>
	<script>fetch(location).then(answer => answer.text()).then(() => list.innerHTML = "<p>Kettle <button>Ship</button><p>Lamp <button>Hold</button>")</script>`

func TestABatchsLastReadStandsForANewPage(t *testing.T) {
	a, s := openPage(t, "")
	orders := s.page(lateOrders)
	reading := func(mode string, read args) reply {
		read["format"] = "outline"
		return a.call("control_batch", args{mode: true, "steps": []args{observedStep("navigate", args{"url": orders}), observedStep("page", read)}})
	}
	for _, mode := range []string{"brief", "observe"} {
		r := reading(mode, args{"query": "kettle|lamp"})
		contains(t, r.Results[1].Text, "Kettle [button Ship @", "Lamp [button Hold @")
		lacks(t, r.raw, "Long terms")
		equal(t, strings.Count(r.raw, orders), 1)
	}
	t.Log("a search that finds nothing leaves the whole page")
	contains(t, changesIn(t, reading("observe", args{"query": "sofa"})), "Long terms", "[button Ship @")

	orders = s.page("<p>Long terms of sale")
	equal(t, strings.Count(reading("observe", args{}).raw, "Long terms"), 1)
}

func TestALaunchReadsThePageThatItOpens(t *testing.T) {
	a, s := openPage(t, "")
	a.own = nil
	var launched struct{ Page reply }
	decode(t, a.call("local_launch", args{"isolationName": sharedName, "url": s.page(lateOrders), "observe": true}).raw, &launched)
	contains(t, launched.Page.Text, "# Orders", "Kettle [button Ship @")
	a.call("control_tab", args{"isolationName": sharedName, "action": "close", "tabId": launched.Page.TabID})
}

func TestExtractTakesColumnsByTheirHeadings(t *testing.T) {
	a, _ := openPage(t, `<table><tr><th>Depot<th>Item<th>Price (net)<tr><td rowspan=2>East<td>Nails<td>21<tr><td>Screws<td>34<tr><td>West<td>Glue<td></table>`)
	columns := json.RawMessage(`{"Price": "column=price (NET)", "Depot": "column=Depot", "Tax": "column=Price"}`)
	got := a.extract(args{"columns": columns})
	equal(t, got.Rows, [][]string{{"21", "East", ""}, {"34", "East", ""}, {"", "West", ""}})
	contains(t, got.Note, `the selector of "Tax",`)
}
