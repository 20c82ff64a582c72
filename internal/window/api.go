package window

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"sync"

	"cubby/chrome"
	"cubby/internal/activity"
	"cubby/internal/apiclient"
	"cubby/internal/auth"
	"cubby/internal/doctor"
	"cubby/internal/fault"
	"cubby/internal/owner"
	"cubby/internal/platform/shell"
	"cubby/internal/selftest"
)

// operation decodes its argument from JSON. progress is for those that copy a profile.
type operation func(ctx context.Context, argument *json.Decoder, progress progress) (any, error)

type progress = func(done, total int64)

// API serves the person's operations, the events and the thumbnails to a window that has a session.
func (f Front) API() http.Handler {
	// The routes are put together at their first use, so that a closed window costs nothing.
	routes := sync.OnceValue(func() http.Handler {
		mux, running := http.NewServeMux(), &underWay{}
		for name, run := range f.operations() {
			if slices.Contains(showingWindows, name) {
				run = inFront(run)
			}
			mux.Handle("POST "+APIRoute+name, running.serve(run))
		}
		mux.Handle("POST "+APIRoute+"cancel", running.serve(plain(running.cancel)))
		mux.HandleFunc("GET "+APIRoute+"events", f.follow)
		mux.HandleFunc("GET "+APIRoute+"thumbnail", f.thumbnail)
		return sealed(mux)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { routes().ServeHTTP(w, r) })
}

// showingWindows are the operations after which the person expects another window in front.
var showingWindows = []string{
	"launch", "launch-at", "open-site", "create", "set-up-extension", "show-ask", "manual", "selftest",
	"pick-folder", "pick-backup", "pick-rows", "pick-results",
}

func inFront(run operation) operation {
	return func(ctx context.Context, argument *json.Decoder, p progress) (any, error) {
		shell.ClaimForeground()
		return run(ctx, argument, p)
	}
}

// operations are those of the command line, and those that only a front inside Cubby can use.
func (f Front) operations() map[string]operation {
	o := f.owner
	all := map[string]operation{}
	for _, route := range owner.Routes() {
		all[route.RouteName()] = func(ctx context.Context, argument *json.Decoder, _ progress) (any, error) {
			return route.Serve(ctx, o, argument)
		}
	}
	all["view"] = plain(f.view)
	all["session"] = reading(f.sessionOf)
	all["activity"] = reading(func(context.Context) []activity.Entry { return activity.Read(o.Home()) })
	all["profiles"] = reading(func(context.Context) []chrome.Profile { return append([]chrome.Profile{}, o.LocalProfiles()...) })
	all["configuration"] = plain(o.CopyConfiguration)
	all["search-wsl"] = plain(o.SearchWSL)
	all["answer"] = plain(o.Answer)
	all["end-grant"] = plain(o.EndGrant)
	all["accept-task"] = plain(o.AcceptTask)
	all["show-ask"] = plain(o.ShowAsk)
	all["stays-signed-in"] = plain(func(_ context.Context, n owner.Named) (bool, error) { return o.StaysSignedIn(n.Name), nil })
	all["doctor"] = plain(func(ctx context.Context, _ owner.None) ([]doctor.Finding, error) {
		return doctor.Examine(ctx, o.Home())
	})
	all["selftest"] = plain(f.selfTest)
	all["pick-folder"] = plain(func(ctx context.Context, _ owner.None) (string, error) { return o.PickFolder(ctx) })
	all["pick-backup"] = plain(func(ctx context.Context, n owner.Named) (string, error) {
		return o.PickBackupFile(ctx, n.Name != "", n.Name)
	})
	all["pick-rows"] = plain(o.PickRowsFile)
	all["pick-results"] = plain(o.PickResultsFile)
	all["results"] = plain(f.results)
	all["create"] = copying(o.Create, func(c *owner.Creation, p progress) { c.Progress = p })
	all["check-names"] = plain(o.CheckNames)
	all["create-several"] = copying(o.CreateSeveral, func(s *owner.Several, p progress) { s.Progress = p })
	all["restore"] = plain(o.RestoreChosen)
	all["manual"] = plain(o.OpenManual)
	all["backup"] = copying(o.Backup, func(t *owner.Transfer, p progress) { t.Progress = p })
	all["import"] = copying(o.Import, func(t *owner.Transfer, p progress) { t.Progress = p })
	return all
}

func (f Front) selfTest(ctx context.Context, _ owner.None) ([]doctor.Finding, error) {
	settings, err := f.owner.ReadSettings(ctx, owner.None{})
	if err != nil {
		return nil, err
	}
	return selftest.Run(ctx, settings.Values.Browser), nil
}

func copying[In, Out any](run func(context.Context, In) (Out, error), attach func(*In, progress)) operation {
	return func(ctx context.Context, argument *json.Decoder, p progress) (any, error) {
		var in In
		if err := argument.Decode(&in); err != nil {
			return nil, err
		}
		attach(&in, p)
		return run(ctx, in)
	}
}

func plain[In, Out any](run func(context.Context, In) (Out, error)) operation {
	return copying(run, func(*In, progress) {})
}

func reading[Out any](read func(context.Context) Out) operation {
	return plain(func(ctx context.Context, _ owner.None) (Out, error) { return read(ctx), nil })
}

// underWay maps the ticket of each operation that the person can cancel to its context.CancelCauseFunc.
// Hanging up would stop an operation too, but the window would not learn whether that came in time.
type underWay struct{ cancels sync.Map }

func (u *underWay) cancel(_ context.Context, which struct{ Ticket string }) (owner.None, error) {
	if cancel, isRunning := u.cancels.Load(which.Ticket); isRunning {
		cancel.(context.CancelCauseFunc)(owner.ErrCancelled)
	}
	return owner.None{}, nil
}

// serve answers with a ticket if one is asked for, a line for each step of progress, and then one with the result.
func (u *underWay) serve(run operation) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// net/http notices a hang-up only once the body has been read to its end.
		argument, err := io.ReadAll(r.Body)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		out := newLines(w)
		defer out.end()
		ctx, cancel := context.WithCancelCause(r.Context())
		defer cancel(nil)
		if r.URL.Query().Has("ticket") {
			ticket := rand.Text()
			u.cancels.Store(ticket, cancel)
			defer u.cancels.Delete(ticket)
			out.send(map[string]string{"ticket": ticket})
		}
		result, err := run(ctx, json.NewDecoder(bytes.NewReader(argument)), func(done, total int64) {
			out.send(map[string]int64{"done": done, "total": total})
		})
		if err != nil {
			out.send(apiclient.Answer[any]{Code: fault.From(err).Code, Message: messageOf(err)})
			return
		}
		out.send(apiclient.Answer[any]{Result: result})
	}
}

func (f Front) sessionOf(ctx context.Context) auth.Session {
	session, _ := f.sessions.Find(auth.PrincipalOf(ctx).ID)
	return session
}

func (f Front) thumbnail(w http.ResponseWriter, r *http.Request) {
	picture, _ := f.owner.Thumbnail(r.Context(), owner.Named{Name: r.FormValue("name")}) // the card keeps what it shows
	if picture == nil {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	w.Header().Set("Content-Type", "image/jpeg")
	_, _ = w.Write(picture)
}

// lines is a response of JSON values, each of which the page gets at once.
type lines struct {
	mu sync.Mutex
	w  http.ResponseWriter
}

func newLines(w http.ResponseWriter) *lines {
	w.Header().Set("Content-Type", "application/x-ndjson")
	return &lines{w: w}
}

func (l *lines) send(value any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.w != nil && json.NewEncoder(l.w).Encode(value) == nil { // a page that has gone ends the request's context
		_ = http.NewResponseController(l.w).Flush()
	}
}

// end drops later lines, since a cancelled copy may report progress after its request has ended.
func (l *lines) end() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.w = nil
}
