//go:build linux

package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// cubby is one data folder, and the Cubby that runs on it.
type cubby struct {
	t       testing.TB
	root    string
	home    string
	desktop string
	// program is the command that stands for "cubby".
	program []string
	env     []string
	server  *exec.Cmd

	PID, Port int
	Token     string
}

// newCubby prepares a data folder whose path has spaces, Chinese, & and %. Cubby is not started yet.
func newCubby(t testing.TB, env ...string) *cubby {
	c := prepareCubby(t, env...)
	t.Cleanup(c.destroy)
	t.Cleanup(func() {
		if data, _ := os.ReadFile(filepath.Join(c.home, "logs", "cubby.log")); t.Failed() {
			t.Logf("the end of Cubby's log:\n%s", data[max(len(data)-3000, 0):])
		}
	})
	return c
}

func prepareCubby(t testing.TB, env ...string) *cubby {
	root, err := os.MkdirTemp(scratch, "")
	must(t, err)
	c := &cubby{t: t, root: root, home: filepath.Join(root, "数据 R&D 100%"), desktop: filepath.Join(root, "桌面"), program: []string{binary}}
	c.env = append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + root, "DISPLAY=" + display, "LANG=C.UTF-8",
		"GORACE=atexit_sleep_ms=0 exitcode=0 log_path=" + filepath.Join(scratch, "race"),
		"CUBBY_HOME=" + c.home, "CUBBY_DESKTOP=" + c.desktop, "CUBBY_PORT=0", "CUBBY_SOURCE_DATA=" + c.sourceData(),
		"CUBBY_BROWSER=" + repoPath("scripts", "test-browser.sh"), "TEST_BROWSER_LOG=" + filepath.Join(root, "browser.log"), "TEST_BROWSER_LEAN=1",
	}, env...)
	return c
}

func startCubby(t testing.TB, env ...string) *cubby { return newCubby(t, env...).start() }

func (c *cubby) sourceData() string { return filepath.Join(c.root, "User Data") }

// downloads is the download folder of a browser with a plain name.
func (c *cubby) downloads(name string) string {
	return filepath.Join(c.root, "Downloads", name+" (Cubby)")
}

func (c *cubby) command(args ...string) *exec.Cmd {
	cmd := exec.Command(c.program[0], append(c.program[1:], args...)...)
	cmd.Env, cmd.Dir, cmd.WaitDelay = c.env, c.root, time.Second
	return cmd
}

// run returns a command's exit code and all that it printed.
func (c *cubby) run(args ...string) (int, string) {
	cmd := c.command(args...)
	output, _ := cmd.CombinedOutput()
	return cmd.ProcessState.ExitCode(), string(output)
}

func (c *cubby) mustRun(args ...string) string {
	c.t.Helper()
	code, output := c.run(args...)
	if code != 0 {
		c.t.Fatalf("cubby %v exited with %d: %s", args, code, output)
	}
	return output
}

func (c *cubby) start() *cubby {
	c.t.Helper()
	c.server = c.command("serve")
	must(c.t, c.server.Start())
	eventually(c.t, "Cubby listens", func() bool { return c.readEndpoint() && c.PID == c.server.Process.Pid })
	return c
}

func (c *cubby) readEndpoint() bool {
	data, err := os.ReadFile(filepath.Join(c.home, "endpoint.json"))
	return err == nil && json.Unmarshal(data, c) == nil
}

func (c *cubby) url(path string) string { return fmt.Sprintf("http://127.0.0.1:%d%s", c.Port, path) }

func (c *cubby) kill() {
	if c.server != nil {
		_ = c.server.Process.Kill()
		_ = c.server.Wait()
		c.server = nil
	}
}

func (c *cubby) quit() {
	c.t.Helper()
	c.mustRun("quit")
	if c.server != nil {
		must(c.t, c.server.Wait())
		c.server = nil
	}
}

func (c *cubby) writeSettings(content string) {
	writeFile(c.t, filepath.Join(c.home, "settings.json"), content)
}

func (c *cubby) log() string { return readFile(c.t, filepath.Join(c.home, "logs", "cubby.log")) }

// browserStarts returns the command line of each browser that Cubby has started.
func (c *cubby) browserStarts() []string {
	data, _ := os.ReadFile(filepath.Join(c.root, "browser.log"))
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
}

// processes finds the processes of this test's browsers, by its own folder in their command line.
func (c *cubby) processes(marks ...string) (pids []int) {
	all, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range all {
		line, _ := os.ReadFile(process + "/cmdline")
		matches := bytes.Contains(line, []byte("--user-data-dir="+c.root+"/"))
		for _, mark := range marks {
			matches = matches && bytes.Contains(line, []byte(mark))
		}
		if pid, _ := strconv.Atoi(filepath.Base(process)); matches {
			pids = append(pids, pid)
		}
	}
	return pids
}

func (c *cubby) signalBrowser(signal syscall.Signal, marks ...string) {
	for _, pid := range c.processes(marks...) {
		_ = syscall.Kill(pid, signal)
	}
}

// freeze stops processes and waits for each of their threads, which run on for a moment after the signal.
func freeze(t testing.TB, pids ...int) {
	t.Helper()
	for _, pid := range pids {
		// A helper of the browser may have ended since it was found.
		if err := syscall.Kill(pid, syscall.SIGSTOP); !errors.Is(err, syscall.ESRCH) {
			must(t, err)
		}
	}
	for _, pid := range pids {
		eventually(t, "the process has stopped", func() bool {
			threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", pid))
			return !slices.ContainsFunc(threads, func(thread string) bool {
				status, _ := os.ReadFile(thread)
				return bytes.Contains(status, []byte("State:\tR")) || bytes.Contains(status, []byte("State:\tS"))
			})
		})
	}
}

func (c *cubby) killBrowsers() {
	for end := time.Now().Add(patience); len(c.processes()) > 0 && time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		c.signalBrowser(syscall.SIGKILL)
	}
}

// killByPID also ends a Cubby that a relay or a command of this test has started.
func (c *cubby) killByPID() {
	_ = syscall.Kill(c.PID, syscall.SIGKILL)
	c.kill()
}

func (c *cubby) destroy() {
	c.kill()
	c.run("quit")
	c.killBrowsers()
	_ = os.RemoveAll(c.root)
}
