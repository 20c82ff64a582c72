package owner

import (
	"context"
	"slices"
	"strings"

	"cubby/chrome"
	"cubby/internal/auth"
	"cubby/internal/browsers"
	"cubby/internal/clients"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/policy"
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
	// Warning says why a restriction may not reach the client, in the person's language.
	Warning string `json:"warning,omitempty"`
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

// ruledClients are those that a rule can be about.
func ruledClients() []clients.Client {
	return append(clients.All(), clients.Client{ID: auth.OtherAgent, Title: lang.T("Any other agent")})
}

func accessOfAll(rules policy.Rules, instances []chrome.Instance) (all []Access) {
	for _, client := range ruledClients() {
		all = append(all, accessOf(client, rules, instances))
	}
	return all
}

func accessOf(client clients.Client, rules policy.Rules, instances []chrome.Instance) Access {
	access := Access{Client: client.ID, Title: client.Title, All: !rules.IsRestricted(client.ID), Names: []string{}}
	for _, instance := range instances {
		if rules.Allows(client.ID, instance.ID()) {
			access.Names = append(access.Names, instance.Name)
		}
	}
	if !access.All && client.ID != auth.OtherAgent {
		access.Warning = missingID(client)
	}
	return access
}

// missingID warns of a client that would connect as "other", or is "".
func missingID(client clients.Client) string {
	if client.File == "" {
		return lang.T("Cubby cannot see the entry in %[1]s. The rule for it holds only if that entry has --client %[2]s. To get such an entry, connect it in Cubby's window or menu, or run: cubby connect %[2]s", client.Title, client.ID)
	}
	if entry, _ := client.Entry(); entry != nil && strings.Contains(strings.ReplaceAll(strings.Join(entry.Args, " "), "=", " ")+" ", "--client "+client.ID+" ") {
		return ""
	}
	return lang.T("%[1]s has no entry for Cubby with its ID, so it counts as \"other\" and the rule for it does not hold yet. Connect it anew in Cubby's window or menu, or with cubby connect %[2]s. Then restart %[1]s.", client.Title, client.ID)
}

// Allow sets the browsers that a client may see and use. Its calls to any other end at once.
func (o *Owner) Allow(_ context.Context, a Allowance) (Access, error) {
	known := ruledClients()
	at := slices.IndexFunc(known, func(client clients.Client) bool { return client.ID == a.Client })
	if at < 0 {
		return Access{}, fault.New(fault.InvalidArgument, "There is no client %q. Use one of: %s.", a.Client, strings.Join(append(clients.IDs(), auth.OtherAgent), ", "))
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
	err := o.c.Rules.Apply(change)
	instances, _ := o.c.Registry.Instances()
	return accessOf(known[at], o.c.Rules.Current(), instances), err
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
