package mcp

import (
	"context"
	"net/http"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/gate"
	"cubby/internal/presence"
	"cubby/internal/runs"
)

const (
	// statelessRevision is the first MCP revision without sessions.
	statelessRevision = "2026-07-28"
	keepAliveInterval = 15 * time.Second
)

// Transports are the HTTP handlers of one MCP server. They check neither Origin nor the token.
type Transports struct {
	SSE        http.Handler
	Streamable http.Handler
	// Relay serves `cubby stdio`, on a route that ends in {tool...}.
	Relay http.Handler
}

// NewTransports serves the tools through the gate.
func NewTransports(g *gate.Gate, engine *runs.Engine) Transports {
	return runner{g, engine}.transportsOf(table())
}

func (r runner) transportsOf(tools []tool) Transports {
	g := r.gate
	known := &sessions{lastUse: map[*sdk.ServerSession]time.Time{}}
	var streaming sync.Map
	posts, alike := &openPosts{}, &namesakes{}
	server := newServer(tools, posts.tie(r.handle), func(ctx context.Context, session *sdk.ServerSession, caller presence.Caller) {
		caller = toldApart(ctx, caller)
		if life, isSSE := ctx.Value(clientLife{}).(context.Context); !isSSE {
			g.Agents.Seen(caller)
		} else if _, listed := streaming.LoadOrStore(session, true); !listed {
			g.Agents.Hold(life, caller)
			context.AfterFunc(life, func() { streaming.Delete(session) })
		}
		if session.ID() != "" {
			known.touch(session, func() { g.Agents.Gone(caller) })
		}
	})
	streams := make(chan struct{}, maxStreams)
	serve := func(handle http.HandlerFunc) http.Handler {
		return limited(streams, keptAlive(keepAliveInterval, handle))
	}
	get := func(*http.Request) *sdk.Server { return server }
	sse := sdk.NewSSEHandler(get, nil)
	// The stateless handler would lose the cancellations of older clients.
	stateful := posts.track(sdk.NewStreamableHTTPHandler(get, nil))
	stateless := sdk.NewStreamableHTTPHandler(get, &sdk.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true})
	return Transports{
		Relay: limited(streams, r.serveRelay(tools)),
		SSE: serve(func(w http.ResponseWriter, r *http.Request) {
			sse.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), clientLife{}, r.Context())))
		}),
		Streamable: serve(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Mcp-Protocol-Version") >= statelessRevision {
				stateless.ServeHTTP(w, alike.watching(r))
			} else {
				stateful.ServeHTTP(w, r)
			}
		}),
	}
}
