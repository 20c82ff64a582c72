package owner

import (
	"context"

	"cubby/internal/fault"
	"cubby/internal/policy"
)

// Duplicate is the operation of that name.
var Duplicate = operation("duplicate", (*Owner).Duplicate)

// Duplicate adds a closed browser named t.Text, with the settings, rules, groups and bookmarks of another, and none of its logins.
func (o *Owner) Duplicate(ctx context.Context, t Text) (Outcome, error) {
	original, err := o.c.Registry.Find(t.Name)
	if err != nil {
		return Outcome{}, err
	}
	if err := o.c.Rules.Damage(); err != nil {
		return Outcome{}, err
	}
	var ruled string
	notes, err := o.c.Registry.Duplicate(ctx, original, t.Text, func(id string) error {
		ruled = id
		if o.c.Rules.Apply(policy.Duplicate(original.ID(), id)) != nil {
			return fault.New(fault.Storage, "The browser was not duplicated, because its rules could not be saved. Check that Cubby's data folder has room and can be written.")
		}
		return nil
	})
	if err != nil && ruled != "" && !o.c.Registry.Store.Has(ruled) {
		o.c.Rules.Forget(ruled)
	}
	return o.after(t.Text, notes, err)
}
