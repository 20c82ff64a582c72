//go:build linux

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"
)

func (c *soakClient) killClient() {
	(*c.lifelines[c.random.IntN(soakClients)].Load())()
	c.count(killedClients)
}

func (c *soakClient) killSocket() {
	all := c.allBrowsers()
	victim := all[c.random.IntN(len(all))]
	if victim.IsolationName == personsBrowser {
		// A new worker knows of the person only from their next key.
		c.person.turn.Lock()
		defer c.person.turn.Unlock()
	}
	eventually(c.t, "a worker is stopped", func() bool { return dropSocket(victim) })
	c.count(killedSockets)
}

// killBrowser spares the person's.
func (c *soakClient) killBrowser() {
	others := c.allBrowsers()[1:]
	victim := others[c.random.IntN(len(others))]
	eventually(c.t, "the browser runs", func() bool { return len(c.processes(victim.ProfileDir)) > 0 })
	// A browser starts only while the person rests.
	c.person.turn.Lock()
	defer c.person.turn.Unlock()
	c.signalBrowser(syscall.SIGKILL, victim.ProfileDir)
	eventually(c.t, "the browser is back", func() bool {
		r, _ := c.do(victim.IsolationName, "local_launch", nil)
		return r.Extension.Connected
	})
	c.count(killedBrowsers)
}

func (c *soakClient) killCubby() {
	c.restarting.Lock()
	defer c.restarting.Unlock()
	oldPID, oldPort := c.PID, c.Port
	c.killByPID()
	// A relay may be quicker to start the next one.
	eventually(c.t, "Cubby is back", func() bool { return c.command("resume").Run() == nil && c.readEndpoint() && c.PID != oldPID })
	if c.Port != oldPort { // another program has taken it meanwhile
		c.env = append(c.env, fmt.Sprint("CUBBY_PORT=", c.Port))
		must(c.t, os.Remove(filepath.Join(c.home, "window", "cubbywindow", "DevToolsActivePort")))
		c.window = c.openWindow()
	}
	c.count(killedCubbys)
}

// pauseInMidCall pauses one browser or all. Beside whatever the others have under way, it always meets a batch of its own.
func (c *soakClient) pauseInMidCall() {
	name := c.profiles[c.random.IntN(len(c.profiles))].IsolationName
	span := pauseSpan{browser: name}
	if c.random.IntN(4) == 0 {
		span.browser = ""
	}
	order := func(what string) {
		equal(c.t, command(c.Port, c.ownerToken(), what, fmt.Sprintf(`{"name": %q}`, span.browser)), `{"result":{}}`+"\n")
	}
	path, held, release := fmt.Sprint("/hold", c.serials.Add(1)), make(chan struct{}), make(chan struct{})
	hold, letGo := sync.OnceFunc(func() { close(held) }), sync.OnceFunc(func() { close(release) })
	c.site.HandleFunc(path, func(http.ResponseWriter, *http.Request) {
		hold()
		<-release
	})
	var batch sync.WaitGroup
	defer batch.Wait()
	defer letGo()
	batch.Go(func() {
		for !isClosed(held) && !isClosed(release) {
			if id := c.newID(name); c.hasTab(name, "plain") {
				c.act(name, id, "control_batch", args{"tabId": c.tabs[name], "steps": []args{
					batchStep("control_exec", args{"expression": fmt.Sprintf("fetch(%q).then(() => 0)", path)}),
					batchStep("control_exec", args{"expression": fmt.Sprintf("send(%q)", id)}),
				}})
			}
		}
	})
	eventually(c.t, "the batch is under way", func() bool { return isClosed(held) })
	order("pause")
	span.from = time.Now()
	batch.Wait()
	letGo()

	id := c.newID(name)
	if r, _ := c.act(name, id, "control_exec", args{"expression": fmt.Sprintf("send(%q)", id)}); r.Error.Code == "paused" {
		c.count(callsDuringPause)
	} else if r.Error.Code != "transport" {
		c.t.Errorf("during a pause: %s", r.raw)
	}
	time.Sleep(time.Duration(c.random.IntN(scaled(200, 1500))) * time.Millisecond)
	span.until = time.Now()
	order("resume")
	c.locked(func() { c.pauses = append(c.pauses, span) })
	c.count(pauses)
}

// dropSocket stops an instance's worker, if its browser is up.
func dropSocket(instance reply) (wasUp bool) {
	port, _ := os.ReadFile(filepath.Join(instance.ProfileDir, "DevToolsActivePort"))
	get := func(path string) string {
		response, err := (&http.Client{Timeout: patience}).Get("http://127.0.0.1:" + strings.SplitN(string(port), "\n", 2)[0] + path)
		if err != nil {
			return ""
		}
		defer func() { _ = response.Body.Close() }()
		body, _ := io.ReadAll(response.Body)
		return string(body)
	}
	worker := regexp.MustCompile(`main\.js",\s+"webSocketDebuggerUrl": ".*/(\w+)"`).FindStringSubmatch(get("/json/list"))
	return worker != nil && get("/json/close/"+worker[1]) != ""
}
