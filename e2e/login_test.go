//go:build linux

package e2e

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

// cookieSite stands in for any HTTPS host. It sets the cookies in its query, and shows those it was sent.
func cookieSite(t testing.TB) (env []string) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Set-Cookie"] = r.URL.Query()["set"]
		sent := strings.Split(r.Header.Get("Cookie"), "; ")
		slices.Sort(sent)
		writeHTML(w, strings.Join(sent, " "))
	}))
	t.Cleanup(server.Close)
	return []string{"TEST_BROWSER_FLAGS=--ignore-certificate-errors", "TEST_BROWSER_HOSTS=" +
		strings.ReplaceAll("MAP *chatgpt.com HERE, MAP *openai.com HERE, MAP *.example HERE,", "HERE", server.Listener.Addr().String())}
}

func cookiesAt(a agent, address string, set ...string) string {
	a.t.Helper()
	return a.call("control_research_query", args{"url": "https://" + address + "?" + query("set", set), "waitMs": 0}).Text
}

func TestLoginCopy(t *testing.T) {
	t.Parallel()
	c := startCubby(t, cookieSite(t)...)
	general := c.agent("sse")
	source, _ := general.open("Source", "about:blank")
	target, _ := general.open("目标", "about:blank")
	cookiesAt(source, "chatgpt.com/", "hostonly=MARK1; Max-Age=999", "wide=MARK2; Domain=chatgpt.com; HttpOnly; Secure", "__Host-id=MARK3; Secure; Path=/",
		"part=MARK4; Secure; SameSite=None; Partitioned", "deep=MARK5; Path=/deep", "cf_clearance=bot", "__cf_bm=bot", "_cfuvid=bot", "__cflb=bot")
	cookiesAt(source, "auth.openai.com/", "auth=MARK6")
	cookiesAt(source, "notchatgpt.com/", "lookalike=MARK7")
	cookiesAt(source, "shop.example/", "cart=MARK8")
	cookiesAt(target, "chatgpt.com/", "hostonly=old", "own=kept")

	both := general.with(args{"sourceIsolationName": "Source", "targetIsolationName": "目标"})
	for _, transport := range []string{"sse", "http"} {
		copied := c.agent(transport).with(both.own).call("control_loginState_copy", nil)
		equal(t, [2]any{copied.Copied, copied.Skipped}, [2]any{6, 4.0})
		lacks(t, copied.raw, "MARK")
	}
	equal(t, cookiesAt(target, "chatgpt.com/"), "__Host-id=MARK3 hostonly=MARK1 own=kept part=MARK4 wide=MARK2")
	target.holds("!document.cookie.includes('wide')")
	target.holds("(await cookieStore.get('part')).partitioned && (await cookieStore.get('hostonly')).expires > Date.now() && (await cookieStore.get('part')).expires === null")
	contains(t, cookiesAt(target, "chatgpt.com/deep/"), "deep=MARK5")
	equal(t, cookiesAt(target, "sub.chatgpt.com/"), "wide=MARK2")
	equal(t, cookiesAt(target, "auth.openai.com/"), "auth=MARK6")
	equal(t, cookiesAt(target, "notchatgpt.com/")+cookiesAt(target, "shop.example/"), "")
	lacks(t, c.log(), "MARK")

	shop := both.with(args{"domains": []string{"Shop.example"}})
	shop.fail("control_loginState_copy", nil, "forbidden", "loginDomains")
	c.writeSettings(`{"loginDomains": ["shop.example"]}`)
	equal(t, shop.call("control_loginState_copy", nil).Copied, 1)
	equal(t, cookiesAt(target, "shop.example/"), "cart=MARK8")
	shop.fail("control_loginState_copy", args{"domains": []string{"notshop.example"}}, "forbidden")

	both.fail("control_loginState_copy", args{"targetIsolationName": " source"}, "invalid_argument", "same browser")
	target.call("local_close", nil)
	both.fail("control_loginState_copy", nil, "not_connected", "目标")
	equal(t, target.call("local_launch", args{"url": "https://chatgpt.com/"}).Extension.Connected, true)
	eventually(t, "the cookies have survived the close", func() bool {
		return target.try("control_page", nil).Text == "__Host-id=MARK3 hostonly=MARK1 own=kept part=MARK4 wide=MARK2"
	})
}
