package allowlist

import (
	"testing"
)

func TestTypedAddressesAreCompletedAndChecked(t *testing.T) {
	checker := newChecker(t, "")
	for typed, want := range map[string]string{
		" example.com ": "https://example.com", "例子.中国/路径?q=100%": "https://例子.中国/路径?q=100%", "example.com:8443/a": "https://example.com:8443/a",
		"localhost:3000": "http://localhost:3000", "10.0.0.1": "http://10.0.0.1", "HTTP://a": "HTTP://a", "about:blank": "about:blank", "": "chrome://newtab/",
		"two words": "", "javascript:alert(1)": "", "ftp://a": "", "http://": "", "view-source:https://a": "", "file:///etc": "", "http://a\nb": "",
	} {
		got := CompleteURL(typed)
		if checker.URL(got) != nil {
			got = ""
		}
		if got != want {
			t.Errorf("%q gave %q", typed, got)
		}
	}
}
