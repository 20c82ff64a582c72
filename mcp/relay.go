package mcp

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"runtime"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/apiclient"
	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/presence"
	"cubby/internal/trace"
)

const (
	presenceInterval = 2 * time.Second
	// Cubby gives a sign of life this often while a call runs. One that stays silent is frozen.
	signOfLife   = 5 * time.Second
	silenceLimit = 25 * time.Second
)

// relay is an MCP server on stdio. It has the tool table itself, and needs Cubby only for calls.
type relay struct {
	server *sdk.Server
	link   *apiclient.Link
	dir    home.Dir
	// id tells this relay from others, also across restarts of Cubby. client is its agent's ID, which key proves.
	id, client, key string
}

// Relay serves the agent with this ID and key on standard input and output, until that ends.
func Relay(ctx context.Context, dir home.Dir, client, key string, middleware ...sdk.Middleware) error {
	// It only passes bytes on, and waking a second thread for each costs more than the work.
	runtime.GOMAXPROCS(1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	server := newRelay(ctx, dir, client, key).server
	server.AddReceivingMiddleware(middleware...)
	if err := server.Run(ctx, &sdk.StdioTransport{MaxLineLength: 2 * MaxRequestBytes}); err != nil && ctx.Err() == nil && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// newRelay returns a relay that stays in touch with Cubby from its client's first word until ctx ends.
func newRelay(ctx context.Context, dir home.Dir, client, key string) *relay {
	r := &relay{link: apiclient.NewLink(dir), dir: dir, id: rand.Text(), client: client, key: key}
	var announce sync.Once
	r.server = newServerWith(&sdk.ToolCapabilities{ListChanged: true}, table(), r.forward, func(_ context.Context, _ *sdk.ServerSession, caller presence.Caller) {
		announce.Do(func() { go r.stayPresent(ctx, caller) })
	})
	return r
}

func (r *relay) headers(caller presence.Caller) http.Header {
	return http.Header{
		sentHeader: {time.Now().Format(time.RFC3339)}, callerHeader: {r.id}, callerNameHeader: {url.QueryEscape(caller.Name)},
		ClientHeader: {r.client}, KeyHeader: {r.key},
	}
}

// stayPresent holds a request open while Cubby runs, so that the menu lists this client. It starts no Cubby.
// A Cubby whose tools differ from the relay's, as after an upgrade, answers with its own.
func (r *relay) stayPresent(ctx context.Context, caller presence.Caller) {
	served := catalogOf(table())
	for ; ctx.Err() == nil; time.Sleep(presenceInterval) {
		if endpoint, running := r.dir.Endpoint(); running {
			cubby := apiclient.Cubby{Endpoint: endpoint}
			request, _ := http.NewRequestWithContext(ctx, http.MethodGet, cubby.URL("/relay/"), nil)
			request.Header = r.headers(caller)
			request.Header.Set(catalogHeader, served.Digest)
			if response, err := cubby.Client().Do(request); err == nil {
				var offered catalog
				if json.NewDecoder(response.Body).Decode(&offered) == nil && len(offered.Tools) > 0 {
					r.replaceTools(served, offered)
					served = offered
				}
				_, _ = io.Copy(io.Discard, response.Body)
				_ = response.Body.Close()
			}
		}
	}
}

func (r *relay) forward(ctx context.Context, t *tool, request *sdk.CallToolRequest) *sdk.CallToolResult {
	reply, err := r.attempt(ctx, t, request)
	// Only a read is sent again: an action may have happened, and the user may have answered a request.
	if fault.Is(err, fault.NotConnected) && t.effect == reads && t.name != askTool().name && ctx.Err() == nil {
		reply, err = r.attempt(ctx, t, request)
	}
	if err != nil {
		reply = answerOf(nil, nil, err)
	}
	return reply.result(limitsOf(callerOf(auth.Principal{}, request).Name, r.client))
}

func (r *relay) attempt(ctx context.Context, t *tool, request *sdk.CallToolRequest) (answer, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stages := &trace.Log{}
	own := stages.Begin(t.name)
	own.Mark("received")
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn:              func(httptrace.GotConnInfo) { own.Mark("connected to Cubby") },
		WroteRequest:         func(httptrace.WroteRequestInfo) { own.Mark("sent") },
		GotFirstResponseByte: func() { own.Mark("first byte from Cubby") },
	})
	// The call is stamped before the watchdog starts, so that Cubby drops it whenever the relay has given up.
	headers := r.headers(callerOf(auth.Principal{}, request))
	watchdog := time.AfterFunc(silenceLimit, func() {
		own.Mark("given up")
		_ = trace.SaveStall(r.dir, stages.Lines()) // the agent gets its failure either way
		cancel(fault.New(fault.Timeout, "Cubby does not answer; it may be frozen. The call may or may not have acted. Ask the user to restart Cubby."))
	})
	defer watchdog.Stop()

	response, err := r.link.Post(ctx, "/relay/"+t.name, headers, request.Params.Arguments)
	if err != nil {
		return answer{}, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		text, _ := io.ReadAll(io.LimitReader(response.Body, 1000))
		if response.StatusCode == http.StatusForbidden {
			return answer{}, fault.Relayed(fault.Forbidden, string(bytes.TrimSpace(text)))
		}
		return answer{}, invalid("Cubby refused the call: %s", bytes.TrimSpace(text))
	}
	notify := progressOf(ctx, request)
	reply, err := readAnswer(bufio.NewReader(response.Body), func(done, total int64) {
		own.Mark("sign of life")
		if watchdog.Reset(silenceLimit); notify != nil && (done > 0 || total > 0) {
			notify(done, total)
		}
	})
	if err != nil {
		return answer{}, apiclient.Lost(ctx, err)
	}
	return reply, nil
}
