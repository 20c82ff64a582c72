//go:build linux && apps

package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"
)

func TestGiteaIsBrowsedByItsLinksAlone(t *testing.T) {
	gitea := findApplication(t, "CUBBY_GITEA")
	name := fmt.Sprint("links-", time.Now().UnixMilli())
	api := "/api/v1/repos/alice/" + name
	gitea.request("alice", http.MethodPost, "/api/v1/user/repos", `{"name": "`+name+`", "auto_init": true}`)
	gitea.request("alice", http.MethodPost, api+"/issues", `{"title": "First issue"}`)
	c := startCubby(t)
	u := signInToGitea(gitea, c.agent("http"), "alice")
	c.mustRun("mode", "alice", "browse")
	u.open(gitea.url + "/alice/" + name)
	u.fail("control_click", args{"selector": "text=Star"}, "forbidden")
	u.fail("control_click", args{"selector": "a[data-url$=logout], a[href$=logout].link-action"}, "forbidden")
	for _, link := range [][2]string{{"a[href$='" + name + "/issues']", "/issues"}, {"text=First issue", "/issues/1"}} {
		u.do("control_click", args{"selector": link[0]})
		u.await("url", link[1])
	}

	c.mustRun("mode", "alice", "ask")
	u.do("control_fill", args{"selector": "#comment-form textarea", "value": "Looks good"})
	lacks(t, gitea.request("alice", http.MethodGet, api+"/issues/1/comments", ""), "Looks good")
	equal(t, u.callApproved("control_click", args{"selector": "#comment-button"}).Error.Message, "")
	eventually(t, "the comment is there", func() bool { return len(gitea.request("alice", http.MethodGet, api+"/issues/1/comments", "")) > 10 })
}

func TestWordPressIsBrowsedByItsLinksAlone(t *testing.T) {
	blog := findApplication(t, "CUBBY_WORDPRESS")
	c := startCubby(t)
	a, _ := c.agent("http").create("Blog", "about:blank")
	u := user{a}
	u.open(blog.url + "/wp-login.php")
	u.enter("Username or Email Address", "admin")
	u.enter("Password", blog.password)
	c.mustRun("mode", "Blog", "ask")
	equal(t, u.callApproved("control_click", args{"selector": "#wp-submit"}).Error.Message, "")
	u.await("url", "/wp-admin/")

	c.mustRun("mode", "Blog", "browse")
	u.do("control_tab", args{"action": "resize", "width": 1300, "height": 800})
	for _, link := range [][2]string{{"#menu-posts > a", "edit.php"}, {"text=Categories", "edit-tags.php"}} {
		u.do("control_click", args{"selector": link[0]})
		u.await("url", link[1])
	}
	for _, selector := range []string{"#submit", "#doaction", "#collapse-button", "#cb-select-all-1"} {
		u.fail("control_click", args{"selector": selector}, "forbidden")
	}
}
