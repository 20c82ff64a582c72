package install

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"time"

	"cubby/internal/clientconfig"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/platform/disk"
	"cubby/internal/wsl"
)

const (
	// Cubby asks this often which distributions run, and looks inside one that does this often.
	wslWatchInterval = 3 * time.Minute
	wslVisitInterval = 30 * time.Minute
)

// WatchWSL looks in the background for agents in the distributions that run, if it is time to. It starts none, and returns at once.
func (i Installation) WatchWSL(ctx context.Context, changed func()) {
	i.wsl.mu.Lock()
	defer i.wsl.mu.Unlock()
	if time.Since(i.wsl.watchedAt) < wslWatchInterval {
		return
	}
	if i.wsl.watchedAt = time.Now(); !wsl.IsPresent() {
		return
	}
	go func() {
		before := i.AgentsInWSL()
		// Some versions of wsl.exe fail when none runs.
		running, _ := wsl.Running(ctx)
		for _, distribution := range running {
			i.wsl.looking.Lock()
			if time.Since(i.wsl.visitedAt[distribution]) > wslVisitInterval {
				if _, err := i.visit(ctx, distribution, false); err != nil {
					slog.Warn("WSL not looked at", "code", fault.From(err).Code)
				}
			}
			i.wsl.looking.Unlock()
		}
		if !slices.Equal(before, i.AgentsInWSL()) {
			changed()
		}
	}()
}

// SearchWSL looks for agents in every distribution, and starts those that are stopped. It says what it has found.
func (i Installation) SearchWSL(ctx context.Context) (found lang.Message, err error) {
	installed, err := wsl.Installed(ctx)
	if err != nil {
		return found, err
	}
	i.wsl.looking.Lock()
	defer i.wsl.looking.Unlock()
	err = i.wsl.edit(func(all map[wsl.Distribution]wslRecord) {
		maps.DeleteFunc(all, func(name wsl.Distribution, _ wslRecord) bool { return !slices.Contains(installed, name) })
	})
	var titles []string
	for _, distribution := range installed {
		clients, failure := i.visit(ctx, distribution, true)
		if failure != nil {
			err = cmp.Or(err, fault.New(fault.From(failure).Code, "%s could not be searched. %v", string(distribution), fault.From(failure)))
		}
		for _, client := range clients {
			titles = append(titles, client.Title)
		}
	}
	if len(titles) == 0 {
		return lang.NewMessage("No agent was found in WSL. Start your agent there once, and search again."), err
	}
	return lang.NewMessage("Found: %s", strings.Join(titles, ", ")), err
}

// visit records the clients in a distribution, and points Cubby's entries at a program that has moved.
// Only a visit that the person has asked for runs the start-up files of their shell.
func (i Installation) visit(ctx context.Context, distribution wsl.Distribution, isAsked bool) (clients []clientconfig.Client, err error) {
	i.wsl.visitedAt[distribution] = time.Now()
	record := wslRecord{i.wsl.read()[distribution].Variables, map[string]bool{}}
	if isAsked {
		if record.Variables, err = distribution.Variables(ctx, clientconfig.Variables()); err != nil {
			return nil, err
		}
	}
	if clients, err = clientconfig.InWSL(ctx, distribution, record.Variables); err != nil {
		return nil, err
	}
	for _, client := range clients {
		if record.Agents[client.ID] = false; i.Roster.Key(client.ID) == "" {
			continue
		}
		entry, err := client.Entry()
		if fault.Is(err, fault.Timeout) {
			return nil, err
		} else if entry != nil && entry.Key() == i.Roster.Key(client.ID) {
			record.Agents[client.ID] = true
			i.followInWSL(ctx, client, *entry)
		}
	}
	if err := disk.MakePrivateDir(string(i.dir)); err != nil {
		return nil, disk.Explain(err)
	}
	return clients, i.wsl.edit(func(all map[wsl.Distribution]wslRecord) { all[distribution] = record })
}

// followInWSL is FollowExecutable for one agent in WSL.
func (i Installation) followInWSL(ctx context.Context, client clientconfig.Client, old clientconfig.Entry) {
	wanted, paths, err := i.entryInWSL(ctx, client)
	wanted.Args = append(wanted.Args, "--key", old.Key())
	// An entry that the person has given other arguments is theirs. An unpacked copy leaves the entry of another alone, as long as that exists.
	isOwn := len(old.Args) == len(wanted.Args) && slices.Equal(old.Args[:len(i.Relay.Args)], i.Relay.Args)
	if err == nil && isOwn && (wanted.Command == old.Command || i.dir.Installed() != "" || !disk.Exists(paths.ToWindows(old.Command))) {
		if _, err = client.Connect(wanted); err == nil {
			err = client.RefreshSkill()
		}
	}
	if err != nil {
		slog.Warn("not repaired", "what", "entry in WSL", "code", fault.From(err).Code)
	}
}

