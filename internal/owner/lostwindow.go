package owner

import (
	"context"
	"log/slog"

	"cubby/chrome"
)

// ReplaceLostWindow puts a new window in the place of one that is open, but no longer signed in.
func (o *Owner) ReplaceLostWindow(ctx context.Context) {
	if o.window.isAttached() || !chrome.AppWindowIn(o.c.Home.Path("window")).Running() {
		return
	}
	if _, err := o.OpenWindow(ctx, None{}); err != nil {
		slog.Warn("the window was not replaced", "error", err)
	}
}
