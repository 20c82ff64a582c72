package browsers

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"time"

	"cubby/bridge"
)

// firstTab is a tab of a browser that has just started.
type firstTab struct {
	ID  int
	URL string
	// Run says that the tab is a run's own.
	Run bool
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

// replaceEmptyPage shows url in a browser that had no tab to restore, or only the blank one on which a run had opened it. The page need not load.
func (s *Supervisor) replaceEmptyPage(ctx context.Context, url string) {
	if link := s.Links(s.id); link != nil {
		tabs, _ := awaitTabs(ctx, link, reconnectWait)
		tabs = slices.DeleteFunc(tabs, func(tab firstTab) bool { return tab.Run })
		if len(tabs) == 1 && tabs[0].URL != url && (tabs[0].URL == blankPage || newTabPage.MatchString(tabs[0].URL)) {
			_ = tabs[0].show(ctx, link, url, bridge.Caller{})
		}
	}
}
