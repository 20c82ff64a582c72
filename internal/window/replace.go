package window

import (
	"context"
	"net/http"

	"cubby/internal/owner"
)

// ReplaceRoute is where a window that has lost its session asks for a new window.
const ReplaceRoute = "POST " + owner.WindowRoute + "replace"

// Replace opens Cubby's own window anew after it was reloaded while Cubby was off.
// The answer holds nothing, since a program that had the port meanwhile can know a session's ID.
func (f Front) Replace(w http.ResponseWriter, r *http.Request) {
	if session, _ := f.sessions.Find(r.URL.Query().Get("session")); session.IsApp {
		f.owner.ReplaceLostWindow(context.WithoutCancel(r.Context())) // the request ends with the old window
	}
	w.WriteHeader(http.StatusNoContent)
}
