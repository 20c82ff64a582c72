package bridge

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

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
	SentAt int64 `json:"sentAt,omitempty"`
	// IdleMs is the time since the person's last input in any program. A call has it, and so has the answer to "idle".
	IdleMs *int64 `json:"idleMs,omitempty"`
	// Document is the answer to a question about one.
	Document json.RawMessage `json:"document,omitempty"`
	// Clipboard is the caller's own, if the extension does not have it yet.
	Clipboard json.RawMessage `json:"clipboard,omitempty"`
	Room      *Room           `json:"room,omitempty"`
	Terms
	StepTerms
	Error *failure `json:"error,omitempty"`
}

// incoming is a message from the extension: a line of JSON, and for a reply its result
// and its attachments after that line. The result passes on to the client without being decoded here.
type incoming struct {
	Type     string   `json:"type"` // reply, progress, heartbeat, event, clipboard or question
	ID       int64    `json:"id"`
	Done     int64    `json:"done"`
	Error    *failure `json:"error"`
	Site     string   `json:"site"`
	Steps    []Step   `json:"steps"`
	Since    int64    `json:"since"`
	Event    string   `json:"event"`
	Question string   `json:"question"`
	Subject  string   `json:"subject"`
	// Sizes are those of the attachments, which end the message.
	Sizes []int `json:"sizes"`

	result      json.RawMessage
	attachments [][]byte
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
	if err := json.Unmarshal(head, &message); err != nil {
		return message, err
	}
	message.attachments = make([][]byte, len(message.Sizes))
	for i, size := range slices.Backward(message.Sizes) {
		if size < 0 || size > len(result) {
			return message, errors.New("an attachment does not fit in its message")
		}
		result, message.attachments[i] = result[:len(result)-size], result[len(result)-size:]
	}
	message.result = slices.Clip(result)
	return message, nil
}
