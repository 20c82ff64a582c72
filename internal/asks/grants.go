package asks

import (
	"slices"
	"time"

	"cubby/internal/auth"
	"cubby/internal/events"
)

// GrantLifetime is how long the person can allow an agent on a site.
const GrantLifetime = time.Hour

// Grant lets one agent act without asking, on one site of one browser. It is never stored.
type Grant struct {
	ID        int64          `json:"id"`
	Agent     string         `json:"agent"`
	Principal auth.Principal `json:"-"`
	// Browser is an ID.
	Browser string    `json:"browser"`
	Site    string    `json:"site"`
	Until   time.Time `json:"until"`
}

// grant runs under the board's lock.
func (b *Board) grant(request Request) {
	for _, site := range request.Held.Card.Sites {
		b.lastID++
		// Without its monotonic reading, the hour also passes while the computer sleeps.
		added := Grant{b.lastID, request.Agent, request.Principal, request.Browser, site, time.Now().Add(GrantLifetime).Round(0)}
		b.grants = append(slices.DeleteFunc(b.grants, func(old Grant) bool {
			old.ID, old.Until = added.ID, added.Until
			return old == added
		}), added)
		time.AfterFunc(GrantLifetime, func() { b.EndGrants(func(g Grant) bool { return g.ID == added.ID }) })
	}
}

// Grants lists those that hold now.
func (b *Board) Grants() []Grant {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(append([]Grant{}, b.grants...), func(g Grant) bool { return time.Now().After(g.Until) })
}

// EndGrants takes away the chosen grants.
func (b *Board) EndGrants(isChosen func(Grant) bool) {
	defer b.bus.Publish(events.AsksChanged{})
	b.mu.Lock()
	defer b.mu.Unlock()
	b.grants = slices.DeleteFunc(b.grants, isChosen)
}
