package owner

import (
	"context"
	"regexp"
	"strings"

	"cubby/chrome"
	"cubby/internal/browsers"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/platform/shell"
)

// SetColor is the method of Owner with the same name.
var SetColor = operation("color", (*Owner).SetColor)

// Colors lists the colours that new browsers get, as "#rrggbb".
func Colors() []string { return chrome.Palette() }

func isColor(text string) bool { return regexp.MustCompile(`^#[0-9a-f]{6}$`).MatchString(text) }

// SetColor gives a browser's frame and icons another colour, written as "#rrggbb".
func (o *Owner) SetColor(_ context.Context, t Text) (Outcome, error) {
	color := strings.ToLower(strings.TrimSpace(t.Text))
	if !isColor(color) {
		return Outcome{}, fault.New(fault.InvalidArgument, "%.40q is not a colour. Write it like #2563eb.", t.Text)
	}
	return o.on(t.Name, func(s *browsers.Supervisor) (notes []lang.Message, err error) {
		instance, err := s.Instance()
		if err != nil || instance.Color == color {
			return nil, err
		}
		if s.State(instance) != browsers.Closed {
			notes = append(notes, lang.NewMessage("The browser's frame takes the colour when it is next opened."))
		}
		defer shell.RefreshIcons()
		return notes, s.SetColor(color)
	})
}

// Thumbnail returns a small JPEG of a browser's active tab, or nil where none can be taken without disturbing.
// It has no route, because no pause and no site rule applies to it.
func (o *Owner) Thumbnail(ctx context.Context, n Named) ([]byte, error) {
	supervisor, err := o.c.Registry.Find(n.Name)
	if err != nil {
		return nil, err
	}
	return supervisor.Thumbnail(ctx), nil
}
