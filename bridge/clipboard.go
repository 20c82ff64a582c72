package bridge

import (
	"encoding/json"
	"slices"
	"sync"
)

// maxClipboards bounds the memory of callers that have long gone. The one that copied longest ago is dropped.
const maxClipboards = 64

// clipboards holds what each caller last copied, so that it can paste that in any browser. Nothing of it is stored.
type clipboards struct {
	mu   sync.Mutex
	held []clipboard
}

type clipboard struct {
	caller  string
	content json.RawMessage
	// knownTo is the connection whose extension has this content.
	knownTo *Conn
}

func (c *clipboards) put(caller string, content json.RawMessage, from *Conn) {
	if !json.Valid(content) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = slices.DeleteFunc(c.held, func(one clipboard) bool { return one.caller == caller })
	c.held = append(c.held[max(len(c.held)+1-maxClipboards, 0):], clipboard{caller, content, from})
}

// newTo returns the caller's clipboard, unless that connection was the last to have it.
func (c *clipboards) newTo(conn *Conn, caller string) json.RawMessage {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, one := range c.held {
		if one.caller == caller && one.knownTo != conn {
			c.held[i].knownTo = conn
			return one.content
		}
	}
	return nil
}
