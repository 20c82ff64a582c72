package mcp

// The limits of a reply that the worker knows too. It gets them in extension/src/worker/protocol.js.
const (
	// maxTextChars bounds the text of one read, and the value that a fill reads back.
	maxTextChars = 30_000
	// maxElements bounds the controls of one read.
	maxElements = 200
	// longestEcho is the most characters of a fill's value that a reply repeats without need.
	longestEcho = 200
	// clientLimit is where an unknown client is taken to cut a reply, in characters.
	clientLimit = 40_000
)
