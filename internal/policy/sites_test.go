package policy

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cubby/internal/auth"
	"cubby/internal/fault"
)

func TestSitesAsPeopleTypeThem(t *testing.T) {
	for want, forms := range map[string][]string{
		"example.com": {
			" Example.COM ", "example.com.", "*.example.com", ".example.com", "example.com:8080", "example.com/a,b?c=d@e.test#f",
			"HTTPS://example.com/", "http://ada:secret@example.com:80/x", "*://*.example.com/*", "ｅｘａｍｐｌｅ。ｃｏｍ：８０",
		},
		"xn--fsqu00a.xn--fiqs8s": {"例子.中国", "https://例子。中国/路径", "XN--FSQU00A.xn--fiqs8s"},
		"xn--fa-hia.de":          {"Faß.de"},
		"r3---a_b.test":          {"r3---a_b.test"},
		"localhost":              {"localhost:3000", "http://localhost"},
		"192.168.1.5":            {"192.168.1.5", "http://192.168.1.5:81/"},
		"[::1]":                  {"::1", "[::1]:80", "http://[0:0:0:0:0:0:0:1]/"},
	} {
		if got, err := ParseSites(forms); err != nil || !slices.Equal(got, Sites{want}) {
			t.Errorf("%q gave %q, %v", forms, got, err)
		}
	}
	for _, typed := range []string{
		"", " ", ".", "*", "*.", "..a.com", "a..com", "a.com..", "*a.com", "a.*.com", "a b.com", "a.com,b.com", "a.com;b.com", "a.com，b.com", "a.com/ b.com", "https://a.com/,https://b.com",
		"ada@a.com", "a.com:x", "a.com:", "a.com:99999", "https://", "https:/a.com", "ftp://a.com", "file:///c", "chrome://settings", "about:blank", "/path",
		"1.2.3", "1.2.3.256", "010.0.0.1", "0x7f.1", "[::1", "[1.2.3.4]", "fe80::1%eth0", "xn--.com", "a\x00.com", "a.com\nb.com", "\xff.com", strings.Repeat("a", 64) + ".com",
	} {
		if got, err := ParseSites([]string{"good.test", typed}); got != nil || !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}

func TestWhichAddressesASiteCovers(t *testing.T) {
	sites := Sites{"example.com", "10.0.0.1"}
	for want, addresses := range map[bool][]string{
		true: {"https://example.com", "HTTP://A.b.Example.com.:81/x", "https://bad.test@example.com/", "https://ex%61mple.com", "http://10.0.0.1/", "about:blank#a"},
		false: {
			"https://badexample.com", "https://example.com.bad.test", "https://example.com@bad.test", `https://bad.test\@example.com`, "https://bad.test?@example.com",
			"https://bad.test#.example.com", "https://bad.test%2f.example.com", "https://com", "http://110.0.0.1", "http://1.10.0.0.1", "chrome://example.com", "data:,example.com", "file://example.com/a", "",
		},
	} {
		for _, address := range addresses {
			if sites.CoversURL(address) != want || !Sites(nil).CoversURL(address) {
				t.Errorf("%q: want %v", address, want)
			}
		}
	}
}

func TestAnyTextIsRefusedOrGivesOneStableSite(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(1, 3)), 0
	parts := strings.Split(`a|Example|com|.|.|.|。|例|ß|İ|xn--|-|_|*.|*|https://|/|\|?|#|@|:|:80|[|]|::1|1|127.0.0.1|0x|%2e| |`+"\u00ad|\u202e|\xff|\n", "|")
	for range 20_000 {
		typed := ""
		for range 1 + random.IntN(7) {
			typed += parts[random.IntN(len(parts))]
		}
		sites, err := ParseSites([]string{typed})
		if err != nil {
			continue
		}
		accepted++
		site := sites[0]
		again, _ := ParseSites(sites)
		if !slices.Equal(again, sites) || !sites.CoversURL("https://"+site+"/") || strings.Trim(site, "abcdefghijklmnopqrstuvwxyz0123456789.-_[:]") != "" {
			t.Fatalf("%q gave %q, and then %q", typed, site, again)
		}
		for _, other := range []string{"bad" + site, site + ".bad", site + "@bad", "bad/" + site, `bad\.` + site, ""} {
			if sites.CoversURL("https://" + other) {
				t.Fatalf("%q covers %q", typed, other)
			}
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d texts were sites", accepted)
	}
}

func BenchmarkDecide(b *testing.B) {
	rules := Rules{Sites: map[string]Sites{"a": append(slices.Repeat(Sites{"other.test"}, 100), "example.com")}, Allowed: map[string][]string{"codex": {"a"}}}
	request := Request{Principal: auth.Principal{Kind: auth.Agent, ID: "codex"}, Effect: Acts, Browsers: []Browser{{ID: "a"}}, URLs: []string{"https://www.example.com/a?b"}}
	for b.Loop() {
		if err := Decide(rules, request); err != nil {
			b.Fatal(err)
		}
	}
}
