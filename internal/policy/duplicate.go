package policy

import (
	"maps"
	"slices"
)

// Duplicate gives a new browser every rule of another: its pause, modes and sites, and the agents that may use it.
// That the original was resumed while all are paused does not carry over.
func Duplicate(original, id string) Change {
	return func(r *Rules) {
		forget(id)(r)
		if r.Paused[original] {
			Pause(id, true)(r)
		}
		modes := r.Modes[original]
		modes.Sites = maps.Clone(modes.Sites)
		SetModes(id, modes)(r)
		LimitSites(id, slices.Clone(r.Sites[original]))(r)
		for _, lists := range []map[string][]string{r.Allowed, r.Created} {
			for client, ids := range lists {
				if slices.Contains(ids, original) {
					lists[client] = append(ids, id)
				}
			}
		}
	}
}
