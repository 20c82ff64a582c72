package browsers

import (
	"context"
	"encoding/json"
	"time"

	"cubby/bridge"
	"cubby/chrome"
	"cubby/extension"
)

const thumbnailWait = 3 * time.Second

// SetColor gives the browser's icons this colour now, and its frame at the next start.
func (s *Supervisor) SetColor(color string) error {
	if err := s.Update(func(instance *chrome.Instance) { instance.Color, instance.Recolored = color, true }); err != nil {
		return err
	}
	s.warn("extension not recoloured", s.writeExtension(true))
	return s.withRecord(s.rewriteShortcut)
}

// startedInColor ends a recolouring, so that later starts leave a theme that the person has chosen since.
func (s *Supervisor) startedInColor(started chrome.Instance) {
	if started.Recolored {
		s.warn("record not updated", s.Update(func(now *chrome.Instance) { now.Recolored = now.Color != started.Color }))
	}
}

// Thumbnail returns a small JPEG of the active tab, or nil. It waits for no connection and no other operation.
func (s *Supervisor) Thumbnail(ctx context.Context) []byte {
	link := s.Links(s.id)
	if link == nil || link.Info().Build != extension.Build() {
		return nil
	}
	var taken struct{ JPEG []byte }
	reply, err := link.Call(ctx, bridge.Request{Method: "thumbnail", Timeout: thumbnailWait})
	if err != nil || json.Unmarshal(reply.Result, &taken) != nil {
		return nil
	}
	return taken.JPEG
}
