// Package auth says who is behind a request.
package auth

import (
	"context"
	"strings"

	"cubby/internal/clientconfig"
)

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
	// Person is the person as the starter of a run. No credential stands for it, so it never comes with a request.
	Person
)

// OtherAgent is the ID of every agent that has no credential of its own and names no client.
const OtherAgent = "other"

const copyPrefix = "copy-"

// IsCopy reports whether an agent's ID is that of a copied configuration.
func IsCopy(id string) bool { return strings.HasPrefix(id, copyPrefix) }

// FollowsOther reports whether an agent has the browsers of OtherAgent until the person chooses its own.
// That is so for each agent whose ID only this computer knows.
func FollowsOther(id string) bool { return IsCopy(id) || clientconfig.IsInWSL(id) }

// Principal is who makes a request.
type Principal struct {
	Kind Kind
	// ID is an agent's client ID, or a window's session ID.
	ID string
	// IsBare says that an agent has named its ID without the key that proves it.
	IsBare bool
	// access ends when the person disconnects the agent. It is nil for one that cannot be disconnected by itself.
	access context.Context
}

// Disconnected returns the refusal for an agent that the person has disconnected, or nil.
func (p Principal) Disconnected() error {
	if p.access == nil {
		return nil
	}
	return context.Cause(p.access)
}

// AfterDisconnect has do called once the person disconnects the agent, unless stop is called first.
func (p Principal) AfterDisconnect(do func()) (stop func() bool) {
	if p.access == nil {
		return func() bool { return true }
	}
	return context.AfterFunc(p.access, do)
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
