package proxy

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	socks "golang.org/x/net/proxy"

	"cubby/internal/fault"
)

// connectWait ends before Chrome's own wait for a proxy does, which can be as short as 8 seconds.
const connectWait = 7 * time.Second

// tunnelWait is how long a proxy gets to reach a site. It ends before an agent's call does, which can then name the cause.
const tunnelWait = 20 * time.Second

// maxAnswer limits the head of a proxy's answer, in bytes.
const maxAnswer = 64 << 10

// Failure says why a request did not get through a proxy. It holds nothing that the proxy wrote, which could repeat the password.
type Failure int

// The failures.
const (
	WrongPassword Failure = iota + 1
	Unreachable
	Untrusted
	NotUnderstood
	NoAnswer
	SiteNotReached
)

func (f Failure) Error() string { return f.Explain().Error() }

// Explain names the cause.
func (f Failure) Explain() *fault.Error {
	switch f {
	case WrongPassword:
		return fault.Note("The proxy refused the user name or password.")
	case Unreachable:
		return fault.Note("The proxy cannot be reached. It is down, or its host or port is wrong.")
	case Untrusted:
		return fault.Note("No trusted, secure connection to the proxy could be made. Its certificate is not valid, or its address has to start with http:// instead.")
	case NotUnderstood:
		return fault.Note("The proxy gave no proper answer. It is out of order, or of another kind: check whether it is http:// or socks5://.")
	case NoAnswer:
		return fault.Note("No answer came through the proxy in time. The proxy or the site is slow, or the proxy is of another kind: check whether it is http:// or socks5://.")
	case SiteNotReached:
	}
	return fault.Note("The proxy answers, but could not reach the site or does not allow it.")
}

// connect opens a connection to the proxy itself.
func (a Address) connect(ctx context.Context) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectWait)
	defer cancel()
	conn, err := (&net.Dialer{}).DialContext(ctx, "tcp", a.Host)
	if err != nil {
		return nil, Unreachable
	}
	if a.Scheme != "https" {
		return conn, nil
	}
	secure := tls.Client(conn, &tls.Config{ServerName: a.url().Hostname()})
	if secure.HandshakeContext(ctx) != nil {
		_ = conn.Close()
		return nil, Untrusted
	}
	return secure, nil
}

// tunnel connects to a site's host and port through the proxy, which also resolves the name.
func (a Address) tunnel(ctx context.Context, site string) (net.Conn, error) {
	conn, err := a.connect(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, tunnelWait)
	defer cancel()
	stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
	if a.Scheme == "socks5" {
		err = a.askSOCKS(conn, site)
	} else {
		err = a.askHTTP(conn, site)
	}
	if !stop() {
		err = NoAnswer
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

// opened gives the SOCKS library a connection that exists already.
type opened struct{ conn net.Conn }

func (o opened) Dial(string, string) (net.Conn, error) { return o.conn, nil }

func (a Address) askSOCKS(conn net.Conn, site string) error {
	var auth *socks.Auth
	if a.User != "" {
		auth = &socks.Auth{User: a.User, Password: a.Password}
	}
	dialer, err := socks.SOCKS5("tcp", a.Host, auth, opened{conn})
	if err == nil {
		_, err = dialer.Dial("tcp", site)
	}
	// The library's errors have no types.
	switch cause := errors.Unwrap(err); {
	case err == nil:
		return nil
	case cause == nil:
	case strings.Contains(cause.Error(), "authentication"), strings.Contains(cause.Error(), "username/password"):
		return WrongPassword
	case strings.HasPrefix(cause.Error(), "unknown error"):
		return SiteNotReached
	}
	return NotUnderstood
}

func (a Address) askHTTP(conn net.Conn, site string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: site}, Host: site, Header: http.Header{"User-Agent": {""}}}
	if a.User != "" {
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(a.User+":"+a.Password)))
	}
	if request.Write(conn) != nil {
		return NotUnderstood
	}
	// Reading ahead loses nothing: in all that a browser speaks, the site waits for it to begin.
	answer, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, maxAnswer)), request) //nolint:bodyclose // the body is the tunnel
	switch {
	case err != nil:
		return NotUnderstood
	case answer.StatusCode == http.StatusProxyAuthRequired, answer.StatusCode == http.StatusUnauthorized:
		return WrongPassword
	case answer.StatusCode != http.StatusOK:
		return SiteNotReached
	}
	return nil
}

// RoundTrip sends one request through the proxy. It reuses no connection, and so never repeats a request.
func (a Address) RoundTrip(request *http.Request) (*http.Response, error) {
	transport := &http.Transport{DisableKeepAlives: true, DisableCompression: true}
	// Many HTTP proxies allow no tunnel to port 80, so they get a plain request as it is.
	if a.Scheme == "socks5" || request.URL.Scheme != "http" {
		transport.DialContext = func(_ context.Context, _, site string) (net.Conn, error) { return a.tunnel(request.Context(), site) }
		return transport.RoundTrip(request)
	}
	plain := a.url()
	plain.Scheme = "http" // connect adds any TLS
	transport.Proxy = http.ProxyURL(plain)
	transport.DialContext = func(context.Context, string, string) (net.Conn, error) { return a.connect(request.Context()) }
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, failureOf(err, NotUnderstood)
	}
	if response.StatusCode == http.StatusProxyAuthRequired || response.StatusCode == http.StatusUnauthorized && a.refusesPassword(request) {
		_ = response.Body.Close()
		return nil, WrongPassword
	}
	return response, nil
}

// refusesPassword tells a site's 401 from that of a proxy such as Tinyproxy. Only the proxy answers a request for a tunnel.
func (a Address) refusesPassword(request *http.Request) bool {
	port := request.URL.Port()
	if port == "" {
		port = "80"
	}
	conn, err := a.tunnel(request.Context(), net.JoinHostPort(request.URL.Hostname(), port))
	if err == nil {
		_ = conn.Close()
	}
	return errors.Is(err, WrongPassword)
}

func failureOf(err error, otherwise Failure) Failure {
	if failure, ok := errors.AsType[Failure](err); ok {
		return failure
	}
	return otherwise
}
