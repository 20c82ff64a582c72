package browsers

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"
	"sync"
	"time"

	"cubby/bridge"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/proxy"
)

// Of a request that the forwarder could not pass on, the browser knows only that it failed. This file tells the cause.

// noticePause keeps a proxy that fails now and then from flooding the person with notifications.
const noticePause = 10 * time.Minute

// proxyHealth is what a forwarder has last found wrong with its proxy.
type proxyHealth struct {
	mu       sync.Mutex
	failure  proxy.Failure
	failedAt time.Time
	toldAt   map[proxy.Failure]time.Time
}

func (h *proxyHealth) reset() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.failure, h.toldAt = 0, map[proxy.Failure]time.Time{}
}

// note reports whether the person is to be told. A missing answer may be the fault of one site, which no notification is for.
func (h *proxyHealth) note(failure proxy.Failure) (isNews bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if failure == proxy.SiteNotReached { // the proxy itself is well
		failure = 0
	}
	h.failure, h.failedAt = failure, time.Now()
	if isNews = failure != 0 && failure != proxy.NoAnswer && time.Since(h.toldAt[failure]) > noticePause; isNews {
		h.toldAt[failure] = h.failedAt
	}
	return isNews
}

// adviceSince returns what an agent is told, or "" unless the proxy has failed since then and not worked again.
func (h *proxyHealth) adviceSince(start time.Time) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.failure == 0 || h.failedAt.Before(start) {
		return ""
	}
	return h.failure.Error() + " Tell the user, who can test and correct this browser's proxy in Cubby's window."
}

func (s *Supervisor) noteProxy(failure proxy.Failure) {
	if !s.forwarding.health.note(failure) {
		return
	}
	if instance, err := s.Instance(); err == nil {
		s.Bus.Publish(events.Notice{Message: lang.NewMessage("%q cannot load pages. %v If you correct its proxy, close the browser and open it again.", instance.Name, failure.Explain())})
	}
}

// explainingProxy returns the link as it is, unless the browser has a forwarder.
func (s *Supervisor) explainingProxy(link Link) Link {
	s.forwarding.mu.Lock()
	defer s.forwarding.mu.Unlock()
	if s.forwarding.forwarder == nil {
		return link
	}
	return proxiedLink{link, &s.forwarding.health}
}

// proxiedLink adds the proxy's failure to a call in which a page did not load.
type proxiedLink struct {
	Link
	health *proxyHealth
}

func (l proxiedLink) Call(ctx context.Context, request bridge.Request) (bridge.Reply, error) {
	start := time.Now()
	reply, err := l.Link.Call(ctx, request)
	advice := l.health.adviceSince(start)
	switch {
	case advice == "":
	case fault.Is(err, fault.NavigationFailed):
		err = fault.Relayed(fault.NavigationFailed, withAdvice(fault.From(err).Error(), advice))
	case err == nil && bytes.Contains(reply.Result, []byte(`"navigationFailed"`)):
		var fields map[string]json.RawMessage
		if json.Unmarshal(reply.Result, &fields) == nil && fields["navigationFailed"] != nil {
			var note string
			_ = json.Unmarshal(fields["note"], &note) // there may be none
			fields["note"], _ = json.Marshal(withAdvice(note, advice))
			reply.Result, _ = json.Marshal(fields)
		}
	}
	return reply, err
}

// withAdvice replaces the extension's advice for a failure whose cause it does not know.
func withAdvice(message, advice string) string {
	return strings.TrimSpace(strings.TrimSpace(strings.Replace(message, "Check the address and the network.", "", 1)) + " " + advice)
}
