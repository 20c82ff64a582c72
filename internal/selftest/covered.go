package selftest

import (
	"time"

	"cubby/internal/fault"
)

const (
	// The page draws some frames, turns blue, and says so.
	drawFrames = `void (async () => {
		for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
		document.body.style.background = "#1d4ed8";
		fetch("/report?drawn");
	})()`
	// occlusionDelay is longer than Chrome takes to notice that a window is covered, which nothing reports.
	occlusionDelay = 500 * time.Millisecond
)

// realInput fails where a company's policy refuses the extension the debugger, also one that the doctor cannot see.
func (r *run) realInput() error {
	err := r.act("control_click", args{"selector": "text=Real", "input": "real"}, "real=true")
	if fault.Is(err, "element_not_actionable") {
		return fault.Note("The browser refuses Cubby real input. A company's policy may forbid it: look for DisableScreenshots and runtime_blocked_hosts on the page chrome://policy.")
	}
	return err
}

// covered checks that a page goes on drawing, and can be captured, behind another window.
func (r *run) covered() error {
	if err := r.act("control_click", args{"selector": "text=Cover", "tabId": r.tabID}, "covered"); err != nil {
		return err
	}
	defer func() { _, _ = r.call("control_exec", args{"expression": "cover.close()", "tabId": r.tabID}, nil) }()
	time.Sleep(occlusionDelay)
	if _, err := r.call("control_exec", args{"expression": drawFrames, "tabId": r.tabID}, nil); err != nil {
		return err
	}
	if err := r.eventually(func() bool { return r.site.hasReceived("drawn") }, fault.Note("The page stops drawing while another window covers it.")); err != nil {
		return err
	}
	return r.expectPicture(func(red, green, blue uint32) bool { return blue > 2*max(red, green) })
}
