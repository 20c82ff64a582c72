// Package selftest tries the whole chain on this computer, with a Cubby and a browser of its own in a temporary folder.
// Its findings hold no path, address or secret, so they can be pasted in public.
package selftest

import (
	"bytes"
	"context"
	"encoding/json"
	"image/png"
	"os"
	"runtime"
	"time"

	"cubby/internal/apiclient"
	"cubby/internal/doctor"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
	"cubby/internal/version"
	"cubby/mcp"
)

const (
	browserName = "Self-test 自检"
	typed       = "Cubby 你好"
	patience    = 30 * time.Second
)

type args = map[string]any

// run is one self-test. It ends with its context.
type run struct {
	ctx      context.Context
	site     *site
	sandbox  *sandbox
	shortcut string
	tabID    int
}

// Run tries a browser of the chosen kind, or with "" the one that a new instance would get.
func Run(ctx context.Context, choice string) (findings []doctor.Finding) {
	add := func(check string, level doctor.Level, detail string) {
		findings = append(findings, doctor.Finding{Check: check, Level: level, Detail: detail})
	}
	add("Cubby", doctor.OK, version.Number+" "+runtime.GOOS+"/"+runtime.GOARCH)
	browser := doctor.CheckBrowser(choice)
	if findings = append(findings, browser...); browser[0].Level == doctor.Failed {
		return findings
	}
	r := &run{ctx: ctx}
	for _, step := range []struct {
		check   string
		try     func() error
		isVital bool
	}{
		{lang.T("Starting Cubby"), func() error { return r.start(choice) }, true},
		{lang.T("Setting up the extension"), r.setUp, true},
		{lang.T("Filling a field"), r.fill, false},
		{lang.T("Clicking"), r.click, false},
		{lang.T("Real input"), r.realInput, false},
		{lang.T("A covered window"), r.covered, false},
		{lang.T("A picture of a minimised window"), r.picture, false},
		{lang.T("Opening by the shortcut"), r.reopen, true},
		{lang.T("A login across a restart"), r.checkLogin, false},
	} {
		start := time.Now()
		err := step.try()
		if err == nil {
			add(step.check, doctor.OK, lang.T("It worked, in %.1f s.", time.Since(start).Seconds()))
			continue
		}
		if add(step.check, doctor.Failed, withoutPrivate(err)); step.isVital || ctx.Err() != nil {
			break
		}
	}
	if r.site != nil {
		r.site.close()
	}
	if r.sandbox != nil && r.sandbox.remove() != nil {
		add(lang.T("Cleaning up"), doctor.Warning, lang.T("A folder named cubby-selftest is left among your temporary files. You can delete it."))
	}
	return findings
}

// withoutPrivate gives the code of Cubby's failures, whose messages can hold a path with the person's name.
func withoutPrivate(err error) string {
	if code := fault.From(err).Code; code != "" {
		return lang.T("It failed with the code %s.", code)
	}
	return lang.Error(err)
}

func (r *run) start(choice string) (err error) {
	if r.site, err = newSite(); err == nil {
		r.sandbox, err = newSandbox()
	}
	if err == nil {
		err = r.sandbox.start(r.ctx, choice)
	}
	return err
}

// call uses a tool as an agent does. into, if set, gets the reply.
func (r *run) call(tool string, given args, into any) (mcp.Reply, error) {
	given["isolationName"] = browserName
	encoded, _ := json.Marshal(given)
	reply, err := mcp.Call(r.ctx, r.sandbox.cubby, tool, encoded)
	var failure struct{ Error struct{ Code fault.Code } }
	switch {
	case err != nil:
	case reply.Failed:
		_ = json.Unmarshal([]byte(reply.JSON), &failure)
		err = fault.Relayed(failure.Error.Code, "")
	case into != nil:
		err = json.Unmarshal([]byte(reply.JSON), into)
	}
	return reply, err
}

func (r *run) eventually(holds func() bool, otherwise error) error {
	for end := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(end) || r.ctx.Err() != nil {
			return otherwise
		}
	}
	return nil
}

func (r *run) setUp() error {
	var created struct {
		Shortcut  string
		Extension struct{ Connected bool }
	}
	if _, err := r.call("local_create", args{"defaultUrl": r.site.url}, &created); err != nil {
		return err
	}
	if r.shortcut = created.Shortcut; !created.Extension.Connected {
		return fault.Note("The browser opened, but the extension did not connect.")
	}
	var opened struct{ Tab struct{ ID int } }
	_, err := r.call("control_navigate", args{"url": r.site.url}, &opened)
	r.tabID = opened.Tab.ID
	return err
}

func (r *run) act(tool string, given args, proof string) error {
	if _, err := r.call(tool, given, nil); err != nil {
		return err
	}
	return r.eventually(func() bool { return r.site.hasReceived(proof) }, fault.Note("Cubby reported success, but the page did not get the input."))
}

func (r *run) fill() error {
	return r.act("control_fill", args{"selector": "label=Name", "value": typed}, "typed "+typed)
}

func (r *run) click() error {
	return r.act("control_click", args{"selector": "text=Sign in"}, "signed in")
}

func (r *run) picture() error {
	if _, err := r.call("control_navigate", args{"url": r.site.url, "tabId": r.tabID}, nil); err != nil {
		return err
	}
	if _, err := apiclient.Do(r.ctx, r.sandbox.cubby, owner.Minimize, owner.Named{Name: browserName}); err != nil {
		return err
	}
	return r.expectPicture(func(red, green, _ uint32) bool { return green >= 2*red && green >= 0x4000 })
}

// expectPicture captures the page where its window is, and looks at the colour in the middle.
func (r *run) expectPicture(isRight func(red, green, blue uint32) bool) error {
	reply, err := r.call("control_screenshot", args{"focus": false, "tabId": r.tabID}, nil)
	if err != nil {
		return err
	}
	picture, err := png.Decode(bytes.NewReader(reply.Picture))
	if err != nil {
		return err
	}
	if red, green, blue, _ := picture.At(picture.Bounds().Dx()/2, picture.Bounds().Dy()/2).RGBA(); !isRight(red, green, blue) {
		return fault.Note("The picture does not show the page.")
	}
	return nil
}

func (r *run) reopen() error {
	if _, err := r.call("local_close", args{}, nil); err != nil {
		return err
	}
	if _, err := os.Stat(r.shortcut); err != nil {
		return fault.Note("The shortcut could not be written.")
	}
	if err := shell.RunShortcut(r.shortcut); err != nil {
		return err
	}
	return r.eventually(func() bool {
		_, err := r.call("control_tabs", args{}, nil)
		return err == nil
	}, fault.Note("The browser did not open and connect."))
}

func (r *run) checkLogin() error {
	if _, err := r.call("control_navigate", args{"url": r.site.url + "/account"}, nil); err != nil {
		return err
	}
	if !r.site.hasReceived("still signed in") {
		return fault.Note("The login was lost when the browser closed.")
	}
	return nil
}
