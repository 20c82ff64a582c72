package auth

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"sync"

	"cubby/internal/events"
	"cubby/internal/home"
	"cubby/internal/platform/disk"
)

// Credentials holds the two tokens. The agents' shared one lasts across restarts, and by itself makes an agent "other".
// The owner's is new at each start, and stands only in a file that Cubby's own commands read.
type Credentials struct {
	// Windows is the third way in, for Cubby's window alone.
	Windows *Windows
	// Roster has the credentials that tell one agent from another.
	Roster *Roster

	dir   home.Dir
	bus   *events.Bus
	life  context.Context
	owner string

	mu     sync.Mutex
	port   int
	agents string
	valid  context.Context
	revoke context.CancelFunc
}

// ownerFile names its process, because a Cubby that was killed leaves the file behind.
type ownerFile struct {
	PID   int    `json:"pid"`
	Token string `json:"token"`
}

func ownerPath(dir home.Dir) string { return dir.Path("owner.json") }

// Open loads the credentials of a data folder that this process holds. They are valid until ctx ends.
func Open(ctx context.Context, dir home.Dir, bus *events.Bus) (*Credentials, error) {
	token, err := dir.Token()
	if err != nil {
		return nil, err
	}
	c := &Credentials{dir: dir, bus: bus, life: ctx, owner: rand.Text(), agents: token, Windows: openWindows(dir.Path("window-sessions.json"))}
	c.Roster = OpenRoster(dir, bus)
	c.valid, c.revoke = context.WithCancel(ctx)
	return c, nil
}

// Publish tells other processes where Cubby listens, and how to get in.
func (c *Credentials) Publish(port int) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.port = port
	c.Windows.setPort(port)
	if err := disk.WriteJSON(ownerPath(c.dir), ownerFile{os.Getpid(), c.owner}); err != nil {
		return disk.Explain(err)
	}
	return c.dir.Publish(port, c.agents)
}

// AgentToken is the token that agents share.
func (c *Credentials) AgentToken() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.agents
}

// Identify says whose token this is, with a context that ends when it is replaced. For nobody's, the context is nil.
func (c *Credentials) Identify(token string) (principal Principal, valid context.Context) {
	c.mu.Lock()
	shared, valid := c.agents, c.valid
	c.mu.Unlock()
	switch {
	case isSame(token, shared):
		return Principal{Kind: Agent, ID: OtherAgent}, valid
	case isSame(token, c.owner):
		return Principal{Kind: Owner}, c.life
	}
	if principal = c.Roster.identifyCopy(token); principal.Kind == 0 {
		return principal, nil
	}
	return principal, valid
}

// ReplaceAgentToken ends the shared token and every copied configuration at once, also for open streams and running calls.
func (c *Credentials) ReplaceAgentToken() error {
	var copies []string
	for _, one := range c.Roster.Copies() {
		copies = append(copies, one.ID)
	}
	return cmp.Or(c.Roster.Disconnect(copies...), c.replaceSharedToken())
}

func (c *Credentials) replaceSharedToken() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	token, err := c.dir.NewToken()
	if err != nil {
		return err
	}
	c.revoke()
	c.agents = token
	c.valid, c.revoke = context.WithCancel(c.life)
	c.bus.Publish(events.TokenChanged{})
	return c.dir.Publish(c.port, token)
}

// OwnerToken returns what a command presents to the Cubby at this endpoint, or "" if that Cubby has published none.
func OwnerToken(dir home.Dir, endpoint home.Endpoint) string {
	var stored ownerFile
	if disk.ReadJSON(ownerPath(dir), &stored) != nil || stored.PID != endpoint.PID {
		return ""
	}
	return stored.Token
}
