package server

import (
	"context"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"

	"cubby/extension"
	"cubby/internal/auth"
	"cubby/internal/clientconfig"
	"cubby/internal/fault"
	"cubby/internal/owner"
	"cubby/mcp"
)

const (
	extensionRoute = "/extension"
	relayRoute     = "/relay/"
)

// guard stands in front of every route. It keeps out web pages, DNS rebinding and anyone without
// a token, and gives the request its principal. An extension proves itself in its own handshake instead.
// The window's page and files hold no data, and need no token.
func guard(credentials *auth.Credentials, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		holder, valid := credentials.Identify(presentedToken(r))
		switch {
		case !isLoopbackHost(r.Host):
			http.Error(w, "Cubby answers only to 127.0.0.1 and localhost.", http.StatusForbidden)
		case r.URL.Path == extensionRoute && origin == extension.Origin:
			next.ServeHTTP(w, r.WithContext(auth.WithPrincipal(r.Context(), auth.Principal{Kind: auth.Extension})))
		case strings.HasPrefix(r.URL.Path, owner.WindowRoute) && isFromTheWindow(r):
			next.ServeHTTP(w, r.WithContext(auth.WithPrincipal(r.Context(), credentials.Windows.Identify(presentedToken(r)))))
		case r.URL.Path == extensionRoute || r.Header.Get("Sec-Fetch-Site") != "" || (origin != "" && origin != "http://"+r.Host):
			http.Error(w, "Web pages may not call Cubby.", http.StatusForbidden)
		case valid == nil:
			// No WWW-Authenticate challenge: clients would take it for the start of OAuth.
			http.Error(w, "The token is missing or wrong, or the user has disconnected it. Use Copy MCP configuration in Cubby's menu, or read endpoint.json in its data folder.", http.StatusUnauthorized)
		default:
			principal, err := principalOf(credentials.Roster, holder, r)
			if err != nil {
				http.Error(w, err.Error(), http.StatusForbidden)
				return
			}
			ctx, cancel := context.WithCancel(auth.WithPrincipal(r.Context(), principal))
			defer cancel()
			defer context.AfterFunc(valid, cancel)()
			// A stream ends with its agent. A call is ended by the gate instead, so that its reply says why.
			if r.Method == http.MethodGet {
				defer principal.AfterDisconnect(cancel)()
			}
			next.ServeHTTP(w, r.WithContext(ctx))
		}
	})
}

// isFromTheWindow is false for what a page of another origin has asked for, another port included, and for any frame.
func isFromTheWindow(r *http.Request) bool {
	return slices.Contains([]string{"", "http://" + r.Host}, r.Header.Get("Origin")) &&
		slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site")) &&
		slices.Contains([]string{"", "document", "empty", "script", "style", "image"}, r.Header.Get("Sec-Fetch-Dest"))
}

// clientIDs are those that a relay can name.
var clientIDs = sync.OnceValue(clientconfig.IDs)

// principalOf lets a relay that has the shared token name its client. Any other request is that of its token's holder.
func principalOf(roster *auth.Roster, holder auth.Principal, r *http.Request) (auth.Principal, error) {
	id := r.Header.Get(mcp.ClientHeader)
	switch {
	case holder.ID != auth.OtherAgent || !strings.HasPrefix(r.URL.Path, relayRoute) || id == "" || id == auth.OtherAgent:
		return holder, nil
	case !slices.Contains(clientIDs(), id) && !clientconfig.IsInWSL(id):
		return auth.Principal{}, fault.New(fault.Forbidden, "The running Cubby does not know this client's ID. Quit it and start it again.")
	}
	return roster.Admit(id, r.Header.Get(mcp.KeyHeader))
}

// only lets one kind of principal use a route.
func only(kind auth.Kind, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if auth.PrincipalOf(r.Context()).Kind != kind {
			http.Error(w, "This token does not open this route. An agent's token is for MCP alone; the rest is the user's, through Cubby's menu.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isLoopbackHost(hostPort string) bool {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		host = hostPort
	}
	return host == "127.0.0.1" || host == "::1" || strings.EqualFold(host, "localhost")
}

func presentedToken(r *http.Request) string {
	if rest, inPath := strings.CutPrefix(r.URL.Path, "/t/"); inPath {
		token, _, _ := strings.Cut(rest, "/")
		return token
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}
