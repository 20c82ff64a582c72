//go:build linux && apps

package e2e

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// walkedApplications has, for each application, the function that gives it data, signs in and lists the places to start from.
var walkedApplications = []struct {
	name    string
	prepare func(application, agent) []place
}{{"gitea", giteaPlaces}, {"wordpress", wordPressPlaces}, {"roundcube", roundcubePlaces}, {"dokuwiki", dokuWikiPlaces}}

func TestJudgesWalkTheApplications(t *testing.T) {
	for _, one := range walkedApplications {
		t.Run(one.name, func(t *testing.T) {
			// A walk mostly waits.
			t.Parallel()
			app := findApplication(t, "CUBBY_"+strings.ToUpper(one.name))
			// On a shared display the windows raise themselves in turn, and one that gets covered loses its hovered row.
			screen, err := startServer(t.Cleanup, "-extension", "MIT-SCREEN-SAVER")
			must(t, err)
			a, browser := startCubby(t, "DISPLAY="+screen, withDevTools+" --window-size=1280,900").agent("http").open("Walk", "about:blank")
			w := newWalk(t, a, browser, "about:blank")
			places := one.prepare(app, w.agent)
			defer w.verdict(t, time.Now())
			for steps := walkSetting(t, "CUBBY_WALK_STEPS", 500); w.step < steps; {
				for _, next := range w.random.Perm(len(places)) {
					if w.step < steps {
						w.wander(places[next], min(steps-w.step, 8))
					}
				}
			}
		})
	}
}

func (app application) signIn(a agent, path, nameField, name, passwordField string) {
	a.visit(app.url + path)
	a.fill(nameField, name)
	a.fill(passwordField, app.password)
	a.call("control_press", args{"key": "Enter"})
	a.call("control_wait", args{"until": "gone", "value": passwordField})
}

func (app application) places(paths ...string) (places []place) {
	for _, path := range paths {
		places = append(places, place{url: app.url + path})
	}
	return places
}

func giteaPlaces(app application, a agent) []place {
	const api = "/api/v1/repos/alice/walk"
	keys := numbered("Order SO-%d is late", 25)
	if strings.Contains(app.request("alice", http.MethodGet, "/api/v1/user/repos?limit=50", ""), `"alice/walk"`) {
		app.request("alice", http.MethodDelete, api, "")
	}
	app.request("alice", http.MethodPost, "/api/v1/user/repos", `{"name": "walk", "auto_init": true, "default_branch": "main", "issue_labels": "Default"}`)
	code := base64.StdEncoding.EncodeToString([]byte("def total(order):\n    # 含税\n    return order.sum * 1.19\n"))
	app.request("alice", http.MethodPost, api+"/contents/total.py", `{"content": "`+code+`", "new_branch": "tax"}`)
	for n := range keys {
		app.request("alice", http.MethodPost, api+"/issues",
			fmt.Sprintf(`{"title": %q, "body": "It costs ~~20.00~~ **19.99**.\n\n- [ ] 检查\n\n| a | b |\n|-|-|\n| 1 | 2 |"}`, keys[len(keys)-1-n]))
	}
	app.request("alice", http.MethodPost, api+"/pulls", `{"title": "Add the tax", "head": "tax", "base": "main"}`)
	app.request("alice", http.MethodPatch, "/api/v1/user/settings", `{"language": "en-US"}`)
	app.signIn(a, "/user/login", "#user_name", "alice", "#password")
	return append(app.places("/", "/alice/walk", "/alice/walk/issues/3", "/alice/walk/issues/new", "/alice/walk/pulls/26/files",
		"/alice/walk/src/branch/tax/total.py", "/alice/walk/labels", "/alice/walk/settings", "/explore/repos", "/-/admin/users"),
		place{url: app.url + "/alice/walk/issues", list: "#issue-list", keys: keys})
}

func wordPressPlaces(app application, a agent) []place {
	keys := numbered("Walk report %d", 25)
	seed := exec.Command("php", append([]string{"--", filepath.Join(os.Getenv("CUBBY_APPS"), "wordpress", "www")}, keys...)...)
	seed.Stdin = strings.NewReader(`<?php
		$_SERVER['HTTP_HOST'] = '127.0.0.1';
		require "$argv[1]/wp-load.php";
		// WordPress stores how a user arranges its screens, so the walk has a user of its own, who starts afresh.
		require "$argv[1]/wp-admin/includes/user.php";
		if ($old = username_exists('walker')) wp_delete_user($old);
		wp_insert_user(['user_login' => 'walker', 'user_pass' => getenv('CUBBY_APPS_PASSWORD'), 'role' => 'administrator']);
		foreach (array_slice($argv, 2) as $age => $title) {
			if (!get_posts(['title' => $title])) wp_insert_post(['post_title' => $title, 'post_status' => 'publish', 'post_author' => 1,
				'post_date' => date('Y-m-d', 1700000000 - $age * 86400), 'post_content' => '<p>本周 it costs <del>20.00</del> 19.99.</p>']);
		}`)
	if output, err := seed.CombinedOutput(); err != nil {
		app.t.Fatalf("%v: %s", err, output)
	}
	app.signIn(a, "/wp-login.php", "#user_login", "walker", "#user_pass")
	return append(app.places("/", "/wp-admin/", "/wp-admin/edit-comments.php", "/wp-admin/edit-tags.php?taxonomy=category", "/wp-admin/upload.php",
		"/wp-admin/users.php", "/wp-admin/options-discussion.php", "/wp-admin/post-new.php"),
		place{url: app.url + "/wp-admin/edit.php?s=Walk+report&orderby=date&order=desc", list: ".wp-list-table", keys: keys})
}

func roundcubePlaces(app application, a agent) []place {
	app.signIn(a, "/", "#rcmloginuser", "alice", "#rcmloginpwd")
	return append(app.places("/?_task=mail&_action=show&_mbox=INBOX&_uid=4", "/?_task=mail&_action=compose", "/?_task=addressbook",
		"/?_task=settings&_action=preferences", "/?_task=settings&_action=folders", "/?_task=mail&_mbox=INBOX"),
		place{url: app.url + "/?_task=mail&_mbox=INBOX&_page=1", list: "#messagelist", keys: numbered("Order SO-%d is ready", 65)})
}

func dokuWikiPlaces(app application, a agent) []place {
	app.signIn(a, "/doku.php?do=login", "[name=u]", "admin", "[name=p]")
	return append(app.places("/doku.php?id=wiki:syntax", "/doku.php?id=orders:so-7", "/doku.php?id=orders:so-8&do=edit", "/doku.php?do=index",
		"/doku.php?do=search&q=nails", "/doku.php?do=media&ns=wiki", "/doku.php?do=admin&page=usermanager", "/doku.php?do=admin&page=acl"),
		place{url: app.url + "/doku.php?id=start", list: "table.inline", keys: numbered("so-%d", 45)})
}
