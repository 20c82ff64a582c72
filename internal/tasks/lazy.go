package tasks

import (
	"regexp"
	"sync"
)

// lazyRegexp compiles at the first use. Every command and relay loads this package, and few of them fill in a step.
func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
