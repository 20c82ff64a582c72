package owner

import (
	"context"
	"slices"
	"strings"

	"cubby/chrome"
	"cubby/internal/auth"
	"cubby/internal/browsers"
	"cubby/internal/clientconfig"
	"cubby/internal/fault"
	"cubby/internal/install"
	"cubby/internal/lang"
	"cubby/internal/policy"
	"cubby/internal/presence"
)

// Allowance gives a client all browsers, or else only the named ones, which may be none.
type Allowance struct {
	Client string   `json:"client"`
	All    bool     `json:"all,omitempty"`
	Names  []string `json:"names,omitempty"`
}

// Access is the browsers that one client may see and use.
type Access struct {
	Client string `json:"client"`
	Title  string `json:"title"`
	// All includes browsers that are created later.
	All bool `json:"all"`
	// Names are those of the browsers that it may use now.
	Names []string `json:"names"`
	// Warning says why the client may get other browsers than these, in the person's language.
	Warning string `json:"warning,omitempty"`
	// Notes tell of what else a change has brought about.
	Notes []string `json:"notes,omitempty"`
}

// Describe says in a sentence what the client may use.
func (a Access) Describe() string {
	switch {
	case a.All:
		return lang.T("%s may use all browsers.", a.Title)
	case len(a.Names) == 0:
		return lang.T("%s may use only the browsers that it creates.", a.Title)
	}
	return lang.T("%s may use only these browsers, and those that it creates: %s", a.Title, strings.Join(a.Names, ", "))
}

// ruledClients are those that a rule can be about on any computer.
func ruledClients() []clientconfig.Client { return ruledAgents(nil, nil) }

// ruledAgents has the agents in WSL and the copied configurations too. "other" comes last.
func ruledAgents(inWSL []install.AgentState, copies []auth.Copy) []clientconfig.Client {
	all := clientconfig.All()
	for _, agent := range inWSL {
		all = append(all, clientconfig.Client{ID: agent.ID, Title: agent.Title})
	}
	for _, copied := range copies {
		all = append(all, clientconfig.Client{ID: copied.ID, Title: install.CopyTitle(copied)})
	}
	return append(all, clientconfig.Client{ID: auth.OtherAgent, Title: lang.T("Any other agent")})
}

// standing is all that decides which browsers each agent gets.
type standing struct {
	rules     policy.Rules
	roster    *auth.Roster
	instances []chrome.Instance
	callers   []presence.Caller
	inWSL     []install.AgentState
}

func (s standing) accessOfAll() (all []Access) {
	for _, client := range ruledAgents(s.inWSL, s.roster.Copies()) {
		all = append(all, s.accessOf(client))
	}
	return all
}

func (s standing) accessOf(client clientconfig.Client) Access {
	access := Access{Client: client.ID, Title: client.Title, All: !s.rules.IsRestricted(client.ID), Names: []string{}}
	for _, instance := range s.instances {
		if s.rules.Allows(client.ID, instance.ID()) {
			access.Names = append(access.Names, instance.Name)
		}
	}
	if client.ID != auth.OtherAgent && !auth.FollowsOther(client.ID) {
		access.Warning = s.missingKey(client)
	}
	return access
}

// missingKey warns of a client that comes without its key where that makes a difference, or is "".
func (s standing) missingKey(client clientconfig.Client) string {
	isRestricted, isOtherRestricted := s.rules.IsRestricted(client.ID), s.rules.IsRestricted(auth.OtherAgent)
	if !isRestricted && !isOtherRestricted || s.roster.IsDisconnected(client.ID) {
		return ""
	}
	key := s.roster.Key(client.ID)
	entry, _ := client.Entry()
	hasKey := key != "" && (client.File == "" || entry != nil && entry.ClientID() == client.ID && entry.Key() == key)
	runsBare := slices.ContainsFunc(s.callers, func(c presence.Caller) bool { return c.Principal.ID == client.ID && c.Principal.IsBare })
	switch {
	case hasKey && runsBare && isOtherRestricted:
		return lang.T("%[1]s was started without its key, so it gets no more than Any other agent. Quit %[1]s fully and start it again.", client.Title)
	case !hasKey && (isRestricted || entry != nil || runsBare):
		return lang.T("%[1]s has no entry with its own key, so the rule for Any other agent applies to it. Connect it anew in Cubby's window or menu, or with cubby connect %[2]s. Then restart %[1]s.", client.Title, clientconfig.InCommand(client.ID))
	}
	return ""
}

