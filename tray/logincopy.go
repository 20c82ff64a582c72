package tray

import (
	"strings"

	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
)

func (x actions) undoLoginCopy(name string) error {
	browser, err := x.owner.Browser(name)
	if err != nil {
		return err
	}
	latest := browser.LoginCopy
	question := lang.T("%s replaced the login of %s in %q with that of %q. Put the earlier cookies back?", latest.Agent, strings.Join(latest.Domains, ", "), name, latest.Source)
	// Where the copy has just gone, the operation says so.
	if latest.ID != "" && !shell.Confirm(question) {
		return nil
	}
	outcome, err := x.owner.UndoLoginCopy(x.owner.Life(), owner.Undo{Name: name, ID: latest.ID})
	tell(outcome.Notes)
	return err
}
