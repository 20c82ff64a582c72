package mcp

import (
	"context"
	"crypto/rand"
	"net/http"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// clientLife is the key of a context that ends when the client can no longer get a call's reply.
// The SDK lets a call run on after that, and the call would keep its tab from other clients.
type clientLife struct{}

func withClientLife(ctx context.Context) (context.Context, func()) {
	life, ok := ctx.Value(clientLife{}).(context.Context)
	if !ok {
		return ctx, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(life, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

// postHeader names a POST of Streamable HTTP. Its headers are all of it that the SDK passes on to a tool.
const postHeader = "Cubby-Post"

// openPosts holds the context of each such POST by its name. Cubby keeps no replies for a client that comes back.
type openPosts struct{ lives sync.Map }

func (p *openPosts) track(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := rand.Text()
		p.lives.Store(name, r.Context())
		defer p.lives.Delete(name)
		r.Header.Set(postHeader, name)
		next.ServeHTTP(w, r)
	})
}

// tie makes a call's POST its client's life.
func (p *openPosts) tie(handle toolHandler) toolHandler {
	return func(ctx context.Context, t *tool, request *sdk.CallToolRequest) *sdk.CallToolResult {
		if request.Extra == nil || request.Extra.Header.Get(postHeader) == "" {
			return handle(ctx, t, request)
		}
		life, isOpen := p.lives.Load(request.Extra.Header.Get(postHeader))
		if !isOpen {
			return answerOf(nil, nil, context.Canceled).result(clientLimits{})
		}
		return handle(context.WithValue(ctx, clientLife{}, life), t, request)
	}
}