// Allow sets the browsers that a client may see and use. Its calls to any other end at once.
func (o *Owner) Allow(_ context.Context, a Allowance) (Access, error) {
	known := ruledAgents(o.c.Installation.AgentsInWSL(), o.c.Credentials.Roster.Copies())
	var choices []string
	for _, client := range known {
		choices = append(choices, client.ID)
	}
	at := slices.Index(choices, a.Client)
	if at < 0 {
		return Access{}, fault.New(fault.InvalidArgument, "There is no client %q. Use one of: %s.", a.Client, strings.Join(choices, ", "))
	}
	if a.All && len(a.Names) > 0 {
		return Access{}, fault.New(fault.InvalidArgument, "Give either all, none, or the names of browsers. Nothing was changed.")
	}
	var ids []string
	for _, name := range a.Names {
		supervisor, err := o.c.Registry.Find(name)
		if err != nil {
			return Access{}, err
		}
		ids = append(ids, supervisor.ID())
	}
	unlisted := o.unlistedIDs()
	change := func(rules *policy.Rules) {
		// A list of names says nothing about a browser that the person cannot name now. No list at all means none.
		for _, id := range rules.Allowed[a.Client] {
			if a.Names != nil && slices.Contains(unlisted, id) {
				ids = append(ids, id)
			}
		}
		policy.AllowOnly(a.Client, slices.Compact(slices.Sorted(slices.Values(ids))))(rules)
	}
	if a.All {
		change = policy.AllowAll(a.Client)
	}
	wasOtherRestricted := o.c.Rules.Current().IsRestricted(auth.OtherAgent)
	err := o.c.Rules.Apply(change)
	instances, _ := o.c.Registry.Instances()
	rules := o.c.Rules.Current()
	access := standing{rules, o.c.Credentials.Roster, instances, o.c.Agents.Callers(), nil}.accessOf(known[at])
	if a.Client != auth.OtherAgent && !wasOtherRestricted && rules.IsRestricted(auth.OtherAgent) {
		access.Notes = []string{lang.T("Any other agent now sees none of your browsers until you give it some. The same holds for cubby call, and for copied configurations that have no choice of their own.")}
	}
	return access, err
}

// unlistedIDs returns those of the browsers that can come back: the removed ones, and those with a damaged record.
func (o *Owner) unlistedIDs() []string {
	store := o.c.Registry.Store
	ids := store.DamagedIDs()
	for _, removed := range store.Removed() {
		if id := removed.Instance().ID(); !store.Has(id) { // version 0.1.0 gave an ID twice
			ids = append(ids, id)
		}
	}
	return ids
}

// SiteList gives agents all sites in a browser, or else only these hosts, as the person typed them.
type SiteList struct {
	Name  string   `json:"name"`
	All   bool     `json:"all,omitempty"`
	Hosts []string `json:"hosts,omitempty"`
}

// SetSites sets the sites that agents may use in a browser. If that takes any away, the calls in that browser end at once.
func (o *Owner) SetSites(_ context.Context, list SiteList) (Outcome, error) {
	// An empty list, as from a form left blank, must not mean all.
	if list.All == (len(list.Hosts) > 0) {
		return Outcome{}, fault.New(fault.InvalidArgument, "Give either all, or at least one site. Nothing was changed.")
	}
	sites, err := policy.ParseSites(list.Hosts)
	if err != nil {
		return Outcome{}, err
	}
	return o.change(list.Name, func(s *browsers.Supervisor) error { return o.c.Rules.Apply(policy.LimitSites(s.ID(), sites)) })
}

// DescribeSites says in a sentence which sites agents may use in the browser.
func (b Browser) DescribeSites() string {
	if len(b.Sites) == 0 {
		return lang.T("In %q, agents may use all sites.", b.Name)
	}
	return lang.T("In %q, agents may use only these sites, with their subdomains: %s", b.Name, b.Sites.String())
}
