// Package window serves Cubby's window. It has no logic of its own: the page in assets is a
// function of the state, and each click is one of the person's operations.
package window

import (
	"embed"
	"html/template"
	"image/png"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	icons "cubby/assets"
	"cubby/internal/auth"
	"cubby/internal/lang"
	"cubby/internal/owner"
)

// APIRoute starts the addresses that need a session.
const APIRoute = owner.WindowRoute + "api/"

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

//go:embed assets
var assets embed.FS

//go:embed page.html
var pageSource string

// pageTemplate is parsed at its first use, so that a closed window costs nothing.
var pageTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(pageSource)) })

// Windows takes a file's type from the registry, where that of .js can be wrong.
var contentTypes = map[string]string{".js": "text/javascript", ".css": "text/css"}

// Front is the window's side of the listener.
type Front struct {
	owner    *owner.Owner
	sessions *auth.Windows
}

// New returns the window of one running Cubby.
func New(o *owner.Owner, sessions *auth.Windows) Front { return Front{o, sessions} }

// Pages serves what needs no session: the one-time address, the greeting, and files that hold no data.
func (f Front) Pages() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+owner.WindowRoute+"enter/{ticket}", f.enter)
	mux.HandleFunc("GET "+owner.WindowRoute+"{$}", reload)
	mux.HandleFunc("GET "+owner.WindowRoute+"assets/{file...}", serveAsset)
	mux.HandleFunc("GET "+owner.WindowRoute+"words/{language}", serveWords)
	mux.HandleFunc("GET "+owner.WindowRoute+"icon.png", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "image/png")
		_ = png.Encode(w, icons.Icon{Color: icons.Brand}.Image(128))
	})
	mux.HandleFunc("GET "+owner.WindowRoute+"greet", f.greet)
	return sealed(mux)
}

// sealed keeps a response from other origins, from frames and from the browser's cache on disk.
func sealed(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": contentPolicy, "X-Frame-Options": "DENY", "X-Content-Type-Options": "nosniff",
			"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin",
			"Referrer-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		next.ServeHTTP(w, r)
	})
}

func (f Front) enter(w http.ResponseWriter, r *http.Request) {
	// An address bar may fetch an address while it is being pasted, which must not use it up.
	if r.Method != http.MethodGet || r.Header.Get("Sec-Purpose") != "" {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	session, err := f.sessions.Redeem(r.PathValue("ticket"))
	if err != nil {
		http.Error(w, lang.Error(err), http.StatusForbidden)
		return
	}
	writePage(w, session)
}

// reload gives the page without a session. A window that had one goes on with its token.
func reload(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Sec-Fetch-Dest") != "document" {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	writePage(w, auth.Session{})
}

func writePage(w http.ResponseWriter, session auth.Session) {
	// The page names every module, so that the browser need not find them one import after another.
	modules, _ := fs.Glob(assets, "assets/*.js")
	screens, _ := fs.Glob(assets, "assets/*/*.js")
	styles, _ := fs.Glob(assets, "assets/*/*.css")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = pageTemplate().Execute(w, map[string]any{
		"Language": lang.Current(), "Session": session, "Modules": append(modules, screens...), "Styles": styles,
	})
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	content, err := assets.ReadFile(strings.TrimPrefix(r.URL.Path, owner.WindowRoute))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(r.URL.Path)]+"; charset=utf-8")
	_, _ = w.Write(content)
}

func (f Front) greet(w http.ResponseWriter, r *http.Request) {
	session, isKnown := f.sessions.Find(r.FormValue("session"))
	if !isKnown {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	newLines(w).send(f.sessions.Greet(session, r.FormValue("nonce")))
}
