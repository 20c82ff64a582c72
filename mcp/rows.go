package mcp

import (
	"encoding/json"

	"cubby/internal/policy"
)

// effectOfExtract counts turning pages as acting. Without that, it only scrolls.
func effectOfExtract(c *call) policy.Effect {
	if c.args.has("next") {
		return acts
	}
	return reads
}

func saveRows(_ *call, result json.RawMessage) (any, error) { return result, nil }
