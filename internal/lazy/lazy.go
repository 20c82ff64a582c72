// Package lazy keeps work out of the program's start, which every relay pays for again.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles an expression at its first use.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
