package policy

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"cubby/internal/auth"
	"cubby/internal/fault"
)

func TestWhatEachModeAllows(t *testing.T) {
	words := map[Verdict]string{Allowed: "yes", Held: "held", Refused: "no"}
	for mode, want := range map[Mode]string{
		Full: "yes yes yes yes yes no", Ask: "yes yes yes yes held no", Browse: "yes yes no no no no",
		ReadOnly: "yes no no no no no", "unknown": "no no no no no no",
	} {
		var got []string
		for _, action := range []Action{Read, Navigate, Type, ReadResponse, Submit, "unknown"} {
			got = append(got, words[mode.Judge(action)])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", mode, got, want)
		}
	}
}

func TestModesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]Mode{"ASK": Ask, " full ": Full, "readonly": ReadOnly, "Read only": ReadOnly, "ｂｒｏｗｓｅ": Browse, "": "", "on": "", "read": ""} {
		if got, err := ParseMode(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
}

func TestTheMostSpecificSiteDecides(t *testing.T) {
	modes := Modes{Browse, map[string]Mode{"bank.test": Ask, "help.bank.test": Full, "127.0.0.1": ReadOnly}}
	for address, want := range map[string]Mode{
		"https://bank.test": Ask, "HTTP://Pay.BANK.test.:8080/x": Ask, "https://a.help.bank.test": Full, "https://badbank.test": Browse,
		"https://bank.test.evil.test": Browse, "https://help.bank.test@bank.test": Ask, "http://127.0.0.1:1": ReadOnly,
		"about:blank": Browse, "file:///a": Browse, "http://0x7f.1": ReadOnly, "blob:https://bank.test/1": ReadOnly,
	} {
		if got := modes.OnURL(address); got != want {
			t.Errorf("%s: got %s, want %s", address, got, want)
		}
	}
}

func onBank(browser, bank Mode) Modes { return Modes{browser, map[string]Mode{"bank.test": bank}} }

func rulesWith(modes Modes, sites ...string) Rules {
	return Rules{Modes: map[string]Modes{"a": modes}, Sites: map[string]Sites{"a": sites}}
}

func requestTo(effect Effect, action Action, urls ...string) Request {
	request := Request{Principal: auth.Principal{Kind: auth.Agent, ID: "codex"}, Effect: effect, Browsers: []Browser{{"a", "Work"}}, URLs: urls}
	if action != "" {
		request.Actions = []Action{action}
	}
	return request
}

func expectRefusal(t *testing.T, name string, err error, want string) {
	t.Helper()
	if want == "" && err != nil || want != "" && (!fault.Is(err, fault.Forbidden) || !strings.Contains(err.Error(), want)) {
		t.Errorf("%s: got %v, want %q", name, err, want)
	}
}

func TestDecidingByMode(t *testing.T) {
	toBank, toShop := requestTo(Acts, Navigate, "https://bank.test"), requestTo(Acts, Navigate, "https://shop.test")
	for name, c := range map[string]struct {
		rules   Rules
		request Request
		want    string
	}{
		"read-only reads":               {rulesWith(Modes{Browser: ReadOnly}), requestTo(Reads, ""), ""},
		"read-only stays":               {rulesWith(Modes{Browser: ReadOnly}), toShop, `"Work" read-only`},
		"browse navigates":              {rulesWith(Modes{Browser: Browse}), toShop, ""},
		"browse types nothing":          {rulesWith(Modes{Browser: Browse}), requestTo(Acts, Type), "mode browse"},
		"browse reads no response":      {rulesWith(Modes{Browser: Browse}), requestTo(Reads, ReadResponse), "can still read"},
		"an undeclared action submits":  {rulesWith(Modes{Browser: Browse}), requestTo(Acts, ""), "mode browse"},
		"a held call passes":            {rulesWith(Modes{Browser: Ask}), requestTo(Acts, Submit), ""},
		"a site's mode limits no other": {rulesWith(onBank(Full, ReadOnly)), toShop, ""},
		"a read-only site":              {rulesWith(onBank(Full, ReadOnly)), toBank, "bank.test read-only"},
		"a looser site":                 {rulesWith(onBank(ReadOnly, Full)), toBank, ""},
		"beside a looser site":          {rulesWith(onBank(ReadOnly, Full)), toShop, "read-only"},
		"a mode adds no site to a list": {rulesWith(onBank(Full, Ask), "shop.test"), toBank, "only these sites"},
		"a mode within a list":          {rulesWith(onBank(Full, ReadOnly), "shop.test", "bank.test"), toBank, "bank.test read-only"},
	} {
		expectRefusal(t, name, Decide(c.rules, c.request), c.want)
	}
}

func TestAStricterModeEndsOnlyTheCallsThatItWouldNotAllow(t *testing.T) {
	script, click, own := requestTo(Acts, Submit), requestTo(Acts, Navigate), requestTo(Acts, Submit)
	click.PossibleActions, own.Principal = []Action{Submit}, auth.Principal{Kind: auth.Person}
	asks := Modes{Browser: Ask}
	for name, c := range map[string]struct {
		from, to Modes
		request  Request
		want     string
	}{
		"a script":                {Modes{}, asks, script, "mode ask"},
		"what may be a button":    {Modes{}, Modes{Browser: Browse}, click, "mode browse"},
		"typing":                  {Modes{}, asks, requestTo(Acts, Type), ""},
		"a wait":                  {Modes{}, Modes{Browser: ReadOnly}, requestTo(Reads, ""), ""},
		"a new site":              {Modes{}, onBank(Full, Ask), script, "bank.test in the mode ask"},
		"a looser site is lifted": {onBank(Ask, Full), asks, script, "bank.test in the mode ask"},
		"a looser mode":           {onBank(Ask, Browse), onBank(Full, Ask), script, ""},
		"no change":               {asks, asks, script, ""},
		"the person's run":        {Modes{}, asks, own, ""},
		"their run, refused":      {Modes{}, onBank(Full, Browse), own, "mode browse"},
	} {
		expectRefusal(t, name, Reconsider(rulesWith(c.from), rulesWith(c.to), c.request), c.want)
	}
}

func TestTheFileHasFormat3OnlyWhileItNeedsIt(t *testing.T) {
	s, dir := load(t, `{"format": 2, "readOnly": {"a": true, "b": false}}`)
	bank := Sites{"bank.test"}
	for i, step := range []struct {
		change Change
		format int
		want   map[string]Modes
	}{
		{SetMode("b", Ask), 3, map[string]Modes{"a": {Browser: ReadOnly}, "b": {Browser: Ask}}},
		{SetMode("b", Full), 2, map[string]Modes{"a": {Browser: ReadOnly}}},
		{SetSiteMode("a", bank, Full), 3, map[string]Modes{"a": onBank(ReadOnly, Full)}},
		{SetMode("a", Full), 3, map[string]Modes{"a": onBank(Full, Full)}},
		{SetSiteMode("a", bank, ""), 2, map[string]Modes{}},
	} {
		before := s.Current()
		printed := fmt.Sprint(before)
		if err := s.Apply(step.change); err != nil || fmt.Sprint(before) != printed {
			t.Fatal(i, err, before)
		}
		for _, file := range []string{"control.json", "control.last-good"} {
			if stored, err := read(dir.Path(file)); err != nil || stored.Format != step.format || fmt.Sprint(stored.Modes) != fmt.Sprint(step.want) {
				t.Errorf("step %d, %s: %+v, %v", i, file, stored, err)
			}
		}
	}
}

func TestADamagedModeOpensNothing(t *testing.T) {
	for _, modes := range []string{
		`{"a": {"mode": "aks"}}`, `{"a": "ask"}`, `{"a": {}}`, `{"a": null}`, `{"a": {"mod": "ask"}}`,
		`{"a": {"sites": {"a b": "ask"}}}`, `{"a": {"sites": {"bank.test": ""}}}`,
	} {
		s, dir := load(t, `{"format": 2}`)
		if err := s.Apply(SetModes("a", onBank(Browse, Ask))); err != nil {
			t.Fatal(err)
		}
		_ = os.WriteFile(dir.Path("control.json"), []byte(`{"format": 3, "modes": `+modes+`}`), 0o600)
		if isPaused, after := Load(dir, nil).Current().PausedAll, resumed(t, dir); !isPaused || !reflect.DeepEqual(after.Modes["a"], onBank(Browse, Ask)) {
			t.Errorf("%s gave %v, and then %+v", modes, isPaused, after)
		}
	}
}
