package gate

import (
	"cubby/internal/fault"
	"cubby/internal/policy"
)

// refuseOwnAddress keeps a call from opening the person's window. The extension deals with a tab that gets there by other ways.
func (g *Gate) refuseOwnAddress(addresses []string) error {
	for _, address := range addresses {
		if policy.MayLeadTo(address, g.Address()) {
			return fault.New(fault.Forbidden, "That is Cubby's own address, which is for the user alone, so nothing was done. Give another.")
		}
	}
	return nil
}
