package cli

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"
)

// What packages build before main stays in Cubby and in each relay, whether it is used or not.
func TestPackagesBuildLittleAtTheStart(t *testing.T) {
	const budget = 1100 << 10
	start := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	start.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := start.CombinedOutput()
	if err != nil {
		t.Fatal(err, string(trace))
	}
	total := 0
	for _, match := range regexp.MustCompile(`clock, (\d+) bytes`).FindAllSubmatch(trace, -1) {
		size, _ := strconv.Atoi(string(match[1]))
		total += size
	}
	if total == 0 || total > budget {
		t.Errorf("the packages allocate %d kB, and may %d. Build it at its first use, as lazy.Regexp does.\n%s", total>>10, budget>>10, trace)
	}
}
