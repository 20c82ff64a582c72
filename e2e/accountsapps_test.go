//go:build linux && apps

package e2e

import (
	"strings"
	"testing"
)

// All four share one browser and one host, so each goes by the check of its own port.
func TestAccountChecksInTheApplications(t *testing.T) {
	a, _ := startCubby(t, withDevTools+" --window-size=1280,900").agent("http").open("Checks", "about:blank")
	for _, one := range []struct{ name, signInPath, nameField, user, passwordField, path, selector, signOut string }{
		{"wordpress", "/wp-login.php", "#user_login", "admin", "#user_pass", "/wp-admin/", "#wp-admin-bar-my-account > a .display-name", `fetch(document.querySelector('#wp-admin-bar-logout a').href).then(() => 0)`},
		{"roundcube", "/", "#rcmloginuser", "alice", "#rcmloginpwd", "/?_task=mail", ".header-title.username", `fetch('?_task=logout&_token=' + rcmail.env.request_token).then(() => 0)`},
		{"dokuwiki", "/doku.php?do=login", "[name=u]", "admin", "[name=p]", "/doku.php", "#dokuwiki__usertools .user bdi:last-of-type", `fetch(document.querySelector('.logout a').href).then(() => 0)`},
		{"gitea", "/user/login", "#user_name", "alice", "#password", "/", "#navbar .dropdown img.avatar", `fetch('/user/logout', {method: 'POST', headers: {'x-csrf-token': config.csrfToken}}).then(() => fetch('/user/logout')).then(() => 0)`},
	} {
		t.Run(one.name, func(t *testing.T) {
			a.t = t
			app := findApplication(t, "CUBBY_"+strings.ToUpper(one.name))
			page := args{"url": app.url + one.path}
			a.expectAccount(args{"url": app.url + one.path, "selector": one.selector}, "signed_out")
			app.signIn(a, one.signInPath, one.nameField, one.user, one.passwordField)
			found := a.accounts(page)[0]
			equal(t, found.State, "signed_in")
			contains(t, found.Account, one.user)
			a.visit(app.url + one.path)
			a.call("control_wait", args{"until": "load"})
			a.eval(one.signOut)
			a.expectAccount(page, "signed_out")
			if one.name == "gitea" {
				app.signIn(a, one.signInPath, one.nameField, "bob", one.passwordField)
				a.expectAccount(page, "other_account bob")
				a.fail("control_click", args{"selector": "#navbar a"}, "other_account")
			}
		})
	}
}
