// Package lang translates what a person reads. Agents always get English.
package lang

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"cubby/assets"
	"cubby/internal/fault"
)

// The languages that Cubby speaks, as BCP 47 tags.
const (
	English = "en"
	Chinese = "zh-CN"
)

var chinese atomic.Bool

var catalog = sync.OnceValue(func() (translations map[string]string) {
	// A test parses the same bytes. Without a catalog, the text stays English.
	for _, part := range assets.ChineseText() {
		_ = json.Unmarshal(part, &translations)
	}
	return translations
})

// Use switches to the language with this tag; "" and "auto" follow the system.
func Use(tag string) {
	if tag == "" || tag == "auto" {
		tag = systemLanguage()
	}
	chinese.Store(strings.HasPrefix(strings.ToLower(tag), "zh"))
}

// Current returns the tag of the language in use.
func Current() string {
	if chinese.Load() {
		return Chinese
	}
	return English
}

// T translates an English format and fills it in. A failure or a Message among args is translated too.
func T(format string, args ...any) string { return in(chinese.Load(), format, args) }

// ChineseError returns the message of err in Chinese, whatever the language in use.
func ChineseError(err error) string {
	failure := fault.From(err)
	return in(true, failure.Format, failure.Args)
}

func in(isChinese bool, format string, args []any) string {
	if isChinese {
		if translated, ok := catalog()[format]; ok {
			format = translated
		}
	}
	filled := make([]any, len(args))
	for i, arg := range args {
		filled[i] = arg
		switch nested := arg.(type) {
		case *fault.Error:
			filled[i] = in(isChinese, nested.Format, nested.Args)
		case Message:
			filled[i] = in(isChinese, nested.Format, nested.Args)
		}
	}
	// A person reads a name as it is, without Go's escapes.
	return fmt.Sprintf(strings.ReplaceAll(format, "%q", `"%s"`), filled...)
}

// Error returns the message of err in the person's language.
func Error(err error) string {
	failure := fault.From(err)
	return T(failure.Format, failure.Args...)
}

// Lines returns the messages of several failures.
func Lines[E error](errs []E) []string {
	lines := make([]string, len(errs))
	for i, err := range errs {
		lines[i] = Error(err)
	}
	return lines
}

// Message is a notice for a person or an agent, such as a warning. Errors have package fault.
// It keeps its format and arguments apart, so that it can be translated when it is shown.
type Message struct {
	Format string
	Args   []any
}

// NewMessage returns a Message. The format is English, and is the key of its translation.
func NewMessage(format string, args ...any) Message { return Message{format, args} }

// String gives the message in English, for agents and the log.
func (m Message) String() string { return fmt.Sprintf(m.Format, m.Args...) }

// Local gives the message in the person's language.
func (m Message) Local() string { return T(m.Format, m.Args...) }

// Locals gives several messages in the person's language.
func Locals(messages []Message) []string {
	lines := make([]string, len(messages))
	for i, message := range messages {
		lines[i] = message.Local()
	}
	return lines
}
