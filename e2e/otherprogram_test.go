//go:build linux

package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// otherProgram is a window that is no browser's, and keeps what is typed into it.
type otherProgram struct {
	t      testing.TB
	screen string
	window string

	mu   sync.Mutex
	text strings.Builder
}

// openOtherProgram opens it in the screen's lower right corner, with the keyboard. It closes with the test.
func openOtherProgram(t testing.TB, screen string) *otherProgram {
	t.Helper()
	const title = "Another program"
	cmd := exec.Command("xev", "-name", title, "-geometry", "200x100-0-0", "-event", "keyboard")
	cmd.Env = append(os.Environ(), "DISPLAY="+screen, "LC_ALL=C")
	output, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	p := &otherProgram{t: t, screen: screen}
	go func() {
		character, isPress := regexp.MustCompile(`XLookupString gives 1 bytes: \(\w+\) "(.)"`), false
		for lines := bufio.NewScanner(output); lines.Scan(); {
			if strings.Contains(lines.Text(), " event, ") {
				isPress = strings.HasPrefix(lines.Text(), "KeyPress")
			} else if found := character.FindStringSubmatch(lines.Text()); found != nil && isPress {
				p.mu.Lock()
				p.text.WriteString(found[1])
				p.mu.Unlock()
			}
		}
	}()
	eventually(t, "the other program has a window", func() bool {
		p.window = xdotool(screen, "search", "--onlyvisible", "--name", "^"+title+"$")
		return p.window != ""
	})
	p.takeKeyboard()
	return p
}

func (p *otherProgram) hasKeyboard() bool { return xdotool(p.screen, "getwindowfocus") == p.window }

// takeKeyboard has the person go to the program.
func (p *otherProgram) takeKeyboard() {
	p.t.Helper()
	eventually(p.t, "the other program has the keyboard", func() bool {
		xdotool(p.screen, "windowactivate", p.window)
		return p.hasKeyboard()
	})
}

// received returns all the characters that have been typed into it.
func (p *otherProgram) received() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text.String()
}

// typeDuring has the person go to the program and type without a pause until work has ended. Every key has to arrive.
func (p *otherProgram) typeDuring(work func()) {
	p.t.Helper()
	p.takeKeyboard()
	want := p.received()
	press := func() {
		letter := string(rune('a' + len(want)%26))
		xdotool(p.screen, "key", "--delay", "0", letter)
		want += letter
	}
	press()
	done, typed := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(typed)
		for ; !isClosed(done); time.Sleep(60 * time.Millisecond) {
			press()
		}
	}()
	func() {
		defer func() { close(done); <-typed }()
		work()
	}()
	press()
	if !p.hasKeyboard() || !comesTrue(func() bool { return p.received() == want }) {
		p.t.Fatalf("the person typed %q, and their program got %q. The keyboard is with %q",
			want, p.received(), xdotool(p.screen, "getwindowfocus", "getwindowname"))
	}
}
