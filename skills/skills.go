// Package skills holds the skill that teaches an agent to use Cubby well.
package skills

import _ "embed"

// Cubby is the text of cubby/SKILL.md.
//
//go:embed cubby/SKILL.md
var Cubby []byte
