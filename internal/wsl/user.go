package wsl

import (
	"context"
	"slices"
	"strings"

	"cubby/internal/fault"
)

// Home returns the folder of the distribution's usual user.
func (d Distribution) Home(ctx context.Context) (string, error) {
	home, err := d.run(ctx, `printf %s "$HOME"`)
	if err == nil && !strings.HasPrefix(home, "/") {
		return "", failed("HOME=" + home)
	}
	return home, err
}

// Variables returns those of these variables that the user's terminal has. It runs their shell's start-up files, for five seconds at most.
func (d Distribution) Variables(ctx context.Context, names []string) (map[string]string, error) {
	// A program that those files start would keep a pipe open.
	output, err := d.run(ctx, `listed=$(mktemp)
timeout -s KILL 5 setsid "${SHELL:-/bin/sh}" -l -i -c 'echo; env' >"$listed" 2>/dev/null || true
grep -a -E `+quote("^("+strings.Join(names, "|")+")=/")+` "$listed" || true
rm -f "$listed"`)
	values := map[string]string{}
	for line := range strings.Lines(output) {
		if name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "="); slices.Contains(names, name) {
			values[name] = value
		}
	}
	return values, err
}

// Reach returns a Windows program's path in the distribution, and how the two systems see each other's files.
// It runs the program with --version, since a distribution can be set to start no Windows program.
func (d Distribution) Reach(ctx context.Context, program string) (command string, paths Paths, err error) {
	output, err := d.run(ctx, `program=$(wslpath -u `+quote(program)+`) || exit 0
cd "$(dirname "$program")" && "$program" --version >/dev/null || exit 0
printf '%s\n' "$program" "$(wslpath -u 'C:\')" "$(wslpath -w /)"`)
	if err != nil {
		return "", Paths{}, err
	}
	lines := strings.Split(output, "\n")
	if len(lines) < 3 {
		return "", Paths{}, fault.New(fault.Storage, "%s cannot start %s. In its /etc/wsl.conf, [interop] and [automount] must not be turned off.", string(d), program)
	}
	drives := strings.TrimSuffix(strings.TrimSuffix(lines[1], "/"), "c")
	return lines[0], Paths{Drives: drives, Share: strings.TrimSuffix(lines[2], `\`)}, nil
}
