package auth

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"time"

	"github.com/gofrs/flock"

	"cubby/internal/clientconfig"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/platform/disk"
)

const rosterLockWait = 5 * time.Second

// member is one agent in agents.json. One that was disconnected has no secret.
type member struct {
	Secret       string    `json:"secret,omitempty"`
	CopiedAt     time.Time `json:"copiedAt,omitzero"`
	Disconnected bool      `json:"disconnected,omitempty"`
}

// members goes by the agent's ID.
type members map[string]member

// rosterFile is agents.json. Commands write it too, since they connect agents while Cubby is off.
type rosterFile struct{ dir home.Dir }

func (f rosterFile) path() string { return f.dir.Path("agents.json") }

// read counts every client as disconnected if the file cannot be used, since it may have said so.
func (f rosterFile) read() (members, error) {
	data, err := disk.Read(f.path())
	var stored members
	if errors.Is(err, fs.ErrNotExist) {
		return members{}, nil
	} else if err == nil && json.Unmarshal(data, &stored) == nil && stored != nil {
		return stored, nil
	}
	stored = members{}
	for _, id := range clientconfig.IDs() {
		stored[id] = member{Disconnected: true}
	}
	return stored, fault.New(fault.Storage, "%s cannot be read, so your agents may have lost their access. Connect each one anew in Cubby's window or menu, and restart it.", f.path())
}

// edit stores a change, while no other process does. If the file cannot be used, the change starts from known.
func (f rosterFile) edit(known members, change func(members)) (members, error) {
	if !disk.Exists(string(f.dir)) {
		if err := disk.MakePrivateDir(string(f.dir)); err != nil {
			return nil, disk.Explain(err)
		}
	}
	lock := flock.New(f.dir.Path("agents.lock"))
	ctx, cancel := context.WithTimeout(context.Background(), rosterLockWait)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, disk.Explain(err)
	}
	defer func() { _ = lock.Close() }()
	stored, damage := f.read()
	if damage != nil {
		stored = maps.Clone(known)
	}
	change(stored)
	return stored, disk.Explain(disk.WriteJSON(f.path(), stored))
}
