package mcp

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"

	"cubby/internal/platform/proc"
	"cubby/internal/presence"
)

// commandLineClient is the name of `cubby call`, whose processes are all one caller.
const commandLineClient = "cubby call"

// maxNamesakes bounds the processes that are remembered.
const maxNamesakes = 500

type (
	processKey   struct{}
	namesakesKey struct{}
)

// WithConnection lets the requests on a connection ask which process has made it. It is an http.Server's ConnContext.
func WithConnection(ctx context.Context, conn net.Conn) context.Context {
	from, isTCP := conn.RemoteAddr().(*net.TCPAddr)
	to, _ := conn.LocalAddr().(*net.TCPAddr)
	if !isTCP {
		return ctx
	}
	return context.WithValue(ctx, processKey{}, sync.OnceValues(func() (uint32, bool) { return proc.OfConnection(from.AddrPort(), to.AddrPort()) }))
}

// namesakes tells apart the clients without a session that have one credential and one name, by their processes.
type namesakes struct {
	mu    sync.Mutex
	known []namesake // the one heard last comes last
}

// namesake is one caller. It is named after its first process, so that it stays the same across a restart of Cubby.
type namesake struct {
	session        string
	first, process uint32
}

func (n *namesakes) watching(r *http.Request) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), namesakesKey{}, n))
}

// toldApart gives a client without a session the caller of its own process, where the system tells which that is.
func toldApart(ctx context.Context, caller presence.Caller) presence.Caller {
	if caller.Name == commandLineClient {
		caller.Program = rand.Text() // each makes one call
		return caller
	}
	n, isStateless := ctx.Value(namesakesKey{}).(*namesakes)
	find, hasConnection := ctx.Value(processKey{}).(func() (uint32, bool))
	if !isStateless || !hasConnection {
		return caller
	}
	if process, isFound := find(); isFound {
		caller.Session = fmt.Sprint(caller.Session, "#", n.firstOf(caller.Session, process))
		caller.Program = fmt.Sprint(process)
	}
	return caller
}

// firstOf lets a new process go on for one that has ended, as a script does that starts a program for each call.
func (n *namesakes) firstOf(session string, process uint32) uint32 {
	n.mu.Lock()
	defer n.mu.Unlock()
	at := slices.IndexFunc(n.known, func(one namesake) bool { return one.session == session && one.process == process })
	for i := len(n.known) - 1; at < 0 && i >= 0; i-- {
		if n.known[i].session == session && !proc.IsRunning(n.known[i].process) {
			at = i
		}
	}
	first := process
	if at >= 0 {
		first = n.known[at].first
		n.known = slices.Delete(n.known, at, at+1)
	}
	n.known = append(n.known[max(len(n.known)+1-maxNamesakes, 0):], namesake{session, first, process})
	return first
}
