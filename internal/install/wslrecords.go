package install

import (
	"maps"
	"slices"
	"sync"
	"time"

	"cubby/internal/auth"
	"cubby/internal/clientconfig"
	"cubby/internal/home"
	"cubby/internal/platform/disk"
	"cubby/internal/wsl"
)

// wslRecords is wsl.json: what Cubby last saw in each distribution. The menu and the window show that, since a look would start a stopped one.
type wslRecords struct {
	path string
	// looking is held for the whole of each visit to WSL, so that a slow look does not undo a later change.
	looking sync.Mutex
	// visitedAt is guarded by looking.
	visitedAt map[wsl.Distribution]time.Time

	mu        sync.Mutex
	watchedAt time.Time
}

type wslRecord struct {
	// Variables are those of the user's terminal that move a client's files.
	Variables map[string]string `json:"variables,omitempty"`
	// Agents says by ID whether each has an entry of this Cubby.
	Agents map[string]bool `json:"agents"`
}

// read takes a damaged file for an empty one. The next look fills it again.
func (r *wslRecords) read() (all map[wsl.Distribution]wslRecord) {
	if disk.ReadJSON(r.path, &all) != nil || all == nil {
		return map[wsl.Distribution]wslRecord{}
	}
	return all
}

func (r *wslRecords) edit(change func(map[wsl.Distribution]wslRecord)) error {
	all := r.read()
	if change(all); len(all) == 0 {
		return disk.Explain(disk.Remove(r.path))
	}
	return disk.Explain(disk.WriteJSON(r.path, all))
}

// AgentsInWSL lists the agents that were last seen in WSL, without asking it.
func (i Installation) AgentsInWSL() []AgentState { return AgentsInWSL(i.dir, i.Roster) }

// AgentsInWSL is Installation.AgentsInWSL for a data folder. An agent that has a key is always listed, so that it can be disconnected.
func AgentsInWSL(dir home.Dir, roster *auth.Roster) (states []AgentState) {
	hasEntry := map[string]bool{}
	for _, record := range newWSLRecords(dir).read() {
		maps.Copy(hasEntry, record.Agents)
	}
	ids := slices.AppendSeq(slices.DeleteFunc(roster.Connected(), func(id string) bool { return !clientconfig.IsInWSL(id) }), maps.Keys(hasEntry))
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if client, err := clientconfig.Find(id); err == nil {
			has, isSeen := hasEntry[id]
			states = append(states, AgentState{ID: id, Title: client.Title, Installed: isSeen, Configured: roster.Key(id) != "" && (has || !isSeen)})
		}
	}
	return states
}

func newWSLRecords(dir home.Dir) *wslRecords {
	return &wslRecords{path: dir.Path("wsl.json"), visitedAt: map[wsl.Distribution]time.Time{}}
}
