//go:build linux

package e2e

import "testing"

func TestABatchDoesNotSubmitHalfAValue(t *testing.T) {
	a, s := openPage(t, `<div><input maxlength=1><input maxlength=1><input maxlength=1 onfocus="blur()"><input maxlength=1></div><button onclick="report('sent')">Send</button>`)
	fill := attempt{"fill", args{"selector": "input", "value": "1234", "mode": "keys"}}.step()
	r := a.fail("control_batch", args{"steps": []args{fill, clickOn("button").step()}}, "element_not_actionable", "Only a part")
	equal(t, r.FailedStep, 1)
	a.eval("report('end')")
	s.expect("end")
}
