// Package wsl reaches the Linux distributions of Windows through wsl.exe, and translates their paths.
package wsl

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"cubby/internal/fault"
)

// patience includes the start of a stopped distribution. Tests shorten it.
var patience = 40 * time.Second

// Distribution is one of WSL's, by its name. Each of its methods starts it if it is stopped.
type Distribution string

// Installed lists the distributions that a person works in. It starts none.
func Installed(ctx context.Context) ([]Distribution, error) { return list(ctx) }

// Running lists those of Installed that run now.
func Running(ctx context.Context) ([]Distribution, error) { return list(ctx, "--running") }

func list(ctx context.Context, filter ...string) (all []Distribution, err error) {
	if !IsPresent() {
		return nil, nil
	}
	output, err := call(ctx, "", append([]string{"--list", "--quiet"}, filter...)...)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(decode(output)) {
		name := strings.TrimSpace(line)
		startsWith := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
		if name != "" && !slices.ContainsFunc([]string{"docker-desktop", "rancher-desktop", "podman-"}, startsWith) {
			all = append(all, Distribution(name))
		}
	}
	return all, nil
}

// decode reads what wsl.exe says itself. That is UTF-16, unless the person has set WSL_UTF8.
func decode(output []byte) string {
	if bytes.IndexByte(output, 0) >= 0 {
		output, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(output) // it replaces what it cannot read
	}
	return string(output)
}

// run has the distribution's shell run a script as its usual user. The script goes through standard input, so Windows' quoting never meets it.
func (d Distribution) run(ctx context.Context, script string) (string, error) {
	if !IsPresent() {
		return "", fault.New(fault.InvalidArgument, "WSL has no distribution on this computer.")
	}
	// The marks set the script's output apart from what wsl.exe adds, and prove that it ran to its end.
	const start, end = "<cubby>", "</cubby>"
	whole := "set -e\n{\nprintf '" + start + "'\n(\n" + script + "\n)\nprintf '" + end + "'\n} </dev/null\n"
	output, err := call(ctx, whole, "--distribution", string(d), "--exec", "/bin/sh", "-s")
	if err != nil {
		return "", err
	}
	_, rest, _ := strings.Cut(string(output), start)
	last := strings.LastIndex(rest, end)
	if last < 0 {
		return "", failed(decode(output))
	}
	return rest[:last], nil
}

func call(ctx context.Context, input string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var complaint bytes.Buffer
	cmd := command(ctx, args)
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = strings.NewReader(input), &complaint, time.Second
	output, err := cmd.Output()
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay): // a helper of WSL's may keep the pipes
		return output, nil
	case ctx.Err() != nil:
		return nil, fault.New(fault.Timeout, "WSL does not answer. Open the distribution in a terminal, or restart the computer, and try again.")
	case bytes.IndexByte(output, 0) >= 0 || complaint.Len() == 0 && len(output) > 0:
		return nil, failed(decode(output))
	case complaint.Len() > 0:
		return nil, failed(decode(complaint.Bytes()))
	}
	return nil, failed(err.Error())
}

func failed(said string) error {
	letters := []rune(strings.Join(strings.Fields(said), " "))
	return fault.New(fault.Storage, "WSL reported a failure (%s). Check that the distribution opens in a terminal, and try again.", string(letters[:min(len(letters), 200)]))
}

// quote makes text one word of a script.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
