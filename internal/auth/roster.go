package auth

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"cubby/internal/clientconfig"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/home"
)

// Roster holds each agent's own credential, and knows which agents the person has disconnected.
//
// A known client's credential is a key, which its relay presents together with the shared token. The key alone opens
// nothing, so it may stand in the client's settings and on a command line. A copied configuration's is a token.
type Roster struct {
	file rosterFile
	bus  *events.Bus

	mu      sync.Mutex
	members members
	damage  error
	// unsaved has the IDs whose disconnection is in force but not on the disk.
	unsaved []string
	access  map[string]access
}

// access lasts from an agent's first request until it is disconnected.
type access struct {
	life context.Context
	end  context.CancelCauseFunc
}

// Copy is a copied configuration.
type Copy struct {
	ID       string
	Number   int
	Token    string
	CopiedAt time.Time
}

// OpenRoster reads the roster of a data folder, and writes nothing. A command that runs beside Cubby passes no bus.
func OpenRoster(dir home.Dir, bus *events.Bus) *Roster {
	r := &Roster{file: rosterFile{dir}, bus: bus, access: map[string]access{}}
	r.Reload()
	return r
}

// Reload takes over what another process has stored.
func (r *Roster) Reload() {
	r.update(func() {
		stored, err := r.file.read()
		// A running Cubby keeps what it knows over a file that cannot be used.
		if r.damage = err; err == nil || r.members == nil {
			r.take(stored)
		}
	})
}

// update runs a change under the lock, and then ends the calls of the agents that it has disconnected.
func (r *Roster) update(change func()) {
	r.mu.Lock()
	before := len(r.access)
	change()
	hasEnded := len(r.access) < before
	r.mu.Unlock()
	if hasEnded && r.bus != nil {
		r.bus.Publish(events.AgentDisconnected{})
	}
}

func (r *Roster) take(next members) {
	for _, id := range r.unsaved {
		next[id] = member{Disconnected: true}
	}
	for id, own := range r.access {
		old := r.members[id]
		if next[id].Disconnected || old.Secret != "" && old.Secret != next[id].Secret {
			own.end(disconnected())
			delete(r.access, id)
		}
	}
	r.members = next
}

func disconnected() error {
	return fault.New(fault.Forbidden, "The user has disconnected this agent from Cubby. Tell them, and stop. To let it back in, they connect it anew in Cubby's window or menu, and restart it.")
}

// edit changes the stored roster, and then the one in force.
func (r *Roster) edit(change func(members)) (err error) {
	r.update(func() {
		var stored members
		stored, err = r.file.edit(r.members, func(all members) {
			for _, id := range r.unsaved {
				all[id] = member{Disconnected: true}
			}
			change(all)
		})
		if err == nil {
			r.unsaved, r.damage = nil, nil
			r.take(stored)
		}
	})
	return err
}

// Connect returns a client's key, which is new unless the client is connected already.
func (r *Roster) Connect(id string) (key string, err error) {
	err = r.edit(func(all members) {
		if all[id].Secret == "" {
			all[id] = member{Secret: rand.Text()}
		}
		key = all[id].Secret
	})
	return key, err
}

// Upgrade returns the key for a client's existing entry, or "" if the client was disconnected.
// A client that the roster does not know keeps the key that its entry has, if any.
func (r *Roster) Upgrade(id, found string) (key string, err error) {
	if own := r.member(id); own != (member{}) {
		return own.Secret, nil
	}
	err = r.edit(func(all members) {
		if all[id] == (member{}) {
			if found == "" {
				found = rand.Text()
			}
			all[id] = member{Secret: found}
		}
		key = all[id].Secret
	})
	return key, err
}

// Disconnect ends the agents' access at once, even if that cannot be stored.
func (r *Roster) Disconnect(ids ...string) error {
	if len(ids) == 0 {
		return nil
	}
	r.update(func() {
		r.unsaved = append(r.unsaved, ids...)
		r.take(maps.Clone(r.members))
	})
	err := r.edit(func(members) {})
	if err != nil && r.bus != nil {
		return fault.New(fault.Storage, "The change holds only until Cubby ends. %v", fault.From(err))
	}
	return err
}

