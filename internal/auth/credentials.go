package auth

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"os"
	"sync"

	"cubby/internal/events"
	"cubby/internal/home"
	"cubby/internal/platform/disk"
)

// Credentials holds the two tokens. The agents' lasts across restarts, and stands in their configurations.
// The owner's is new at each start, and stands only in a file that Cubby's own commands read.
type Credentials struct {
	// Windows is the third way in, for Cubby's window alone.
	Windows *Windows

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

// AgentToken is the secret that MCP clients present.
func (c *Credentials) AgentToken() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.agents
}

// Identify says whose token this is, with a context that ends when it is replaced. For nobody's, the kind is 0.
func (c *Credentials) Identify(token string) (kind Kind, valid context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case subtle.ConstantTimeCompare([]byte(token), []byte(c.agents)) == 1:
		return Agent, c.valid
	case subtle.ConstantTimeCompare([]byte(token), []byte(c.owner)) == 1:
		return Owner, c.life
	}
	return 0, nil
}

// ReplaceAgentToken ends the old token at once, also for open streams and running calls.
func (c *Credentials) ReplaceAgentToken() error {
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
