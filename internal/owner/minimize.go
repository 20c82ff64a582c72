package owner

import (
	"context"
	"time"

	"cubby/bridge"
	"cubby/internal/browsers"
)

// Minimize is for the self-test.
var Minimize = operation("minimize", (*Owner).Minimize)

// Minimize minimises all windows of a browser.
func (o *Owner) Minimize(ctx context.Context, n Named) (Outcome, error) {
	return o.change(n.Name, func(s *browsers.Supervisor) error {
		link, err := s.Connect(ctx)
		if err == nil {
			_, err = link.Call(ctx, bridge.Request{Method: "minimize", Params: None{}, Timeout: 10 * time.Second})
		}
		return err
	})
}
