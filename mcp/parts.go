package mcp

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"cubby/internal/gate"
)

// The parts of a split reply wait in memory, so that no call is repeated to get them. control_page takes a part's name as its file.
const (
	partPrefix = "reply:"
	// partHead is the room for nextPart and more.
	partHead      = 320
	keptReplyTime = time.Hour
	keptBytes     = 64 << 20
)

// keptReply is a reply in parts. Only the caller that got the first can read the others.
type keptReply struct {
	id, session string
	// browsers are those of the call. The rules for reading them apply to each part.
	browsers []string
	parts    []json.RawMessage
	size     int
}

// replyStore has the oldest reply first.
type replyStore struct {
	mu      sync.Mutex
	replies []*keptReply
}

var keptReplies replyStore

func (s *replyStore) keep(reply *keptReply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	size := reply.size
	for i, older := range slices.Backward(s.replies) {
		if size += older.size; size > keptBytes {
			s.replies = slices.Delete(s.replies, 0, i+1)
			break
		}
	}
	s.replies = append(s.replies, reply)
	id := reply.id // the timer must not hold on to a reply that has been pushed out
	time.AfterFunc(keptReplyTime, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.replies = slices.DeleteFunc(s.replies, func(kept *keptReply) bool { return kept.id == id })
	})
}

func (s *replyStore) find(id, session string) *keptReply {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, kept := range s.replies {
		if kept.id == id && kept.session == session {
			return kept
		}
	}
	return nil
}

// part counts from 1.
func (k *keptReply) part(number int) json.RawMessage {
	var head struct {
		More     string `json:"more"`
		NextPart string `json:"nextPart,omitempty"`
	}
	head.More = fmt.Sprintf("Part %d of %d.", number, len(k.parts))
	if number == 1 {
		head.More += " Do not repeat the call. For the rest, call control_page with nextPart as file, and any isolationName. A key like results/0/text continues that field."
	}
	if number < len(k.parts) {
		head.NextPart = fmt.Sprintf("%s%s-%d", partPrefix, k.id, number+1)
	}
	return joinObjects(encode(head), k.parts[number-1])
}

// fit makes an answer one that the client passes on whole: itself, or else its first part.
func (c *call) fit(whole answer) answer {
	if !c.client.isKnown() {
		return whole
	}
	if len(whole.images) > 0 && c.client.pictureAdvice != "" {
		// It comes last, where it outlasts a cut through the picture's base64.
		whole.body = joinObjects(whole.body, encode(map[string]string{"advice": c.client.pictureAdvice}))
	}
	first := c.client.room(whole.failed)
	if whole.failed && c.client.quotesErrors {
		const ownWords = 300
		first = first.less(min(len(encode(c.args))+ownWords, min(first.chars, first.bytes)/2))
	}
	if first.holds(whole.body) {
		return whole
	}
	kept := &keptReply{id: strings.ToLower(rand.Text()[:8]), session: c.caller.Session, browsers: c.declaration().Browsers, size: len(whole.body)}
	// The call has run, so even a reply that cannot be split is better than a failure.
	_ = c.containPanic(func() error {
		kept.parts = split(whole.body, first.less(partHead), c.client.room(false).less(partHead))
		keptReplies.keep(kept)
		whole.body = kept.part(1)
		return nil
	})
	return whole
}

// askedPart gives the name of the part that the arguments ask for. The others do not matter, since an agent may repeat those of its read.
func (c *call) askedPart(given map[string]any) (name string, isAsked bool) {
	file, _ := given["file"].(string)
	name, isAsked = strings.CutPrefix(file, partPrefix)
	return name, isAsked && c.tool.method == "page"
}

func (c *call) readPart(ctx context.Context, name string) (json.RawMessage, error) {
	declared := gate.Call{Caller: c.caller, Tool: c.tool.name, Effect: reads, Trace: c.trace}
	id, suffix, _ := strings.Cut(name, "-")
	number, _ := strconv.Atoi(suffix)
	kept := keptReplies.find(id, c.caller.Session)
	if kept == nil || number < 1 || number > len(kept.parts) {
		err := invalid("There is no such part. Give a reply's nextPart as it is, within an hour and in the same session. The call has run, so do not repeat an action: read the page instead.")
		c.gate.Reject(declared, err)
		return nil, err
	}
	declared.Browsers = kept.browsers
	_, pass, err := c.gate.Admit(ctx, declared)
	if err != nil {
		return nil, err
	}
	return kept.part(number), pass.End(nil)
}
