//go:build linux

package e2e

import (
	"crypto/rand"
	"fmt"
	"html"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// soakPage names its browser's cookie and its client. It shows the server's receipt for each action.
// Agents write no small letters, and the person writes nothing else.
const soakPage = `<p id=who>%s</p><form onsubmit="send(what.value); return false"><input id=what aria-label=What><button>Send</button></form>
<p id=receipt>Nothing yet</p><script>
const kind = %q
function ask(path, values) { const r = new XMLHttpRequest(); r.open('POST', path + '?' + new URLSearchParams(values), false); r.send(); return r.responseText }
function send(id) { receipt.textContent = ask('/act', {id, kind, place: who.textContent, at: Date.now()}); return who.textContent }
addEventListener('input', () => /[a-z]/.test(what.value) && report("the person's keys in an agent's field: " + what.value), true)
addEventListener('input', () => what.value.includes('` + carelessText + `') && report("the careless agent's text in another's field"), true)
addEventListener('keydown', ({key}) => /^[a-z]$/.test(key) && report("the person's key in an agent's page: " + key), true)

// The server holds the request, which blocks the main thread and costs no CPU.
if (kind === 'stalls') {
	let seed = %d
	const stall = () => { seed = seed * 48271 %% 2147483647; if (seed %% 3 === 0) ask('/stall', {ms: 100 + seed %% 1200}) }
	for (const type of ['mousemove', 'mousedown', 'focusin', 'keydown', 'input']) addEventListener(type, stall, true)
	setInterval(stall, 1500)
}
if (kind === 'swallows') for (const type of 'pointerdown mousedown pointerup mouseup click keydown keypress keyup beforeinput input change'.split(' '))
	addEventListener(type, event => {
		event.stopImmediatePropagation()
		if (type === 'click' ? event.target.matches('button') : type === 'keydown' && event.key === 'Enter') { event.preventDefault(); send(what.value) }
	}, true)
</script>`

var soakPageKinds = []string{"plain", "stalls", "plain", "swallows"}

// markerSeconds outlasts any soak.
const markerSeconds = 30 * 24 * 3600

// browserOf names the browser that has sent a request, by its cookie.
func browserOf(r *http.Request) string {
	marker, _ := r.Cookie("user")
	return strings.TrimPrefix(marker.String(), "user=")
}

func (s *soak) servePages() {
	number := func(r *http.Request, name string) int64 {
		value, _ := strconv.ParseInt(r.FormValue(name), 10, 64)
		return value
	}
	s.serveCheckout()
	s.site.HandleFunc("/mark", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("user"), MaxAge: markerSeconds})
		writeHTML(w, "Marked")
	})
	s.site.HandleFunc("/soak", func(w http.ResponseWriter, r *http.Request) {
		s.requireProxy(r)
		place := browserOf(r) + "/" + r.FormValue("client")
		writeHTML(w, fmt.Sprintf(soakPage, html.EscapeString(place), r.FormValue("kind"), number(r, "seed")))
	})
	s.site.HandleFunc("/act", func(w http.ResponseWriter, r *http.Request) {
		got := arrival{r.FormValue("id"), r.FormValue("place"), "Receipt " + rand.Text(), time.UnixMilli(number(r, "at"))}
		s.requireProxy(r)
		s.requireAccount(r)
		s.requireApproval(r)
		s.locked(func() { s.arrivals[got.id] = append(s.arrivals[got.id], got) })
		if what := map[string]happening{"stalls": stalledActions, "swallows": swallowedActions}[r.FormValue("kind")]; what != "" {
			s.count(what)
		}
		if strings.HasPrefix(got.id, personsBrowser+"/") {
			s.count(actionsBesideThePerson)
		}
		_, _ = io.WriteString(w, got.receipt)
	})
	s.site.HandleFunc("/stall", func(_ http.ResponseWriter, r *http.Request) {
		s.count(stalls)
		time.Sleep(time.Duration(number(r, "ms")) * time.Millisecond)
	})
	s.site.HandleFunc("/foreign", func(w http.ResponseWriter, _ *http.Request) { writeHTML(w, foreignPage) })
	s.site.Handle("/away", http.RedirectHandler(crossSite(s.site.URL)+"/foreign", http.StatusFound))
}
