package browsers

import (
	"context"
	"sync"

	"cubby/chrome"
)

// nameClaims keeps two operations from giving one name to two browsers.
type nameClaims struct{ held sync.Map }

// claim waits until nothing else is taking the name.
func (c *nameClaims) claim(ctx context.Context, name string) (release func(), err error) {
	if err := chrome.CheckName(name); err != nil {
		return nil, err
	}
	key, released := chrome.IDOf(name), make(chan struct{})
	for {
		other, isHeld := c.held.LoadOrStore(key, released)
		if !isHeld {
			return func() {
				c.held.Delete(key)
				close(released)
			}, nil
		}
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}
