package mcp

import "cubby/internal/fault"

type errorCode struct {
	code  fault.Code
	about string
}

// errorCodes are all that a client can get, from Cubby or from the worker.
var errorCodes = []errorCode{
	{fault.InvalidArgument, "A wrong, missing or unknown argument, or a selector that is not CSS."},
	{fault.UnknownInstance, "No browser that the agent may use has this name."},
	{fault.NotConnected, "The browser is closed, its extension is missing or outdated, or the connection was lost during the call."},
	{"tab_not_found", "The tab has closed."},
	{"tab_changed", "The call gave no `tabId`, and Cubby [cannot tell which tab it means](sharing.md#which-tab-a-call-goes-to): the user has gone to another tab, or the caller's own has closed. Nothing was done."},
	{"page_not_accessible", "A protected page, an error page, a crashed tab, or a PDF whose file the browser has not kept."},
	{"element_not_found", "Nothing matched within 3 s, a selector has come to mean another row, or a ref is stale."},
	{"ambiguous", "A target fits several elements, or a text several options or passages, or `control_extract` has no `selector` and the page several lists. The message lists up to ten."},
	{"element_not_actionable", "The element is disabled, read-only, hidden or covered, the page dropped the value, or the page has changed since the user's approval."},
	{"navigation_failed", "The address did not load, or loading it would send a form again."},
	{"script_error", "The script threw, or its result has no JSON form."},
	{"dialog_open", "A dialog has stopped the page, or [one of the browser's own boxes](prompts.md) lies over it."},
	{fault.Timeout, "The deadline passed: 30 s, plus any wait that the call asked for."},
	{fault.BrowserNotFound, "No browser is installed."},
	{fault.BrowserFailed, "The browser exits at once, or a policy keeps Cubby from starting it."},
	{fault.BrowserRunning, "The user's own Chrome is open, so its profile cannot be copied."},
	{fault.Paused, "The user has paused agents."},
	{fault.Forbidden, "The mode of the browser or the site, another rule or a setting does not allow it, or the user has disconnected the agent."},
	{fault.OtherAccount, "The site's account check last found another account, so nothing was done. Reads and navigation still work."},
	{fault.SignedOut, "In a run: the site's account check found nobody signed in, so the step was not done."},
	{fault.AccountUnknown, "In a run: the site's account check could not tell who is signed in, so the step was not done."},
	{fault.NoAnswer, "In a run: the site did not answer the row's last input, and no wait has confirmed it, so the row is unconfirmed."},
	{fault.NeedsApproval, "The call is [held for the user](asking.md#held-calls), and nothing was done but a batch's earlier steps. The same call again goes on waiting."},
	{fault.Declined, "The user has refused a held call. The message has their comment."},
	{fault.Busy, "The user is typing, a run has the tab, or too many calls, runs or requests are under way."},
	{fault.NotRunning, "The stdio relay could not start Cubby."},
	{fault.Storage, "A file could not be read or written."},
	{fault.Cancelled, "The client gave up, the run was cancelled, or a held call no longer waits."},
	{fault.Internal, "A fault in Cubby."},
}
