// Twoaccounts signs in to one site as a different user in each of two browsers, and reads each user's page back:
// first browser by browser, and then with one run over both.
package main

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"strings"

	"cubby/examples/internal/demo"
)

func site(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if r.Method == http.MethodPost {
		http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("user"), HttpOnly: true})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	} else if user, err := r.Cookie("user"); err == nil {
		_, _ = fmt.Fprintf(w, "<h1>Inbox of %s</h1>", html.EscapeString(user.Value))
	} else {
		_, _ = fmt.Fprint(w, `<form method="post"><label>User <input name="user"></label> <button>Sign in</button></form>`)
	}
}

func main() {
	server := httptest.NewServer(http.HandlerFunc(site))
	accounts := []struct{ browser, user string }{{"Work", "work-account"}, {"个人", "personal-account"}}

	demo.Run(func(agent demo.Agent) error {
		for _, account := range accounts {
			name := account.browser
			fmt.Printf("Signing in as %s in the browser %s:\n", account.user, name)
			agent.Call("local_create", demo.Args{"isolationName": name, "defaultUrl": server.URL})
			form := agent.Call("control_research_query", demo.Args{"isolationName": name, "url": server.URL, "waitMs": 0})
			agent.Call("control_fill", demo.Args{"isolationName": name, "selector": form.Selector("User"), "value": account.user})
			agent.Call("control_click", demo.Args{"isolationName": name, "selector": form.Selector("Sign in")})
		}
		fmt.Println("Loading the same address in both:")
		for _, account := range accounts {
			page := agent.Call("control_research_query", demo.Args{"isolationName": account.browser, "url": server.URL, "waitMs": 0})
			fmt.Printf("%s sees: %s\n", account.browser, page.Text)
			if !strings.Contains(page.Text, account.user) {
				return fmt.Errorf("%s is not signed in as %s", account.browser, account.user)
			}
		}
		fmt.Println("The same job as one run over both accounts:")
		run := agent.Call("task_run", demo.Args{
			"browsers": []string{accounts[0].browser, accounts[1].browser},
			"steps": []demo.Args{
				{"tool": "navigate", "arguments": demo.Args{"url": server.URL}},
				{"tool": "page", "arguments": demo.Args{"selector": "h1"}, "as": "heading"},
			},
		})
		if len(run.Results) != len(accounts) {
			return fmt.Errorf("the run has %d results", len(run.Results))
		}
		for i, result := range run.Results {
			fmt.Printf("%s | %s | %v\n", result.IsolationName, result.Outcome, result.Values["heading"])
			if result.Values["heading"] != "Inbox of "+accounts[i].user {
				return fmt.Errorf("the run did not find %s in %s", accounts[i].user, accounts[i].browser)
			}
		}
		return nil
	})
}
