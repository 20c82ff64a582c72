package mcp

import (
	"crypto/rand"
	"runtime"
	"sync"
	"time"
	"weak"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// sessionIDs maps a weak pointer to each session to its ID.
var sessionIDs sync.Map

// idOf names a session. Its address would not do: a later session can have the same, and would inherit the other's last tab and rows.
func idOf(session *sdk.ServerSession) string {
	key := weak.Make(session)
	id, isKnown := sessionIDs.LoadOrStore(key, rand.Text())
	if !isKnown {
		runtime.AddCleanup(session, func(key weak.Pointer[sdk.ServerSession]) { sessionIDs.Delete(key) }, key)
	}
	return id.(string)
}

// sessions bounds those of Streamable HTTP, which a client that dies never ends.
// A timeout would also end those of clients that are only idle.
type sessions struct {
	mu      sync.Mutex
	lastUse map[*sdk.ServerSession]time.Time
}

// touch notes a use. For a new session it calls onEnd when that ends, and closes the one idle longest if there are too many.
func (s *sessions) touch(session *sdk.ServerSession, onEnd func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, known := s.lastUse[session]
	if s.lastUse[session] = time.Now(); known {
		return
	}
	go func() {
		_ = session.Wait()
		s.mu.Lock()
		delete(s.lastUse, session)
		s.mu.Unlock()
		onEnd()
	}()
	if len(s.lastUse) <= maxSessions {
		return
	}
	idlest := session
	for other, used := range s.lastUse {
		if used.Before(s.lastUse[idlest]) {
			idlest = other
		}
	}
	delete(s.lastUse, idlest)
	go func() { _ = idlest.Close() }()
}
