package mcp

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"cubby/internal/fault"
)

func TestEveryCodeOfCubbyIsListed(t *testing.T) {
	source, err := os.ReadFile("../internal/fault/fault.go")
	must(t, err)
	declared := regexp.MustCompile(`Code = "(\w+)"`).FindAllSubmatch(source, -1)
	if len(declared) == 0 {
		t.Fatal("found no code in fault.go")
	}
	for _, match := range declared {
		if !slices.ContainsFunc(errorCodes, func(known errorCode) bool { return known.code == fault.Code(match[1]) }) {
			t.Errorf("errorCodes lacks %s", match[1])
		}
	}
}
