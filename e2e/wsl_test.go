//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func standInForWSL() string { return repoPath("internal", "wsl", "testdata", "wsl.sh") }

// addDistributions makes Ubuntu, which runs and has Claude Code, and a stopped one with Gemini CLI. It returns Claude Code's file.
func (c *cubby) addDistributions() string {
	writeFile(c.t, filepath.Join(c.root, "homes", "Ubuntu", ".running"), "")
	writeFile(c.t, filepath.Join(c.root, "homes", "My Debian", ".gemini", "settings.json"), "{}")
	return writeFile(c.t, filepath.Join(c.root, "homes", "Ubuntu", ".claude.json"), "{}")
}

// agentOfEntry starts the server that a client's file names, as that client does.
func (c *cubby) agentOfEntry(file string) agent {
	var config struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	decode(c.t, readFile(c.t, file), &config)
	server := exec.Command(config.MCPServers["cubby"].Command, config.MCPServers["cubby"].Args...)
	server.Env = c.env
	return connect(c.t, "claude-code", &mcp.CommandTransport{Command: server}, nil)
}

func TestTheWindowConnectsAnAgentInWSL(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	c.env = append(c.env, "CUBBY_WSL="+standInForWSL(), "TEST_WSL="+c.root)
	file := c.addDistributions()
	c.addClosedBrowser("Work", "", "")
	w := c.start().openWindow()
	w.click("Agents")
	w.sees("Claude Code (WSL: Ubuntu)")
	equal(t, exists(filepath.Join(c.root, "homes", "My Debian", ".running")), false)
	w.click("Search WSL")
	w.sees("Found: Gemini CLI (WSL: My Debian), Claude Code (WSL: Ubuntu)")
	w.await(`document.querySelector('[aria-label="Connect: Gemini CLI (WSL: My Debian)"]') !== null`)
	w.click("Connect: Claude Code (WSL: Ubuntu)")
	w.sees("Claude Code (WSL: Ubuntu) now has Cubby.")

	a := c.agentOfEntry(file)
	expectBrowsers(a, "Work")
	w.sees("Connected now: Claude Code (WSL: Ubuntu)")
	if os.Getenv("CUBBY_PICTURES") != "" {
		for _, l := range []look{{"en", "light", 1100}, {"zh-CN", "light", 1100}} {
			w.adopt(l)
			w.resize(l.width, 1500)
			w.photograph(l.language)
		}
	}
	c.mustRun("allow", "claude-code@Ubuntu", "none")
	expectBrowsers(a, "")
	c.mustRun("disconnect", "claude-code@Ubuntu")
	equal(t, readFile(t, file), "{}")
	a.fail("local_instances", nil, "forbidden")
}

func TestWindowsServesAnAgentInWSL(t *testing.T) {
	if os.Getenv("CUBBY_E2E_SLOW") == "" {
		t.Skip("CUBBY_E2E_SLOW is not set")
	}
	p := newPC(t)
	wsl := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		script := exec.Command(standInForWSL(), r.URL.Query()["arg"]...)
		script.Stdin, script.Env = r.Body, append(os.Environ(), "TEST_WSL="+p.root)
		output, err := script.Output()
		if err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
		_, _ = w.Write(output)
	}))
	defer wsl.Close()
	p.env = append(p.env, "TEST_WSL_URL="+wsl.URL)
	must(t, runInRepo("env", "GOOS=windows", "go", "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(p.drive, "windows", "system32", "wsl.exe"), "./e2e/wine/wsl"))
	file := p.addDistributions()
	// A script in the program's place does what WSL does for a Windows program.
	drive := filepath.Join(p.root, "my drives", "c")
	writeFile(t, filepath.Join(drive, "My Apps", "cubby.exe"), fmt.Sprintf("#!/bin/sh\nexec env '%s' '%s' '%s' \"$@\"\n", strings.Join(p.env, "' '"), wine, p.exe()))
	must(t, os.Symlink(filepath.Join(p.drive, "users"), filepath.Join(drive, "users")))
	orders := writeFile(t, filepath.Join(drive, "users", "My Files", "订单.txt"), `Kept in C:\Orders\2026.`)
	p.writeSettings(`{"port": 0, "allowedFolders": ["C:\\users\\My Files"]}`)

	contains(t, p.mustRun("connect", "wsl"), "No agent was found")
	equal(t, exists(filepath.Join(p.root, "calls")), false) // without a distribution, wsl.exe is the stub
	p.exec(wine, "reg", "add", `HKCU\Software\Microsoft\Windows\CurrentVersion\Lxss\{12345678-1234-1234-1234-123456789abc}`, "/f")
	contains(t, p.mustRun("connect", "wsl"), `cubby connect "gemini@My Debian"`)
	p.startWithBrowser("Work")
	p.point(rowConnect)
	p.photograph("menu", "root")
	p.dismissMenu()
	p.choose(rowConnect, 14)
	note := p.await("Cubby")
	p.photograph("connected", note)
	p.answer(note, "Return")

	a := p.agentOfEntry(file)
	profile := a.call("local_launch", args{"isolationName": "Work"}).ProfileDir
	equal(t, strings.HasPrefix(profile, drive) && exists(profile), true)
	a = a.in("Work")
	contains(t, a.call("control_page", args{"file": orders}).Text, `Kept in C:\Orders\2026.`)
	a.fail("control_page", args{"file": "/home/ada/a.txt"}, "forbidden", "/home/ada/a.txt is outside", "("+drive+"/users/")
	p.mustRun("uninstall")
	equal(t, readFile(t, file), "{}")
}
