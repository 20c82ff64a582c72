//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// killedWork is something that Cubby must be able to finish, or to drop whole, after a kill.
type killedWork struct {
	// isStart says that the work is Cubby's start. Other work begins once Cubby listens.
	isStart bool
	// do has the work done, and returns when that has ended or isDead holds.
	do func(isDead func() bool)
	// check looks at what the kill before this step has left. The step is "" for a kill at another time.
	check func(step string)
}

// killAtEachStep repeats the work on the data folder and the desktop as they are now. Each round kills Cubby before
// a step on disk that no round has tried, until the work gets through. It returns these steps.
// The soak adds kills at random times.
func (c *cubby) killAtEachStep(work killedWork) (tried []string) {
	c.t.Helper()
	home, desktop := filepath.Join(c.root, "home before"), filepath.Join(c.root, "desktop before")
	copyFolder(c.t, c.home, home)
	copyFolder(c.t, c.desktop, desktop)
	round := func(killAfter time.Duration) (step string, took time.Duration) {
		copyFolder(c.t, home, c.home)
		copyFolder(c.t, desktop, c.desktop)
		step, took = c.runKilled(work, tried, killAfter)
		c.t.Logf("killed before %q", step)
		work.check(step)
		c.kill()
		return step, took
	}
	step, took := round(0)
	for ; step != ""; step, took = round(0) {
		tried = append(tried, step)
	}
	if len(tried) == 0 {
		c.t.Fatal("no kill landed: Cubby has to be built with -tags killpoints")
	}
	for range scaled(0, 100) {
		round(1 + rand.N(took))
	}
	c.t.Logf("| %s | %d kills before a step on disk, and %d at random times |", c.t.Name(), len(tried), scaled(0, 100))
	return tried
}

// runKilled kills Cubby before the first step that is not among tried, or after killAfter if that is set, or else when the work has ended.
func (c *cubby) runKilled(work killedWork, tried []string, killAfter time.Duration) (landed string, took time.Duration) {
	c.t.Helper()
	server, dead := c.command("serve"), make(chan struct{})
	var mu sync.Mutex
	isArmed, times := work.isStart, map[string]int{}
	points := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		if err != nil || !isArmed || killAfter > 0 {
			return
		}
		step := c.stepName(string(body))
		// The extension has many files, so two of them stand for all.
		if times[step]++; times[step] > 2 && strings.HasSuffix(step, "/extension/*") {
			return
		}
		if step = fmt.Sprint(step, " #", times[step]); !slices.Contains(tried, step) {
			landed, isArmed = step, false
			_ = server.Process.Kill()
			<-dead
		}
	}))
	defer points.Close()
	server.Env = append(slices.Clone(c.env), "TEST_KILL_POINTS="+points.URL)
	mu.Lock() // the first step can come before Start has set server.Process
	err := server.Start()
	mu.Unlock()
	must(c.t, err)
	defer func() { _ = server.Process.Kill() }()
	go func() {
		_ = server.Wait()
		close(dead)
	}()
	isDead := func() bool {
		select {
		case <-dead:
			return true
		default:
			return false
		}
	}
	arm := func(on bool) {
		mu.Lock()
		defer mu.Unlock()
		isArmed = on
	}

	if !work.isStart {
		eventually(c.t, "Cubby listens", func() bool { return c.readEndpoint() && c.PID == server.Process.Pid })
		c.awaitExtensions()
		arm(true)
	}
	if killAfter > 0 {
		defer time.AfterFunc(killAfter, func() { _ = server.Process.Kill() }).Stop()
	}
	began := time.Now()
	work.do(isDead)
	took = time.Since(began)
	arm(false)
	_ = server.Process.Kill()
	<-dead
	if status, _ := server.ProcessState.Sys().(syscall.WaitStatus); landed != "" && status.Signal() != syscall.SIGKILL {
		c.t.Fatalf("the kill before %q did not land: %v", landed, server.ProcessState)
	}
	return landed, took
}

var (
	stagedFolder  = regexp.MustCompile(`staging/[^/]+`)
	removalTime   = regexp.MustCompile(`removed/[\d-]+ \d+ `)
	temporaryFile = regexp.MustCompile(`\.cubby-[^/]+\.tmp`)
	extensionFile = regexp.MustCompile(`/extension/.+\.(js|html|css|png)$|/extension/(_locales/.+|manifest\.json)$`)
)

// stepName takes out of a step what differs from round to round, and leaves such as "put control.json".
func (c *cubby) stepName(step string) string {
	step = strings.NewReplacer(c.home+string(os.PathSeparator), "", c.desktop, "desktop").Replace(step)
	step = stagedFolder.ReplaceAllString(step, "staging/*")
	step = removalTime.ReplaceAllString(step, "removed/* ")
	step = temporaryFile.ReplaceAllString(step, "*.tmp")
	return extensionFile.ReplaceAllString(step, "/extension/*")
}

// awaitExtensions waits until each browser's extension has Cubby's port, which is the last write of a start that mends nothing.
func (c *cubby) awaitExtensions() {
	c.t.Helper()
	for _, record := range c.records() {
		eventually(c.t, "the extension has the port", func() bool {
			config, _ := os.ReadFile(filepath.Join(record.dir, "extension", "config.json"))
			return strings.Contains(string(config), fmt.Sprintf(`"port": %d,`, c.Port))
		})
	}
}

// order gives one of the person's commands, and reports whether Cubby said that it is done.
// The command line would start another Cubby in the place of a killed one.
func (c *cubby) order(name string, given args) bool {
	body, _ := json.Marshal(given)
	answer := command(c.Port, c.ownerToken(), name, string(body))
	lacks(c.t, answer, `"code"`)
	return answer != ""
}

// expectKilledBefore requires that a kill has landed before each of these steps.
func (c *cubby) expectKilledBefore(tried []string, steps ...string) {
	c.t.Helper()
	for _, step := range steps {
		if !slices.Contains(tried, step) {
			c.t.Errorf("no kill landed before %q, only before %q", step, tried)
		}
	}
}
