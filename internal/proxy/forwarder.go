package proxy

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"strconv"
	"strings"
	"time"
)

// headWait ends a connection on which no request comes. Chrome drops its own unused ones sooner.
const headWait = 5 * time.Minute

// Forwarder is an HTTP proxy on loopback that passes one browser's requests to its real proxy, with the password.
// Chrome takes no password on its command line, and none at all for SOCKS5.
type Forwarder struct {
	upstream Address
	report   Report
	server   *http.Server
	stop     context.CancelFunc
}

// Report is told how each request went. failure is 0 if it got through.
type Report func(failure Failure)

// Forward listens on a port of 127.0.0.1 until Close, or until ctx ends.
func Forward(ctx context.Context, port int, upstream Address, report Report) (*Forwarder, error) {
	listener, err := (&net.ListenConfig{}).Listen(ctx, "tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	f := &Forwarder{upstream: upstream, report: report}
	ctx, f.stop = context.WithCancel(ctx)
	f.server = &http.Server{
		Handler: f, ReadHeaderTimeout: headWait, ErrorLog: silent(),
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	// Chrome repeats a request that fails on a connection which it has used before, even a POST.
	f.server.SetKeepAlivesEnabled(false)
	context.AfterFunc(ctx, func() { _ = f.server.Close() })
	go func() { _ = f.server.Serve(ownUsersOnly{listener}) }()
	return f, nil
}

// The library's messages name sites, which Cubby's log does not.
func silent() *log.Logger { return log.New(io.Discard, "", 0) }

// Close frees the port, and ends all connections.
func (f *Forwarder) Close() {
	f.stop()
	_ = f.server.Close()
}

func (f *Forwarder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodConnect:
		f.serveTunnel(w, r)
	case r.URL.Scheme == "http" && r.URL.Host != "":
		f.servePlain(w, r)
	default: // a web page can send this port only requests of this third kind
		w.WriteHeader(http.StatusForbidden)
	}
}

func (f *Forwarder) fail(r *http.Request, err error) {
	if r.Context().Err() == nil { // else the browser gave up, which says nothing about the proxy
		f.report(failureOf(err, SiteNotReached))
	}
}

func (f *Forwarder) serveTunnel(w http.ResponseWriter, r *http.Request) {
	site, err := f.upstream.tunnel(r.Context(), r.Host)
	if err != nil {
		f.fail(r, err)
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer func() { _ = site.Close() }()
	f.report(0)
	browser, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer func() { _ = browser.Close() }()
	defer context.AfterFunc(r.Context(), func() { _, _ = site.Close(), browser.Close() })()
	if _, err := io.WriteString(browser, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(site, buffered.Reader)
		_ = site.Close() // a browser does not close only its own half
	}()
	_, _ = io.Copy(browser, site)
}

func (f *Forwarder) servePlain(w http.ResponseWriter, r *http.Request) {
	w.Header()["Content-Type"] = nil // or the server guesses one
	(&httputil.ReverseProxy{
		Transport: f.upstream, FlushInterval: -1, ErrorLog: silent(),
		Rewrite: func(request *httputil.ProxyRequest) {
			out := request.Out
			out.URL.RawQuery = request.In.URL.RawQuery // the library drops what it takes for a malformed parameter
			out.URL.Opaque = out.Header.Get(rawPathHeader)
			out.Header.Del(rawPathHeader)
			// An HTTP proxy needs the whole address, and Go would take a path's leading // for a host.
			if path := out.URL.Opaque; path != "" && f.upstream.Scheme != "socks5" || strings.HasPrefix(path, "//") {
				out.URL.Opaque = "//" + out.URL.Host + path
			}
		},
		ModifyResponse: func(*http.Response) error {
			f.report(0)
			return nil
		},
		ErrorHandler: func(_ http.ResponseWriter, _ *http.Request, err error) {
			f.fail(r, err)
			panic(http.ErrAbortHandler) // an error page would pass for the site's own
		},
	}).ServeHTTP(w, r)
}

// ownUsersOnly turns away the programs of other people on this computer.
type ownUsersOnly struct{ net.Listener }

func (l ownUsersOnly) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		from, _ := conn.RemoteAddr().(*net.TCPAddr)
		to, _ := conn.LocalAddr().(*net.TCPAddr)
		if !isOtherUsers(from.AddrPort(), to.AddrPort()) {
			return &lenientConn{Conn: conn}, nil
		}
		_ = conn.Close()
	}
}
