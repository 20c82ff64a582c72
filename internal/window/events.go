package window

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"time"

	"cubby/internal/activity"
	"cubby/internal/events"
)

const (
	// backlog is how far a page may fall behind. Past it, the stream ends and the page reads everything anew.
	backlog = 1024
	// settingsInterval is how soon an edit of settings.json shows, which no event tells.
	settingsInterval = 150 * time.Millisecond
)

// news is one event as the page gets it. After the kind "changed", it asks for the view again.
type news struct {
	Kind    string          `json:"kind"`
	Browser string          `json:"browser,omitempty"`
	At      time.Time       `json:"at,omitzero"`
	Call    int64           `json:"call,omitempty"`
	Entry   *activity.Entry `json:"entry,omitempty"`
}

var changed = news{Kind: "changed"}

func newsOf(event events.Event) (told news, isShown bool) {
	switch e := event.(type) {
	case events.Heartbeat:
		return news{Kind: "heartbeat", Browser: e.ID, At: e.At}, true
	case events.CallBegan:
		return news{Kind: "began", Call: e.Call, Entry: &e.Entry}, true
	case events.CallEnded:
		return news{Kind: "ended", Call: e.Call, Entry: &e.Entry}, true
	case events.TokenChanged:
		return news{Kind: "token"}, true
	case events.RunChanged:
		return news{Kind: "run"}, true
	case events.Pushed, events.Notice:
		return news{}, false
	}
	return changed, true
}

// follow streams the events for as long as a window is open.
func (f Front) follow(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	queue := make(chan news, backlog)
	defer f.owner.FollowAsWindow(f.sessionOf(ctx), func(event events.Event) {
		if told, isShown := newsOf(event); isShown {
			select {
			case queue <- told:
			default:
				cancel()
			}
		}
	})()
	ticker := time.NewTicker(settingsInterval)
	defer ticker.Stop()
	out, seen := newLines(w), f.settingsStamp()
	out.send(news{Kind: "ready"})
	for {
		select {
		case <-ctx.Done():
			return
		case told := <-queue:
			out.send(told)
		case <-ticker.C:
			if stamp := f.settingsStamp(); stamp != seen {
				seen = stamp
				out.send(changed)
			}
		}
	}
}

func (f Front) settingsStamp() string {
	info, err := os.Stat(f.owner.Home().Settings())
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.ModTime(), info.Size())
}
