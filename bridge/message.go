package bridge

import (
	"bytes"
	"encoding/json"

	"cubby/internal/fault"
)

// outgoing is a message to the extension.
type outgoing struct {
	Type      string  `json:"type"` // call, cancel, state, heartbeat or answer
	ID        int64   `json:"id,omitempty"`
	Method    string  `json:"method,omitempty"`
	Params    any     `json:"params,omitempty"`
	Caller    *Caller `json:"caller,omitempty"`
	TimeoutMs int64   `json:"timeoutMs,omitempty"`
	// SentAt, in Unix milliseconds, lets a browser that has slept drop a call that has timed out.
	SentAt int64    `json:"sentAt,omitempty"`
	Error  *failure `json:"error,omitempty"`
}

// incoming is a message from the extension: a line of JSON, and for a reply its result
// after that line. The result passes on to the client without being decoded here.
type incoming struct {
	Type     string   `json:"type"` // reply, heartbeat, event or question
	ID       int64    `json:"id"`
	Error    *failure `json:"error"`
	Site     string   `json:"site"`
	Event    string   `json:"event"`
	Question string   `json:"question"`
	Subject  string   `json:"subject"`

	result json.RawMessage
}

type failure struct {
	Code    fault.Code `json:"code"`
	Message string     `json:"message"`
}

func failureOf(err error) *failure {
	known := fault.From(err)
	return &failure{Code: known.Code, Message: known.Error()}
}

func parseIncoming(data []byte) (message incoming, err error) {
	head, result, _ := bytes.Cut(data, []byte{'\n'})
	message.result = result
	err = json.Unmarshal(head, &message)
	return message, err
}
