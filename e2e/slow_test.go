//go:build linux && soak

package e2e

import (
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/chrome"
)

// These let real minutes pass, since that is what they test. scripts/soak.sh runs them.

func TestSlowIdleForSixMinutes(t *testing.T) {
	t.Parallel()
	a, _ := startCubby(t).agent("sse").open("Idle", "about:blank")
	since := a.connectedAt()
	for _, idle := range []time.Duration{45 * time.Second, 6 * time.Minute} {
		time.Sleep(idle)
		equal(t, len(a.call("control_tabs", nil).Tabs), 1)
	}
	equal(t, a.connectedAt(), since)
}

func TestSlowCubbyTwoMinutesAfterTheBrowser(t *testing.T) {
	t.Parallel()
	c := startCubby(t)
	c.agent("sse").open("Early", "about:blank")
	c.quit()
	time.Sleep(2 * time.Minute)
	c.start().agent("sse").in("Early").holds("true")
}

func TestSlowEitherSideSleepsForTwoMinutes(t *testing.T) {
	t.Parallel()
	c, tray := startWithTray(t)
	s := newSite(t)
	a, _ := c.agent("stdio").open("Work", "about:blank")
	a.visit(s.page(""))

	freeze(t, c.processes()...)
	wake := time.After(2 * time.Minute)
	a.fail("control_exec", args{"expression": "report('late')"}, "timeout")
	<-wake
	tray.find("Work — running without its extension")
	c.signalBrowser(syscall.SIGCONT)
	a.eval("report('after the browser slept')")
	s.expect("after the browser slept")
	tray.find("Work — connected")

	freeze(t, c.PID)
	wake = time.After(2 * time.Minute)
	a.fail("control_exec", args{"expression": "report('late')"}, "timeout", "frozen")
	<-wake
	must(t, syscall.Kill(c.PID, syscall.SIGCONT))
	a.awaitTrue("true")
	a.eval("report('after Cubby slept')")
	s.expect("after Cubby slept")
	tray.find("Work — connected")
}

type idleLimited struct{ net.Conn }

func (c idleLimited) Read(buffer []byte) (int, error) {
	_ = c.SetReadDeadline(time.Now().Add(time.Minute))
	return c.Conn.Read(buffer)
}

func TestSlowSSEBehindAProxyWithAnIdleLimit(t *testing.T) {
	t.Parallel()
	c := startCubby(t)
	proxy, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = proxy.Close() })
	go func() {
		for client, err := proxy.Accept(); err == nil; client, err = proxy.Accept() {
			server, _ := net.Dial("tcp", fmt.Sprintf("127.0.0.1:%d", c.Port))
			go func() { _, _ = io.Copy(server, client) }()
			go func() {
				_, _ = io.Copy(client, idleLimited{server})
				_ = client.Close()
			}()
		}
	}()
	a := connect(t, "test", &mcp.SSEClientTransport{Endpoint: fmt.Sprintf("http://%s/t/%s/sse", proxy.Addr(), c.Token)}, nil)
	time.Sleep(130 * time.Second)
	a.call("local_instances", nil)
}

func TestTenTimesTheUsualSize(t *testing.T) {
	c, s := startCubby(t, cookieSite(t)...), newSite(t)
	general := c.agent("http")
	timed := func(what string, a agent, tool string, given args) reply {
		start := time.Now()
		r := a.call(tool, given)
		t.Logf("| %s | %v, %d characters |", what, time.Since(start).Round(time.Millisecond), len(r.raw))
		return r
	}

	for i := range 20 {
		must(t, os.Truncate(writeFile(t, filepath.Join(c.sourceData(), "Default", fmt.Sprint("file", i)), ""), 100<<20))
	}
	before := c.memoryKB("VmHWM")
	start := time.Now()
	copied := general.in("Copy").callApproved("local_create", args{"defaultUrl": "about:blank", "sourceProfileName": "Default"})
	t.Logf("| A 2 GB profile copied and opened | %v, while peak memory rose from %d to %d MB |", time.Since(start).Round(time.Millisecond), before>>10, c.memoryKB("VmHWM")>>10)
	info, err := os.Stat(filepath.Join(copied.ProfileDir, "Default", "file19"))
	must(t, err)
	equal(t, info.Size(), 100<<20)
	atMost(t, "peak memory in KB", c.memoryKB("VmHWM"), before+20_000)

	// Chrome keeps 180 cookies for a site and 3,300 in all, apart from partitioned ones.
	source, _ := general.open("Source", "about:blank")
	var domains []string
	for i := range 50 {
		domains = append(domains, fmt.Sprintf("site%d.example", i))
		cookiesAt(source, domains[i]+"/")
		source.eval(fmt.Sprintf("for (let i = 0; i < 100; i++) document.cookie = `c${i}=v; Secure; %s`", []string{"", "Partitioned"}[i%2]))
	}
	c.writeSettings(`{"loginDomains": ["` + strings.Join(domains, `","`) + `"]}`)
	equal(t, timed("5,000 cookies", general, "control_loginState_copy", args{"sourceIsolationName": "Source", "targetIsolationName": "Copy", "domains": domains}).Copied, 5000)
	general.in("Copy").call("local_close", nil)

	address := s.page("one of many")
	for range 199 {
		source.call("control_tab", args{"action": "open", "url": address, "background": true})
	}
	tabs := timed("200 tabs listed", source, "control_tabs", nil).Tabs
	equal(t, timed("one of 200 tabs read", source, "control_page", args{"tabId": tabs[199].ID}).Text, "one of many")
	c.killBrowsers()

	for i := range 98 {
		_, err := chrome.NewStore(c.home).Create(t.Context(), chrome.Blueprint{Name: fmt.Sprint("n", i), DefaultURL: "about:blank"})
		must(t, err)
	}
	equal(t, len(timed("100 instances listed", general, "local_instances", nil).Instances), 100)
	equal(t, len(timed("100 shortcuts written", general, "local_materialize", nil).Shortcuts), 100)
}
