package policy

import (
	"strings"
	"testing"
)

func TestEachSpellingOfTheListenerIsKnown(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: `http://127.0.0.1:28229 HTTP://LocalHost:28229/x http://127.1:28229 http://0x7f.1:28229 http://2130706433:28229 http://[::1]:28229
			http://[::ffff:127.0.0.1]:28229 http://0.0.0.0:28229 http://0:28229 http://a.localhost:28229 http://localhost.:28229 http://127.0.0.1.:28229
			http://a:b@127.0.0.1:28229 http://example.com@localhost:028229\x http://%6cocalhost:28229 http://ｌocalhost:28229 http://127。0。0。1:28229?x`,
		false: `http://127.0.0.1:8080 http://localhost http://example.com:28229 http://notlocalhost:28229 http://127.0.0.1:28229@example.com
			http://example.com/127.0.0.1:28229 http://192.0.2.1:28229 about:blank data:,127.0.0.1:28229`,
	} {
		for _, address := range strings.Fields(addresses) {
			if MayLeadTo(address, "http://127.0.0.1:28229") != want {
				t.Errorf("%s: want %v", address, want)
			}
		}
	}
}
