package browsers

import (
	"context"
	"encoding/json"
	"regexp"
	"time"

	"cubby/bridge"
)

// firstTab is a tab of a browser that has just started.
type firstTab struct {
	ID  int
	URL string
}

func awaitTabs(ctx context.Context, link Link, timeout time.Duration) (tabs []firstTab, err error) {
	var listed struct{ Tabs []firstTab }
	// The extension can connect before the first window is there.
	waitUntil(ctx, reconnectWait, func() bool {
		var reply bridge.Reply
		reply, err = link.Call(ctx, bridge.Request{Method: "tabs", Params: struct{}{}, Timeout: timeout})
		return err != nil || json.Unmarshal(reply.Result, &listed) != nil || len(listed.Tabs) > 0
	})
	return listed.Tabs, err
}

// show sends the tab to url, which makes it the caller's own.
func (tab firstTab) show(ctx context.Context, link Link, url string, caller bridge.Caller) error {
	_, err := link.Call(ctx, bridge.Request{Method: "navigate", Params: map[string]any{"tabId": tab.ID, "url": url}, Timeout: reconnectWait, Caller: caller})
	return err
}

var newTabPage = regexp.MustCompile(`^(chrome|edge|brave)://new-?tab`)

// replaceNewTabPage shows url in a browser that turned out to have no tab to restore. The page need not load.
func (s *Supervisor) replaceNewTabPage(ctx context.Context, url string) {
	if link := s.Links(s.id); link != nil {
		if tabs, _ := awaitTabs(ctx, link, reconnectWait); len(tabs) == 1 && newTabPage.MatchString(tabs[0].URL) {
			_ = tabs[0].show(ctx, link, url, bridge.Caller{})
		}
	}
}
