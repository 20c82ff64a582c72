//go:build linux

// Package e2e drives the built binary, with real Chromium and the real extension, through real MCP clients.
package e2e

import (
	"bufio"
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

var (
	// scratch lives as long as the test run.
	scratch string
	binary  string
	display string
	// atExit holds the clean-ups of what several tests share.
	atExit []func()
)

func TestMain(m *testing.M) {
	if flag.Parse(); flag.Lookup("test.list").Value.String() != "" {
		os.Exit(m.Run())
	}
	var err error
	if scratch, err = os.MkdirTemp("", "cubby-e2e"); err != nil {
		log.Fatal(err)
	}
	runFolder = cmp.Or(runFolder, scratch)
	code := 1
	if err := prepare(); err != nil {
		log.Printf("%v (scripts/test.sh installs what the tests need)", err)
	} else if queue := os.Getenv("CUBBY_E2E_QUEUE"); queue != "" {
		code = runQueue(m, queue)
	} else {
		code = m.Run()
	}
	for _, cleanUp := range slices.Backward(atExit) {
		cleanUp()
	}
	for _, report := range dataRaces() {
		log.Printf("cubby had a data race:\n%s", report)
		code = 1
	}
	_ = os.RemoveAll(scratch)
	os.Exit(code)
}

// dataRaces returns the race detector's reports on the built binary, apart from one that Cubby cannot mend:
// on Linux, systray v1.12.2 counts its menu's version under another lock than it reads it under.
func dataRaces() (reports []string) {
	files, _ := filepath.Glob(filepath.Join(scratch, "race.*"))
	inSystray := regexp.MustCompile(`(?m)by goroutine \d+:\n  fyne\.io/systray\.(refresh|\(\*tray\)\.GetLayout)\(`)
	for _, file := range files {
		text, _ := os.ReadFile(file)
		for _, report := range strings.Split(string(text), "WARNING: DATA RACE")[1:] {
			if len(inSystray.FindAllString(report, -1)) != 2 {
				reports = append(reports, report)
			}
		}
	}
	return reports
}

func prepare() (err error) {
	if _, err := exec.LookPath("chromium"); err != nil {
		return err
	}
	name := "program"
	if os.Getenv("CUBBY_E2E_BUILD_FLAGS") != "" {
		name += "-with-flags"
	}
	dir, err := builtOnce(name, func(dir string) error { return buildCubby(filepath.Join(dir, "cubby")) })()
	if err != nil {
		return err
	}
	binary = filepath.Join(dir, "cubby")
	// Nobody sits at this display. If it told of its idle time, its own start would count as input.
	display, err = startServer(func(stop func()) { atExit = append(atExit, stop) }, "-extension", "MIT-SCREEN-SAVER")
	return err
}

// buildCubby builds the program, with the flags in CUBBY_E2E_BUILD_FLAGS, such as -race.
// It bundles the extension first, or a test would pass or fail on earlier code.
func buildCubby(output string) error {
	if err := runInRepo("go", "generate", "./extension"); err != nil {
		return err
	}
	flags := strings.Fields(os.Getenv("CUBBY_E2E_BUILD_FLAGS"))
	return runInRepo("go", slices.Concat([]string{"build", "-tags", "killpoints", "-ldflags", "-w", "-o", output}, flags, []string{"."})...)
}

// runInRepo runs a build command. Its error has the command's output.
func runInRepo(program string, arguments ...string) error {
	cmd := exec.Command(program, arguments...)
	cmd.Dir = repoPath()
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

// startDisplay starts an X server with a window manager.
func startDisplay(cleanUp func(func())) (string, error) { return startServer(cleanUp) }

func startServer(cleanUp func(func()), flags ...string) (string, error) {
	// start returns the line that a program prints when it is ready.
	start := func(cmd *exec.Cmd) (string, error) {
		output, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			return "", err
		}
		cleanUp(func() {
			_ = cmd.Process.Signal(syscall.SIGTERM)
			_ = cmd.Wait()
		})
		line, _, err := bufio.NewReader(output).ReadLine()
		return string(line), err
	}
	number, err := start(exec.Command("Xvfb", append(flags, "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset")...))
	if err != nil {
		return "", err
	}
	// A window that comes before its manager may get neither a frame nor the keyboard.
	manager := exec.Command("openbox", "--startup", "echo")
	manager.Env = append(os.Environ(), "DISPLAY=:"+number)
	_, err = start(manager)
	return ":" + number, err
}

// patience bounds every wait for a condition. It is no measure of speed.
const patience = 45 * time.Second

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	if !comesTrue(holds) {
		t.Fatalf("gave up waiting until %s", what)
	}
}

// comesTrue is eventually for a caller that can say what it saw instead.
func comesTrue(holds func() bool) bool {
	// A look often starts a program or makes a call, so a long wait looks less often, and leaves the cores to what it waits for.
	for start := time.Now(); !holds(); time.Sleep(min(10*time.Millisecond+time.Since(start)/8, 250*time.Millisecond)) {
		if time.Since(start) > patience {
			return false
		}
	}
	return true
}

func repoPath(parts ...string) string {
	path, _ := filepath.Abs(filepath.Join(append([]string{".."}, parts...)...))
	return path
}
