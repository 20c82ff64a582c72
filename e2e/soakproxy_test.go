//go:build linux

package e2e

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"cubby/internal/proxy/proxytest"
)

// proxiedBrowser has a proxy with a password.
const proxiedBrowser = "I5"

// soakProxy is the way to a real proxy. It can fail, and come back at the same address.
type soakProxy struct {
	address, target string
	fail            context.CancelFunc
}

func (s *soak) startProxy() (address string) {
	// No other program takes a port of this host while the proxy is down.
	s.proxy.address, s.proxy.target = "127.0.0.3:0", proxytest.Start(s.t, "http", "ann", "Secret1").Host
	must(s.t, s.proxy.listen(s.t.Context()))
	return s.proxy.address
}

func (p *soakProxy) listen(ctx context.Context) error {
	listener, err := net.Listen("tcp", p.address)
	if err != nil {
		return err
	}
	ctx, p.fail = context.WithCancel(ctx)
	p.address = listener.Addr().String()
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go p.pass(ctx, client)
		}
	}()
	return nil
}

func (p *soakProxy) pass(ctx context.Context, client net.Conn) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", p.target)
	if err != nil {
		return
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}

// requireProxy holds for the name localhost, since proxyLocalhost leaves 127.0.0.1 out.
func (s *soak) requireProxy(r *http.Request) {
	if browserOf(r) == proxiedBrowser && strings.HasPrefix(r.Host, "localhost") && !strings.HasPrefix(r.RemoteAddr, proxytest.Source+":") {
		s.breach("sent past the proxy: %s, from %s", r.URL, r.RemoteAddr)
	}
}

// failProxy cuts the proxy's connections, and refuses new ones until a load has failed.
func (c *soakClient) failProxy() {
	before := c.countOf(stoppedLoads)
	c.proxy.fail()
	end := time.Now().Add(longestCalm)
	c.waitUntil(func() bool { return c.countOf(stoppedLoads) > before || time.Now().After(end) })
	eventually(c.t, "the proxy is back", func() bool { return c.proxy.listen(c.t.Context()) == nil })
	c.count(proxyFailures)
}

func (c *soakClient) browseThroughProxy() {
	time.Sleep(time.Duration(c.random.IntN(500)) * time.Millisecond)
	if !c.hasTab(proxiedBrowser, "plain") {
		return
	}
	id, tab := c.newID(proxiedBrowser), c.tabs[proxiedBrowser]
	r, ok := c.do(proxiedBrowser, "control_navigate", args{"tabId": tab, "url": crossSite(c.address("plain")), "background": true}, "navigation_failed")
	if strings.Contains(r.Error.Message, "proxy") {
		c.count(stoppedLoads)
	}
	if !ok {
		return
	}
	// The script throws if its request fails, which a click would not show.
	if _, ok := c.act(proxiedBrowser, id, "control_exec", args{"tabId": tab, "expression": fmt.Sprintf("send(%q)", id)}); ok {
		c.count(proxiedActions)
	}
}
