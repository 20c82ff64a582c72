package policy

import (
	"fmt"
	"strings"
	"testing"

	"cubby/internal/fault"
)

func TestFarPastTheLimitOfSites(t *testing.T) {
	many := make([]string, 50_000)
	for i := range many {
		many[i] = fmt.Sprintf("s%d.test", i)
	}
	if sites, err := ParseSites(many[:maxSites]); len(sites) != maxSites {
		t.Errorf("got %d sites, %v", len(sites), err)
	}
	if _, err := ParseSites(many); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), "at most 500") {
		t.Errorf("got %v", err)
	}
	store, _ := load(t, `{"format": 2, "sites": {"a": ["`+strings.Join(many, `", "`)+`"]}}`)
	if store.Damage() == nil || !store.Current().PausedAll {
		t.Error("the stored list was taken")
	}
}

func TestFarPastTheLimitOfAHost(t *testing.T) {
	var host strings.Builder
	for i := range 200_000 {
		host.WriteRune('一' + rune(i%20_000))
	}
	if _, err := ParseSites([]string{host.String()}); !fault.Is(err, fault.InvalidArgument) || len(err.Error()) > 1000 {
		t.Errorf("got %.200v", err)
	}
	if (Sites{"example.com"}).CoversURL("https://" + host.String() + ".example.com") {
		t.Error("it is taken for a subdomain")
	}
}
