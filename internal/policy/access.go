package policy

import (
	"slices"

	"cubby/internal/auth"
)

// browsersOf returns the browsers that a client is kept to, if it is.
// Once any agent is restricted, so is "other", or that agent could get round its rule by leaving out its name.
func (r Rules) browsersOf(client string) (ids []string, isRestricted bool) {
	if ids, hasOwn := r.Allowed[client]; hasOwn {
		return ids, true
	}
	switch {
	case r.AllowedAll[client]:
		return nil, false
	case auth.FollowsOther(client):
		ids, isRestricted = r.browsersOf(auth.OtherAgent)
		return slices.Concat(ids, r.Created[client]), isRestricted
	}
	return nil, client == auth.OtherAgent && len(r.Allowed) > 0
}

// HasRuleFor reports whether the browsers of a client have been chosen for it in particular.
func (r Rules) HasRuleFor(client string) bool {
	_, hasOwn := r.Allowed[client]
	return hasOwn || r.AllowedAll[client]
}

// IsRestricted reports whether a client is kept to some browsers.
func (r Rules) IsRestricted(client string) bool {
	_, isRestricted := r.browsersOf(client)
	return isRestricted
}

// Allows reports whether a client may see and use a browser.
func (r Rules) Allows(client, id string) bool {
	ids, isRestricted := r.browsersOf(client)
	return !isRestricted || slices.Contains(ids, id)
}

// Restricts is IsRestricted for an agent that calls. Anybody can name a client, so one without its key is held to the rule of "other" too.
func (r Rules) Restricts(agent auth.Principal) bool {
	return agent.Kind != auth.Person && (r.IsRestricted(agent.ID) || agent.IsBare && r.IsRestricted(auth.OtherAgent))
}

// Admits is Allows for an agent that calls. The person's own runs see every browser.
func (r Rules) Admits(agent auth.Principal, id string) bool {
	if agent.Kind == auth.Person {
		return true
	}
	return r.Allows(agent.ID, id) && (!agent.IsBare || r.Allows(auth.OtherAgent, id) || slices.Contains(r.Created[agent.ID], id))
}

// AllowOnly lets a client use only these browsers, which may be none.
func AllowOnly(client string, ids []string) Change {
	return func(r *Rules) {
		r.Allowed[client] = append([]string{}, ids...)
		delete(r.AllowedAll, client)
	}
}

// AllowAll lets a client use every browser, later ones too.
func AllowAll(client string) Change {
	return func(r *Rules) {
		delete(r.Allowed, client)
		if client == auth.OtherAgent || auth.FollowsOther(client) {
			r.AllowedAll[client] = true
		}
	}
}

// AllowCreated lets a restricted agent use the browser that it has created.
func AllowCreated(agent auth.Principal, id string) Change {
	return func(r *Rules) {
		// Such an agent without a rule of its own has to go on following that of "other".
		followsOther := auth.FollowsOther(agent.ID) && !r.HasRuleFor(agent.ID)
		if ids, _ := r.browsersOf(agent.ID); !followsOther && !r.Allows(agent.ID, id) {
			r.Allowed[agent.ID] = append(slices.Clone(ids), id)
		}
		if !r.Admits(agent, id) {
			r.Created[agent.ID] = append(r.Created[agent.ID], id)
		}
	}
}
