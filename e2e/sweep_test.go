//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

// component is a row of a form in e2e/kits. kits/sweep.js explains its fields.
type component struct {
	Name, At, Valid, Invalid, Kept, Search string
	Refuses, Adds                          bool
}

// sweep fills components, and compares each reply with what the server then receives.
type sweep struct {
	replies, unconfirmed int
}

func (w *sweep) count(r reply) {
	w.replies++
	if r.Unconfirmed {
		w.unconfirmed++
	}
}

var kitBundles = sync.OnceValues(func() (string, error) {
	return bundle("kits", "kits/antd.jsx", "kits/element.js", "kits/mui.jsx", `--define:process.env.NODE_ENV="production"`)
})

// openKit shows one of the forms in e2e/kits.
func openKit(t *testing.T, kit string) (agent, *site) {
	return openBundle(t, kitBundles, kitPage(kit))
}

func kitPage(kit string) string {
	return fmt.Sprintf(`<link rel=stylesheet href="/bundle/%[1]s.css"><div id=field style="margin: 40px; width: 400px"></div><script src="/bundle/%[1]s.js"></script>`, kit)
}

func TestRepliesAgreeWithTheServerOnEveryComponent(t *testing.T) {
	var all sweep
	for _, kit := range []string{"antd", "element", "mui"} {
		t.Run(kit, func(t *testing.T) { all.tryKit(t, kit) })
	}
	t.Logf("%d of %d replies are unconfirmed", all.unconfirmed, all.replies)
	if all.unconfirmed*100 > all.replies*3 {
		t.Errorf("more than 3 percent of the replies are unconfirmed")
	}
}

func (w *sweep) tryKit(t *testing.T, kit string) {
	a, s := openKit(t, kit)
	var components []component
	decode(t, a.eval("rows").(string), &components)
	for _, c := range components {
		t.Run(c.Name, func(t *testing.T) {
			a.t, s.t = t, t
			a.eval(fmt.Sprintf("show(%q)", c.Name))
			w.tryComponent(a, s, c)
		})
	}
}

func (w *sweep) tryComponent(a agent, s *site, c component) {
	t := a.t
	start := a.eval("model()").(string)
	want := c.Kept
	if c.Refuses {
		want = start
	}
	equal(t, w.fillAndSubmit(a, s, c, c.Valid, start), want)
	if !c.Adds {
		equal(t, w.fillAndSubmit(a, s, c, c.Valid, want), want)
	}
	w.fillAndSubmit(a, s, c, c.Invalid, want)
}

// fillAndSubmit does as the reply advises, requires that it agrees with the server, and returns what that received.
func (w *sweep) fillAndSubmit(a agent, s *site, c component, value, before string) string {
	t := a.t
	r := a.try("control_fill", filling("#field "+c.At, value))
	w.count(r)
	t.Logf("%q: %s%s", value, r.Error.Message, r.Note)
	isUnchosen := strings.Contains(r.raw, `"chosen":false`)
	choosesNow := isUnchosen && c.Search == "option" && value == c.Valid && before != c.Kept
	if choosesNow {
		equal(t, a.eval("model()"), any(before))
		clickOption(a, value)
	}
	if r.Unconfirmed {
		a.call("control_press", args{"key": "Enter"})
	}
	if _, end, isRange := strings.Cut(c.Kept, ","); r.Unconfirmed && isRange && a.eval("model()") != c.Kept {
		a.awaitTrue("document.activeElement === document.querySelectorAll('#field input')[1]")
		w.count(a.with(args{"mode": "keys"}).fill("#field input:focus", end))
		a.call("control_press", args{"key": "Enter"})
	}
	next := a.click("#submit")
	got := s.take()

	asked := value
	if value == c.Valid || c.Adds {
		asked = c.Kept
	}
	var agrees bool
	switch {
	case r.Error.Code != "" && strings.Contains(r.Error.Message, "field was changed"):
		agrees = got != asked && (got == before || strings.Contains(strings.ReplaceAll(r.Error.Message, "$ ", ""), fmt.Sprintf("holds %q", got)))
	case r.Error.Code != "":
		agrees = got == before && (r.Error.Code == "invalid_argument" || r.Error.Code == "element_not_actionable")
	case r.Unconfirmed:
		agrees = got == asked || got == before
	case isUnchosen && c.Search == "option" && !choosesNow:
		agrees = got == before
	default:
		agrees = got == asked && !strings.Contains(next.Note, "earlier fill")
	}
	if !agrees {
		t.Fatalf("%q after %q: the server received %q, and the replies were %s and %s", value, before, got, r.raw, next.raw)
	}
	return got
}

func TestAnEmptyRangeIsFilledEndByEnd(t *testing.T) {
	for _, kit := range []string{"antd", "element"} {
		a, s := openKit(t, kit)
		a.eval("show('range', null)")
		a.eval("document.querySelectorAll('#field input').forEach((input, end) => input.dataset.end = end)")
		equal(t, a.fill("[data-end='0']", "2027-01-05").Unconfirmed, true)
		equal(t, a.fill("[data-end='1']", "2027-02-06").Unconfirmed, false)
		a.click("#submit")
		s.expect("2027-01-05,2027-02-06")
	}
}

// clickOption clicks the open list's option with this text.
func clickOption(a agent, text string) {
	a.t.Helper()
	a.awaitTrue(fmt.Sprintf(`[...document.querySelectorAll('body > :not(#field) :is(li, [title], [role=option])')].some((option) =>
		option.textContent.endsWith(%q) && option.offsetWidth > 0 && option.offsetHeight > 0 && (option.dataset.wanted = 'yes'))`, text))
	a.click("[data-wanted]")
	a.eval("document.querySelector('[data-wanted]')?.removeAttribute('data-wanted')")
}

// take returns the one report that comes next.
func (s *site) take() string {
	s.t.Helper()
	eventually(s.t, "the server has received the form", func() bool { return len(s.received()) > 0 })
	got := s.received()[0]
	s.expect(got)
	return got
}
