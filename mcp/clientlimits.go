package mcp

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"cubby/bridge"
)

// clientLimits say how much of a reply a client passes on to its model. A limit of 0 is none, and an unknown client has none.
// docs/developers/sizes.md says where each figure comes from.
type clientLimits struct {
	// id is that of the client's credential, and names are how its own name begins, in lower case.
	id    string
	names []string
	// chars counts UTF-16 code units, as JavaScript does.
	chars, bytes, errorChars int
	// isQuoted says that the model gets the whole result as JSON: the text inside quotes, and structured content as a second copy.
	isQuoted bool
	// quotesErrors says the same of a failure alone, before which the client also repeats the arguments.
	quotesErrors bool
	// pictureAdvice goes with each picture.
	pictureAdvice string
}

var knownClients = []clientLimits{
	{id: "vscode", names: []string{"visual studio code", "code - oss"}, chars: 8192},
	{id: "cline", names: []string{"cline", "@cline/"}, chars: 8000, isQuoted: true},
	{id: "qwen", names: []string{"qwen-code", "qwen-cli"}, chars: 25_000, quotesErrors: true},
	{id: "gemini", names: []string{"gemini-cli"}, chars: 40_000, bytes: 64 << 10, quotesErrors: true},
	{id: "kimi", names: []string{"kimi"}, chars: 50_000},
	{id: "opencode", names: []string{"opencode"}, bytes: 50 << 10},
	// Only its maker's server can count its 25,000 tokens, so each is taken as two bytes.
	{id: "claude-code", names: []string{"claude-code"}, bytes: 50_000, errorChars: 10_000},
	// A script may print 10,000 tokens, which Codex counts as four bytes each. A direct call gets a fifth more.
	{
		id: "codex", names: []string{"codex"}, bytes: 40_000, isQuoted: true,
		pictureAdvice: "In a script, show each image block of content with image(block). text() prints it as base64.",
	},
}

// limitsOf trusts a client's name before its credential, since some clients read the entries of others.
func limitsOf(name, credentialID string) clientLimits {
	name = strings.ToLower(name)
	at := slices.IndexFunc(knownClients, func(known clientLimits) bool {
		return slices.ContainsFunc(known.names, func(start string) bool { return strings.HasPrefix(name, start) })
	})
	if at >= 0 {
		return knownClients[at]
	}
	if at = slices.IndexFunc(knownClients, func(known clientLimits) bool { return known.id == credentialID }); at < 0 {
		return clientLimits{}
	}
	// Another program may be using the entry, and may need the structured content.
	sizes := knownClients[at]
	sizes.isQuoted, sizes.quotesErrors = false, false
	return sizes
}

func (l clientLimits) isKnown() bool { return l.id != "" }

func (l clientLimits) quotes(hasFailed bool) bool { return l.isQuoted || hasFailed && l.quotesErrors }

// wrapping is for what a client puts around a reply before it measures, such as the keys of the result or a line with the time.
const wrapping = 200

// room is what is left of a reply for one client.
type room struct {
	chars, bytes int
	isQuoted     bool
}

func (l clientLimits) room(hasFailed bool) room {
	chars := l.chars
	if hasFailed {
		chars = cmp.Or(l.errorChars, chars)
	}
	return room{cmp.Or(chars, math.MaxInt32), cmp.Or(l.bytes, math.MaxInt32), l.quotes(hasFailed)}.less(wrapping)
}

// roomWithin is the room for the list in a reply, beside its other fields, and at most so many bytes.
func (l clientLimits) roomWithin(bytes int) room {
	const otherFields = 1000
	r := l.room(false).less(otherFields)
	r.bytes = min(r.bytes, bytes)
	return r
}

// forWorker gives nil for an unknown client.
func (l clientLimits) forWorker() *bridge.Room {
	if !l.isKnown() {
		return nil
	}
	r := l.room(false)
	return &bridge.Room{Chars: r.chars, Bytes: r.bytes, IsQuoted: r.isQuoted}
}

func (r room) less(size int) room { return room{r.chars - size, r.bytes - size, r.isQuoted} }

func (r room) dividedBy(n int) room { return room{r.chars / n, r.bytes / n, r.isQuoted} }

func (r room) holds(text []byte) bool { return r.take(text) }

// take uses up the room for a piece of JSON, unless it does not fit.
func (r *room) take(text []byte) bool {
	chars, bytes := r.chars, r.bytes
	for len(text) > 0 && chars >= 0 && bytes >= 0 {
		letter, width := utf8.DecodeRune(text)
		text = text[width:]
		chars, bytes = chars-utf16.RuneLen(letter), bytes-utf8.RuneLen(letter)
		if r.isQuoted && (letter == '"' || letter == '\\') {
			chars, bytes = chars-1, bytes-1
		}
	}
	if chars < 0 || bytes < 0 {
		return false
	}
	r.chars, r.bytes = chars, bytes
	return true
}
