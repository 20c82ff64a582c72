package mcp

import "cubby/internal/fault"

type errorCode struct {
	code  fault.Code
	about string
}

// errorCodes are all that a client can get, from Cubby or from the worker.
var errorCodes = []errorCode{
	{fault.InvalidArgument, "A wrong, missing or unknown argument, or a selector that is not CSS."},
	{fault.UnknownInstance, "No browser has this name."},
	{fault.NotConnected, "The browser is closed, its extension is missing or outdated, or the connection was lost during the call."},
	{"tab_not_found", "The tab has closed."},
	{"tab_changed", "The call gave no `tabId`, and Cubby [cannot tell which tab it means](sharing.md#which-tab-a-call-goes-to): the user has gone to another tab, or the caller's own has closed. Nothing was done."},
	{"page_not_accessible", "A protected page, an error page, a crashed tab, or a PDF whose file the browser has not kept."},
	{"element_not_found", "Nothing matched within 3 s, a selector has come to mean another row, or a ref is stale."},
	{"ambiguous", "A text, label or row target fits several elements. The message lists up to ten, each with its ref and its row."},
	{"element_not_actionable", "The element is disabled or read-only, real input cannot reach it, or the page dropped the value."},
	{"navigation_failed", "The address did not load."},
	{"script_error", "The script threw, or its result has no JSON form."},
	{"dialog_open", "A dialog, or the print dialog, has stopped the page."},
	{fault.Timeout, "The deadline passed: 30 s, plus any wait that the call asked for."},
	{fault.BrowserNotFound, "No browser is installed."},
	{fault.BrowserFailed, "The browser exits at once."},
	{fault.BrowserRunning, "The user's own Chrome is open, so its profile cannot be copied."},
	{fault.Paused, "The user has paused agents."},
	{fault.Forbidden, "The mode of the browser or the site, another rule or a setting does not allow it, or the user has disconnected the agent."},
	{fault.OtherAccount, "The site's account check last found another account, so nothing was done. Reads and navigation still work."},
	{fault.SignedOut, "In a run: the site's account check found nobody signed in, so the step was not done."},
	{fault.AccountUnknown, "In a run: the site's account check could not tell who is signed in, so the step was not done."},
	{fault.NoAnswer, "In a run: the site did not answer the row's last input, and no wait has confirmed it, so the row is unconfirmed."},
	{fault.NeedsApproval, "The call is held for the user, and nothing was done. The same call again goes on waiting."},
	{fault.Declined, "The user has refused a held call. The message has their comment."},
	{fault.Busy, "Too many calls are in flight."},
	{fault.NotRunning, "The stdio relay could not start Cubby."},
	{fault.Storage, "A file could not be read or written."},
	{fault.Cancelled, "The client gave up."},
	{fault.Internal, "A fault in Cubby."},
}
