package tray

import (
	"cubby/internal/lang"
	"cubby/internal/owner"
)

// modeRow sets a browser's own mode. Those of its sites are set in the window.
func modeRow(browser owner.Browser) item {
	row := item{title: lang.T("What agents may do")}
	for _, mode := range owner.AllModes() {
		row.children = append(row.children, item{
			title: owner.ModeTitle(mode), checkable: true, isTicked: mode == browser.Mode,
			click: click{verb: setMode, name: browser.Name, mode: string(mode)},
		})
	}
	return row
}

func (x actions) setMode(c click) error {
	outcome, err := x.owner.SetMode(x.owner.Life(), owner.ModeChoice{Name: c.name, Mode: c.mode})
	tell(outcome.Notes)
	return err
}
