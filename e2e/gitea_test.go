//go:build linux && apps

package e2e

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

func signInToGitea(gitea application, general agent, name string) user {
	a, _ := general.create(name, "about:blank")
	u := user{a}
	u.open(gitea.url + "/user/login")
	u.enter("Username or Email Address", name)
	u.enter("Password", gitea.password)
	u.do("control_press", args{"key": "Enter"})
	u.await("text", "Repositories")
	return u
}

// readEditor reads all of the page's editor, and returns its selector too.
func (u user) readEditor() (selector, text string) {
	u.t.Helper()
	u.await("text", "def step_1(")
	page := u.do("control_page", nil)
	for _, e := range page.Elements {
		if e.Value != nil && strings.Contains(*e.Value, "def step_1(") {
			selector = e.Selector
			if !e.Partial && !strings.Contains(*e.Value, "def step_100(") {
				u.t.Errorf("a part of the file is given as the whole: %+v", e)
			}
		}
	}
	if selector == "" {
		u.t.Fatalf("no control holds the file: %s", page.raw)
	}
	for offset := 0; ; {
		part := u.do("control_page", args{"selector": selector, "textOffset": offset})
		text += part.Text
		if offset = part.NextTextOffset; offset == 0 {
			equal(u.t, part.Partial, false)
			return selector, text
		}
	}
}

func TestGiteaPullRequestIsOpenedAndMerged(t *testing.T) {
	gitea := findApplication(t, "CUBBY_GITEA")
	name := fmt.Sprint("steps-", time.Now().UnixMilli())
	repository := "/alice/" + name
	api := "/api/v1/repos" + repository
	original := repeat(100, func(i int) string {
		return fmt.Sprintf("def step_%d(order):\n    # 第 %d 步: \"quotes\", <tags> & (brackets\n    return order.total * %d\n\n", i, i, i)
	})
	change := strings.NewReplacer("order.total * 77\n", "order.total * 77 + 1  # 已修正\n").Replace
	gitea.request("alice", http.MethodPost, "/api/v1/user/repos", `{"name": "`+name+`", "auto_init": true, "default_branch": "main"}`)
	gitea.request("alice", http.MethodPost, api+"/contents/steps.py", `{"content": "`+base64.StdEncoding.EncodeToString([]byte(original))+`"}`)
	gitea.request("alice", http.MethodPut, api+"/collaborators/bob", `{"permission": "write"}`)

	general := startCubby(t).agent("http")
	bob := signInToGitea(gitea, general, "bob")
	bob.open(gitea.url + repository + "/src/branch/main/steps.py")
	bob.press("Edit File")
	editor, text := bob.readEditor()
	equal(t, text, original)
	bob.do("control_fill", args{"selector": editor, "value": change(text)})
	bob.enter("Create a new branch for this commit and start a pull request.", "true")
	bob.enter("Name the new branch for this commit", "fix-77")
	bob.press("Propose file change")
	bob.await("url", "/compare/")
	bob.do("control_wait", args{"until": "load"}) // the button is there before its script is
	bob.press("New Pull Request")
	bob.enter("Title", "修正第 77 步")
	bob.enter("Leave a comment", "One line.\n\n- checked\n- 已测试")
	bob.press("Create Pull Request")
	bob.await("url", "/pulls/1")
	equal(t, gitea.request("alice", http.MethodGet, api+"/raw/steps.py", ""), original)

	alice := signInToGitea(gitea, general, "alice")
	alice.open(gitea.url + repository + "/pulls")
	alice.press("修正第 77 步")
	alice.press("Create merge commit") // opens the form
	alice.await("text", "Cancel")
	alice.press("Create merge commit")
	alice.await("text", "Pull request successfully merged")

	type account struct{ Login string }
	type pull struct {
		Title, Body string
		Merged      bool
		User        account
		MergedBy    account `json:"merged_by"`
	}
	var merged pull
	decode(t, strings.ReplaceAll(gitea.request("alice", http.MethodGet, api+"/pulls/1", ""), `\r\n`, `\n`), &merged)
	equal(t, merged, pull{"修正第 77 步", "One line.\n\n- checked\n- 已测试", true, account{"bob"}, account{"alice"}})
	contains(t, gitea.request("alice", http.MethodGet, api, ""), `"open_pr_counter":0`)
	equal(t, gitea.request("alice", http.MethodGet, api+"/raw/steps.py", ""), change(original))
}

func TestGiteaMenusAreChosenIn(t *testing.T) {
	gitea := findApplication(t, "CUBBY_GITEA")
	alice := signInToGitea(gitea, startCubby(t).agent("http"), "alice")
	alice.do("control_choose", choosing(".dropdown:has(.user-menu)", "Settings"))
	equal(t, alice.eval("location.pathname"), "/user/settings")

	name := fmt.Sprint("labels-", time.Now().UnixMilli())
	gitea.request("alice", http.MethodPost, "/api/v1/user/repos", `{"name": "`+name+`", "issue_labels": "Default"}`)
	alice.open(gitea.url + "/alice/" + name + "/issues/new")
	for _, label := range []string{"bug", "question"} {
		alice.do("control_choose", choosing(".dropdown:has(.labels-list, .ui.label, .label-filter, [data-scope])", label))
		equal(t, alice.eval("[...document.querySelectorAll('.labels-list .ui.label')].map((one) => one.innerText).join()"), any(label))
	}
}
