//go:build unix

package chrome

import (
	"encoding/json"
	"path/filepath"

	"cubby/internal/platform/disk"
)

// policyRoot holds each browser's folder of policies.
var policyRoot = "/etc"

// managed returns a policy as JSON, or nil. Of the files that set it, the last counts.
func (b Browser) managed(name string) (value json.RawMessage) {
	files, _ := filepath.Glob(filepath.Join(policyRoot, b.product().linuxPolicies, "policies", "managed", "*"))
	for _, file := range files {
		var policies map[string]json.RawMessage
		if disk.ReadJSON(file, &policies) == nil && policies[name] != nil {
			value = policies[name]
		}
	}
	return value
}

// policy returns the value of a policy as Windows' registry would hold it, or the items of one that is a list.
func (b Browser) policy(name string) (values []string) {
	switch value := b.managed(name); {
	case value == nil || name == "UserDataDir": // Linux has no such policy
		return nil
	case string(value) == "true":
		return []string{"1"}
	case string(value) == "false":
		return []string{"0"}
	case json.Unmarshal(value, &values) != nil:
		return []string{string(value)}
	}
	return values
}