// AddCopy makes the credential of a new copied configuration. Its ID is none that isTaken reports, or that was ever used.
func (r *Roster) AddCopy(isTaken func(id string) bool) (added Copy, err error) {
	added = Copy{Token: rand.Text(), CopiedAt: time.Now().UTC().Truncate(time.Second)}
	err = r.edit(func(all members) {
		for added.ID == "" || all[added.ID] != (member{}) || isTaken(added.ID) {
			added.Number++
			added.ID = copyPrefix + strconv.Itoa(added.Number)
		}
		all[added.ID] = member{Secret: added.Token, CopiedAt: added.CopiedAt}
	})
	return added, err
}

// Copies lists the copied configurations that work, the oldest first.
func (r *Roster) Copies() (copies []Copy) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, own := range r.members {
		if IsCopy(id) && own.Secret != "" {
			number, _ := strconv.Atoi(id[len(copyPrefix):])
			copies = append(copies, Copy{id, number, own.Secret, own.CopiedAt})
		}
	}
	slices.SortFunc(copies, func(a, b Copy) int { return a.Number - b.Number })
	return copies
}

// FindCopy returns the copied configuration with this ID.
func (r *Roster) FindCopy(id string) (Copy, error) {
	for _, one := range r.Copies() {
		if one.ID == id {
			return one, nil
		}
	}
	return Copy{}, fault.New(fault.InvalidArgument, "There is no copied configuration %q. The Agents screen of Cubby's window lists them.", id)
}

func (r *Roster) member(id string) member {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.members[id]
}

// Connected lists the IDs that have a credential.
func (r *Roster) Connected() (ids []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, own := range r.members {
		if own.Secret != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// Key returns a client's key, or "" if it has none.
func (r *Roster) Key(id string) string { return r.member(id).Secret }

// IsDisconnected reports whether the person has disconnected a client, and not connected it since.
func (r *Roster) IsDisconnected(id string) bool { return r.member(id).Disconnected }

// Damage says why the stored roster cannot be used, or is nil.
func (r *Roster) Damage() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.damage
}

// Admit returns the principal of a relay that names a known client, with its key or without one.
func (r *Roster) Admit(id, key string) (Principal, error) {
	if own := r.member(id); own.Disconnected || key != "" && !isSame(key, own.Secret) {
		r.Reload() // a command may just have connected it
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	own := r.members[id]
	// An agent in WSL has always had a key, and anybody could make up such an ID.
	if own.refuses(key) || clientconfig.IsInWSL(id) && !isSame(key, own.Secret) {
		return Principal{}, disconnected()
	}
	return r.principal(id, !isSame(key, own.Secret)), nil
}

// Refuses reports whether Admit would turn away a relay with this ID and key.
func (r *Roster) Refuses(id, key string) bool { return r.member(id).refuses(key) }

// refuses does not let a replaced key pass as none, or connecting anew would let a disconnected relay back in.
func (m member) refuses(key string) bool {
	return m.Disconnected || key != "" && m.Secret != "" && !isSame(key, m.Secret)
}

// identifyCopy returns the copied configuration that has this token, or nobody.
func (r *Roster) identifyCopy(token string) Principal {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, own := range r.members {
		if IsCopy(id) && isSame(token, own.Secret) {
			return r.principal(id, false)
		}
	}
	return Principal{}
}

func (r *Roster) principal(id string, isBare bool) Principal {
	own, exists := r.access[id]
	if !exists {
		own.life, own.end = context.WithCancelCause(context.Background())
		r.access[id] = own
	}
	return Principal{Kind: Agent, ID: id, IsBare: isBare, access: own.life}
}

func isSame(given, secret string) bool {
	return secret != "" && subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}
