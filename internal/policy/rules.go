package policy

import (
	"maps"
	"slices"
)

// Rules is what the person has taken away from agents, by browser ID. A Store never changes a value that it has handed out.
type Rules struct {
	// Revision counts the changes since Cubby started.
	Revision  int64 `json:"-"`
	PausedAll bool  `json:"pausedAll"`
	// Paused has true for a browser with a pause of its own, and false for one that was resumed during PausedAll.
	Paused map[string]bool `json:"paused"`
	// Modes has an entry for each browser that is not simply Full.
	Modes map[string]Modes `json:"modes,omitempty"`
	// Sites has an entry for each browser in which agents may use only some.
	Sites map[string]Sites `json:"sites,omitempty"`
	// Allowed has an entry for each client that the person has restricted, with the IDs of the browsers that it may see and use.
	Allowed map[string][]string `json:"allowed,omitempty"`
	// AllowedAll has "other" and the copied configurations, where the person has given them all browsers.
	AllowedAll map[string]bool `json:"allowedAll,omitempty"`
	// Created has the browsers that a client has created while it was held to the rule of "other": as a copy, or without its key.
	Created map[string][]string `json:"created,omitempty"`
}

// IsPaused reports whether agents are kept out of the browser.
func (r Rules) IsPaused(id string) bool {
	if paused, hasOwn := r.Paused[id]; hasOwn {
		return paused
	}
	return r.PausedAll
}

func (r Rules) clone() Rules {
	next := Rules{PausedAll: r.PausedAll, Paused: map[string]bool{}, Modes: map[string]Modes{}, Sites: map[string]Sites{}, AllowedAll: map[string]bool{}}
	maps.Copy(next.Paused, r.Paused)
	maps.Copy(next.Modes, r.Modes)
	maps.Copy(next.Sites, r.Sites)
	maps.Copy(next.AllowedAll, r.AllowedAll)
	next.Allowed, next.Created = cloneLists(r.Allowed), cloneLists(r.Created)
	return next
}

func cloneLists(lists map[string][]string) map[string][]string {
	cloned := map[string][]string{}
	for client, ids := range lists {
		cloned[client] = append([]string{}, ids...)
	}
	return cloned
}

// Change edits a copy of the rules.
type Change func(*Rules)

// PauseAll sets or lifts the pause of all browsers. A browser's own pause outlasts it.
func PauseAll(paused bool) Change {
	return func(r *Rules) {
		r.PausedAll = paused
		maps.DeleteFunc(r.Paused, func(_ string, isOwnPause bool) bool { return !isOwnPause })
	}
}

// ResumeAll lifts every pause.
func ResumeAll(r *Rules) {
	r.PausedAll = false
	clear(r.Paused)
}

// Pause pauses or resumes one browser.
func Pause(id string, paused bool) Change { return func(r *Rules) { r.Paused[id] = paused } }

// LimitSites lets agents use only these sites in one browser, or without any, all.
func LimitSites(id string, sites Sites) Change {
	return func(r *Rules) {
		if r.Sites[id] = sites; len(sites) == 0 {
			delete(r.Sites, id)
		}
	}
}

// mentions reports whether any rule is about this browser.
func (r Rules) mentions(id string) bool {
	_, hasPause := r.Paused[id]
	_, hasModes := r.Modes[id]
	return hasPause || hasModes || r.Sites[id] != nil || isListed(r.Allowed, id) || isListed(r.Created, id)
}

func isListed(lists map[string][]string, id string) bool {
	return slices.Contains(slices.Concat(slices.Collect(maps.Values(lists))...), id)
}

func forget(id string) Change {
	return func(r *Rules) {
		delete(r.Paused, id)
		delete(r.Modes, id)
		delete(r.Sites, id)
		for _, lists := range []map[string][]string{r.Allowed, r.Created} {
			for client, ids := range lists {
				lists[client] = slices.DeleteFunc(ids, func(other string) bool { return other == id })
			}
		}
	}
}
