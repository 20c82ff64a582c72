package browsers

import (
	"context"
	"encoding/json"
	"regexp"

	"cubby/bridge"
)

// firstTab is a tab of a browser that has just started.
type firstTab struct {
	ID  int
	URL string
}

func awaitTabs(ctx context.Context, link Link) []firstTab {
	var listed struct{ Tabs []firstTab }
	// The extension can connect before the first window is there.
	waitUntil(ctx, reconnectWait, func() bool {
		reply, err := link.Call(ctx, bridge.Request{Method: "tabs", Params: struct{}{}, Timeout: reconnectWait})
		return err != nil || json.Unmarshal(reply.Result, &listed) != nil || len(listed.Tabs) > 0
	})
	return listed.Tabs
}

// show sends the tab to url. As on the command line, the page need not load.
func (tab firstTab) show(ctx context.Context, link Link, url string) {
	_, _ = link.Call(ctx, bridge.Request{Method: "navigate", Params: map[string]any{"tabId": tab.ID, "url": url}, Timeout: reconnectWait})
}

var newTabPage = regexp.MustCompile(`^(chrome|edge|brave)://new-?tab`)

// replaceNewTabPage shows url in a browser that turned out to have no tab to restore.
func (s *Supervisor) replaceNewTabPage(ctx context.Context, url string) {
	if link := s.Links(s.id); link != nil {
		if tabs := awaitTabs(ctx, link); len(tabs) == 1 && newTabPage.MatchString(tabs[0].URL) {
			tabs[0].show(ctx, link, url)
		}
	}
}
