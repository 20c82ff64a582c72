package proxy

import (
	"context"
	"errors"
	"net/http"
	"time"

	"cubby/internal/fault"
)

const checkWait = 15 * time.Second

// Check asks for a page through the proxy, once and without cookies, and says what came of it.
// If page is no web address, it only connects to the proxy.
func (a Address) Check(ctx context.Context, page string) (works bool, finding *fault.Error) {
	ctx, cancel := context.WithTimeout(ctx, checkWait)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, page, nil)
	if err != nil || request.URL.Scheme != "http" && request.URL.Scheme != "https" || a.Scheme == "socks4" {
		return false, a.checkPort(ctx)
	}
	site := request.URL.Host
	response, err := a.RoundTrip(request)
	if failure, isProxys := errors.AsType[Failure](err); ctx.Err() != nil && err != nil {
		return false, NoAnswer.Explain()
	} else if isProxys {
		return false, failure.Explain()
	} else if err != nil {
		return false, fault.Note("The proxy accepted the connection, but %s gave no proper answer, or its certificate is not trusted.", site)
	}
	_ = response.Body.Close()
	// Without a tunnel, the proxy's own error page looks like the site's.
	if response.StatusCode >= http.StatusBadRequest && a.Scheme != "socks5" && request.URL.Scheme == "http" {
		return false, fault.Note("The request for %s was answered with error %d, by the proxy or by the site. Open the browser to see the page.", site, response.StatusCode)
	}
	return true, fault.Note("The proxy works: %s answered through it.", site)
}

func (a Address) checkPort(ctx context.Context) *fault.Error {
	conn, err := a.connect(ctx)
	if err != nil {
		return failureOf(err, Unreachable).Explain()
	}
	_ = conn.Close()
	if a.Scheme == "socks4" {
		return fault.Note("The proxy's port is open. Cubby cannot test a SOCKS4 proxy any further, so open the browser to try it.")
	}
	return fault.Note("The proxy's port is open, but nothing more was tested. Give this browser a web address as its start page, and test again.")
}
