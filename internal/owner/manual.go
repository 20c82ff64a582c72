package owner

import (
	"context"
	"path/filepath"

	"cubby/internal/lang"
	"cubby/internal/manual"
	"cubby/internal/platform/shell"
)

// OpenManual shows the manual in the person's language, in their usual browser.
func (o *Owner) OpenManual(context.Context, None) (None, error) {
	first, err := manual.Write(filepath.Join(o.c.Home.Logs(), "manual"), lang.Current())
	if err != nil {
		return None{}, err
	}
	return None{}, shell.Open(first)
}