// entryInWSL returns a client's entry without its key.
func (i Installation) entryInWSL(ctx context.Context, client clientconfig.Client) (clientconfig.Entry, wsl.Paths, error) {
	command, paths, err := clientconfig.DistributionOf(client.ID).Reach(ctx, i.Relay.Command)
	entry := client.RelayEntry(clientconfig.Entry{Command: command, Args: i.Relay.Args}, "")
	entry.Args = append(entry.Args, "--wsl-drives", paths.Drives, "--wsl-share", paths.Share)
	return entry, paths, err
}

func (i Installation) connectInWSL(id string) (next lang.Message, err error) {
	named, err := clientconfig.Find(id)
	if err != nil {
		return next, err
	}
	ctx, given := context.Background(), string(clientconfig.DistributionOf(id))
	installed, err := wsl.Installed(ctx)
	if err != nil {
		return next, err
	}
	at := slices.IndexFunc(installed, func(name wsl.Distribution) bool { return strings.EqualFold(string(name), given) })
	if at < 0 {
		return next, fault.New(fault.InvalidArgument, "WSL has no distribution %q. Search WSL in Cubby's window, or run: cubby connect wsl", given)
	}
	i.wsl.looking.Lock()
	defer i.wsl.looking.Unlock()
	clients, err := i.visit(ctx, installed[at], true)
	if err != nil {
		return next, err
	}
	client, isFound := clientWithID(clients, id)
	if !isFound {
		return next, fault.New(fault.InvalidArgument, "%s was not found. Start it there once, and connect it again.", named.Title)
	}
	entry, _, err := i.entryInWSL(ctx, client)
	if err != nil {
		return next, err
	}
	key, err := i.Roster.Connect(client.ID)
	if err != nil {
		return next, err
	}
	entry.Args = append(entry.Args, "--key", key)
	changed, err := client.Connect(entry)
	if err != nil {
		return next, err
	}
	return afterConnecting(client, changed), cmp.Or(i.recordEntry(client.ID, true), client.InstallSkill())
}

// clientWithID ignores case, as WSL does in a distribution's name.
func clientWithID(clients []clientconfig.Client, id string) (clientconfig.Client, bool) {
	for _, client := range clients {
		if strings.EqualFold(client.ID, id) {
			return client, true
		}
	}
	return clientconfig.Client{}, false
}

func (i Installation) recordEntry(id string, hasEntry bool) error {
	return i.wsl.edit(func(all map[wsl.Distribution]wslRecord) {
		agents := all[clientconfig.DistributionOf(id)].Agents
		if _, isSeen := agents[id]; isSeen {
			agents[id] = hasEntry
		}
	})
}

func (i Installation) disconnectInWSL(id string) (next lang.Message, err error) {
	known := i.AgentsInWSL()
	at := slices.IndexFunc(known, func(agent AgentState) bool { return strings.EqualFold(agent.ID, id) })
	if at < 0 {
		return next, fault.New(fault.InvalidArgument, "Cubby knows no agent %q in WSL. Search WSL in Cubby's window, or run: cubby connect wsl", id)
	}
	agent := known[at]
	// The access ends first, since WSL may not answer.
	unsaved := i.Roster.Disconnect(agent.ID)
	if err = i.removeFromWSL(agent.ID, ""); err != nil {
		err = entryRemains(clientconfig.Client{Title: agent.Title}, err)
	}
	return lang.NewMessage("%s is disconnected, and can no longer use your browsers.", agent.Title), cmp.Or(unsaved, err)
}

// removeFromWSL takes out an agent's entry and its skill. Given a key, it leaves an entry that has another.
func (i Installation) removeFromWSL(id, key string) error {
	ctx, distribution := context.Background(), clientconfig.DistributionOf(id)
	if installed, err := wsl.Installed(ctx); err != nil || !slices.Contains(installed, distribution) {
		return err
	}
	i.wsl.looking.Lock()
	defer i.wsl.looking.Unlock()
	clients, err := clientconfig.InWSL(ctx, distribution, i.wsl.read()[distribution].Variables)
	client, isFound := clientWithID(clients, id)
	if !isFound {
		return err
	}
	if entry, err := client.Entry(); err != nil || key != "" && entry != nil && entry.Key() != key {
		return err
	}
	if _, err := client.Disconnect(); err != nil {
		return err
	}
	return cmp.Or(i.recordEntry(id, false), client.RemoveSkill(clients...))
}

// leaveWSL starts only the distributions that have an entry. It gives up once WSL has not answered.
func (i Installation) leaveWSL() (failures []error) {
	for _, agent := range i.AgentsInWSL() {
		if agent.Configured {
			err := i.removeFromWSL(agent.ID, i.Roster.Key(agent.ID))
			if failures = append(failures, err); fault.Is(err, fault.Timeout) {
				break
			}
		}
	}
	return failures
}
