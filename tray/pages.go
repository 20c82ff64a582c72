package tray

import (
	"path/filepath"
	"slices"

	"cubby/assets"
	"cubby/internal/activity"
	"cubby/internal/doctor"
	"cubby/internal/lang"
	"cubby/internal/platform/disk"
	"cubby/internal/platform/shell"
)

// showPage opens a file, so that no address with the token ends up in a browser's history.
func (x actions) showPage(file string, page assets.Page) error {
	page.Language = lang.Current()
	path := filepath.Join(x.owner.Home().Logs(), file)
	if err := disk.Ensure(path, page.HTML(), disk.Private); err != nil {
		return disk.Explain(err)
	}
	return shell.Open(path)
}

func (x actions) showActivity() error {
	entries := activity.Read(x.owner.Home())
	slices.Reverse(entries)
	return x.showPage("activity.html", assets.Page{
		Title: lang.T("Activity"), Table: activity.Table(entries),
		Intro: lang.T("The latest calls and steps of your agents, up to %d, newest first. Open it from the menu again for newer ones. Of a page, only its site and the name of the control are recorded, and nothing that was typed.", activity.Kept),
	})
}

func (x actions) runDoctor() error {
	findings, err := doctor.Examine(x.owner.Life(), x.owner.Home())
	if err != nil {
		return err
	}
	return x.showPage("doctor.html", assets.Page{
		Title: lang.T("Check for problems"), Table: doctor.Table(findings),
		Intro: lang.T("This report has no token, path, address or browser name, so it is safe to share."),
	})
}
