package focus

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

type fakeDesktop struct {
	scene
	did []string
}

func (d *fakeDesktop) look(window) scene        { return d.scene }
func (d *fakeDesktop) keepBehind(theirs window) { d.did = append(d.did, fmt.Sprint(theirs)) }
func (d *fakeDesktop) activate(w window)        { d.did = append(d.did, fmt.Sprint("back:", w)) }
func (d *fakeDesktop) close()                   {}

func TestTheGuardTellsTheBrowsersDoingFromThePersons(t *testing.T) {
	// Each letter is one look, 600 ms after the last, at which the person is busy if it is a capital.
	scenes := map[string]scene{"e": {front: 7}, "b": {front: 9, isBrowser: true}, "r": {front: 7, isReaching: true}, "n": {}}
	for looks, want := range map[string]string{
		"eEEe":   "0 7 7 0",
		"ENBE":   "7 7 back:7 7 7",
		"eBB":    "0 0 0", // the browser came as they rested
		"BB":     "0 0",
		"ERBB":   "7 0 0 0", // they went there themselves
		"EREE":   "7 0 0 7",
		"EBBBBB": "7 back:7 7 back:7 7 back:7 7 0 0",
	} {
		d, now := &fakeDesktop{}, time.Now()
		g := guard{desktop: d}
		for _, look := range strings.Split(looks, "") {
			d.scene, now = scenes[strings.ToLower(look)], now.Add(600*time.Millisecond)
			g.step(now, look == strings.ToUpper(look))
		}
		if got := strings.Join(d.did, " "); got != want {
			t.Errorf("%s gave %q, want %q", looks, got, want)
		}
	}
}

func TestAGuardLastsUntilTheWindowHasBeenThereForAWhile(t *testing.T) {
	ago := func(d time.Duration) time.Time { return time.Now().Add(-d) }
	for _, c := range []struct {
		asked, shown time.Time
		ends         bool
	}{
		{ago(0), ago(time.Hour), false}, {ago(2 * lease), time.Time{}, false}, {ago(2 * lease), ago(0), false},
		{ago(2 * lease), ago(lease), true}, {ago(startLimit), time.Time{}, true},
	} {
		if k := (&Keeper{askedAt: c.asked}); k.endsNow(&fakeDesktop{}, c.shown) != c.ends {
			t.Errorf("%+v", c)
		}
	}
}
