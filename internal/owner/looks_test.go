package owner_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"cubby/chrome"
	"cubby/internal/apptest"
	"cubby/internal/auth"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/gate"
	"cubby/internal/owner"
	"cubby/internal/policy"
	"cubby/internal/presence"
)

func (p person) work() chrome.Instance {
	p.Helper()
	instance, found, err := chrome.NewStore(string(p.Home)).Find("Work")
	if !found {
		p.Fatalf("no record of Work: %v", err)
	}
	return instance
}

func TestAColourReachesTheIconAndTheNextStart(t *testing.T) {
	p := start(t, "Work")
	icon := func() []byte {
		paths, _ := filepath.Glob(filepath.Join(filepath.Dir(p.work().ProfileDir()), "icon.*"))
		data, err := os.ReadFile(paths[0])
		apptest.Must(t, err)
		return data
	}
	before := icon()
	p.refused("color", `{"name": "Work", "text": "red"}`, fault.InvalidArgument)
	outcome, _ := p.do("color", `{"name": "Work", "text": "#00AA11"}`).(owner.Outcome)
	if outcome.Color != "#00aa11" || len(outcome.Notes) != 1 || bytes.Equal(icon(), before) {
		t.Errorf("got %+v", outcome)
	}
	if p.do("launch", `{"name": "Work"}`); !p.work().Recolored {
		t.Error("raising the browser counted as a start")
	}
	if p.do("close", `{"name": "Work"}`, "launch", `{"name": "Work"}`); p.work().Recolored {
		t.Error("each later start would replace the theme")
	}
}

func TestOnlyAnAdmittedCallBegins(t *testing.T) {
	p := start(t, "Work")
	heard := make(chan events.Event, 10)
	defer p.Owner.Follow(func(event events.Event) {
		switch event.(type) {
		case events.CallBegan, events.CallEnded:
			heard <- event
		}
	})()
	call := gate.Call{Caller: presence.Caller{Principal: auth.Principal{Kind: auth.Agent}}, Tool: "control_click", Effect: policy.Acts, Browsers: []string{"Work"}}
	call.Trace = p.Gate.Trace.Begin(call.Tool)
	_, pass, err := p.Gate.Admit(t.Context(), call)
	apptest.Must(t, err)
	began, _ := (<-heard).(events.CallBegan)
	_ = pass.End(nil)
	if ended, _ := (<-heard).(events.CallEnded); began.Call == 0 || began.Call != ended.Call || began.Entry.Outcome != "" || began.Browsers[0] != p.work().ID() {
		t.Errorf("%+v, then %+v", began, ended)
	}
	if state := p.Owner.State(); !state.Apply(began) {
		t.Error("the state would be read again for each call")
	}
	p.do("pause", `{"name": "Work"}`)
	_, _, _ = p.Gate.Admit(t.Context(), call)
	if first, isEnd := (<-heard).(events.CallEnded); !isEnd || first.Call != 0 {
		t.Error("a refused call began")
	}
}
