// Package auth says who is behind a request.
package auth

import "context"

// Kind is the sort of a principal. The zero value is nobody.
type Kind int

// The kinds of principal.
const (
	// Owner is the person, through the tray or the command line.
	Owner Kind = iota + 1
	// Agent is an MCP client.
	Agent
	// Extension is Cubby's extension in one browser. Its handshake proves which.
	Extension
	// Window is the person, through Cubby's window.
	Window
)

// OtherAgent is the ID of every agent whose entry names none.
const OtherAgent = "other"

// Principal is who makes a request.
type Principal struct {
	Kind Kind
	// ID is an agent's client ID, or a window's session ID.
	ID string
}

type principalKey struct{}

// WithPrincipal returns a context that carries the principal.
func WithPrincipal(ctx context.Context, principal Principal) context.Context {
	return context.WithValue(ctx, principalKey{}, principal)
}

// PrincipalOf returns the principal that the guard has found for a request, or nobody.
func PrincipalOf(ctx context.Context) Principal {
	principal, _ := ctx.Value(principalKey{}).(Principal)
	return principal
}
