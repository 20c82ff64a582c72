//go:build linux && apps

package e2e

import (
	"fmt"
	"image/color"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"cubby/assets"
)

// addBlock adds a block at the end of the post through the editor's list of blocks.
func (u user) addBlock(kind string) {
	u.t.Helper()
	u.press("Toggle block inserter")
	u.enter("Search for blocks and patterns", kind)
	u.press(kind)
}

func TestWordPressPostIsPublished(t *testing.T) {
	blog := findApplication(t, "CUBBY_WORDPRESS")
	c, folder := newCubby(t), t.TempDir()
	c.writeSettings(fmt.Sprintf(`{"allowedFolders": [%q]}`, folder))
	picture := string(assets.Icon{Color: color.NRGBA{R: 255, A: 255}}.PNG(128))
	file := writeFile(t, filepath.Join(folder, "chart.png"), picture)
	title := fmt.Sprint("周报 ", time.Now().UnixMilli())

	a, _ := c.start().agent("http").create("Blog", "about:blank")
	author := user{a}
	author.open(blog.url + "/wp-login.php")
	author.enter("Username or Email Address", "admin")
	author.enter("Password", blog.password)
	author.press("Log In")
	author.await("url", "/wp-admin/")
	author.open(blog.url + "/wp-admin/post-new.php")
	author.await("selector", "[aria-label='Add title']")
	// The editor greets a user until the greeting has been closed once.
	if strings.Contains(author.do("control_page", nil).Text, "Welcome to the block editor") {
		author.press("Close dialog")
	}
	author.enter("Add title", title)
	author.addBlock("Heading")
	author.enter("Block: Heading", "本周进展 Q4")
	author.addBlock("Image")
	author.do("control_upload", args{"selector": author.find("Upload"), "paths": []string{file}})
	author.await("selector", "figure img[src*='/uploads/']")
	author.addBlock("List")
	author.enter("List text", "第一项")
	author.do("control_press", args{"key": "Enter"})
	author.do("control_fill", args{"selector": author.lastNamed("List text"), "value": "Second item"})
	author.press("Publish")
	author.await("text", "Are you ready to publish?")
	author.do("control_click", args{"selector": author.lastNamed("Publish")})
	author.await("text", "is now live")

	var posts []struct {
		Status         string
		Title, Content struct{ Rendered string }
	}
	decode(t, blog.request("", http.MethodGet, "/?rest_route=/wp/v2/posts&search="+url.QueryEscape(title), ""), &posts)
	equal(t, len(posts), 1)
	equal(t, [2]string{posts[0].Status, posts[0].Title.Rendered}, [2]string{"publish", title})
	content := posts[0].Content.Rendered
	bare := regexp.MustCompile(`(<\w+)[^>]*|\n`).ReplaceAllString(content, "$1")
	equal(t, bare, "<h2>本周进展 Q4</h2><figure><img></figure><ul><li>第一项</li><li>Second item</li></ul>")
	source := regexp.MustCompile(` src="([^"]+)"`).FindStringSubmatch(content)[1]
	equal(t, blog.request("", http.MethodGet, strings.TrimPrefix(source, blog.url), ""), picture)
}
