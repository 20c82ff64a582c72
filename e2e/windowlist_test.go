//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"cubby/internal/accounts"
)

const longName = "Shenzhen Sunrise Cross-Border Trading Ltd – "

func (w window) awaitFocus(name string) {
	w.t.Helper()
	w.await("document.activeElement === " + control(name))
}

func (w window) awaitFirstLines(names ...string) {
	w.t.Helper()
	w.await(fmt.Sprintf(`[...document.querySelectorAll("tbody a")].slice(0, %d).map(a => a.textContent).join() === %q`, len(names), strings.Join(names, ",")))
}

func TestWindowWithThirtyAccounts(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	writeFile(t, filepath.Join(c.root, "bin", "xdg-open"), "#!/bin/sh\ncat \"$1\" >\"$HOME/opened\"\n")
	id := c.addClosedBrowser("ébay", "#dc2626", "")
	must(t, accounts.Save(filepath.Join(c.home, "instances", id, "accounts.json"), accounts.Checks{
		{Site: "ebay.test", URL: "https://ebay.test/", Selector: "#me", Expected: "ann.mueller@sunrise-trading.example", State: accounts.SignedIn},
	}))
	w := c.start().openWindow()
	w.resize(800, 780)

	t.Log("a pasted column is checked, and its browsers show through a search that they do not match")
	w.fill("Search names and notes", "ebay")
	names := []string{"Shop 10", "", "Shop 2", "shop  2", "Ébay", "深圳市日出跨境电子商务贸易有限公司亚马逊北美站旗舰店二", "深圳市日出跨境电子商务贸易有限公司亚马逊北美站旗舰店三"}
	for country := range strings.FieldsSeq("France Germany Finland Spain Sweden") {
		for n := range 5 {
			names = append(names, fmt.Sprint(longName, country, " ", n*3+1))
		}
	}
	w.click("Create several…")
	w.fill("Names", strings.Join(names, "\r\n")+"\r\nA\tB")
	w.sees("Line 33: It has several columns")
	w.click("Create")
	w.sees("No browser was made")
	w.inspect("several", look{"en", "light", 800})
	equal(t, len(c.records()), 1)
	w.fill("Names", strings.Join(names, "\r\n"))
	w.seesNo("Line 33")
	w.fill("Group", "Marketplaces Europe")
	w.click("Create")
	w.sees("Created 29 of 29")
	w.await(`new Set([...document.querySelectorAll(".initial")].map(e => e.dataset.letter)).size === 30`)

	t.Log("the keyboard reaches the bar from the first of thirty, and no message covers it")
	w.click("List")
	w.sees("Last use")
	contains(t, c.record("Shop 2").raw, "Marketplaces Europe")
	w.click("Select ébay")
	w.sees("1 selected")
	w.press("Tab", "Enter")
	w.awaitFocus("Select all")
	equal(t, w.eval(`document.querySelector(".toast").getBoundingClientRect().bottom < document.querySelector(".selection").getBoundingClientRect().top`), any(true))
	w.photograph("message")
	w.click("Mode…")
	w.choose("Mode", "Ask first")
	w.click("Save")
	w.sees("Browsers with this mode set: 1")
	contains(t, c.mustRun("mode", "ébay"), "ask")
	w.click("Select none")
	w.awaitFocus("Select ébay")

	t.Log("a filter says what it hides")
	w.fill("Search names and notes", "EBAY")
	w.click("Open ones")
	w.sees("Closed, and not shown: 1")
	lacks(t, w.text(), "No browser matches")
	w.click("Show them")
	w.awaitFirstLines("ébay")
	w.fill("Search names and notes", "shop")
	w.awaitFirstLines("Shop 2", "Shop 10")
	w.click("Sort by Name")
	w.awaitFirstLines("Shop 10", "Shop 2")
	w.click("Sort by Name")
	w.fill("Search names and notes", " ")

	t.Log("a duplicate opens an address once, closed or open")
	w.click("ébay")
	w.click("Duplicate…")
	w.click("Duplicate")
	w.awaitDialogsEnd()
	w.awaitField("Name", "ébay 2")
	w.awaitField("Mode", "ask")
	w.click("Browsers")
	w.sees("Last use")
	var mu sync.Mutex
	var got []string
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if r.URL.Path != "/favicon.ico" {
			got = append(got, r.URL.Path)
		}
	}))
	t.Cleanup(site.Close)
	for _, path := range []string{"/closed", "/open"} {
		c.mustRun("launch", "ébay 2", strings.TrimPrefix(site.URL, "http://")+path)
		eventually(t, path+" is asked for", func() bool {
			mu.Lock()
			defer mu.Unlock()
			return slices.Contains(got, path)
		})
	}
	w.tabTo("Close: ébay 2")
	w.press("Enter")
	w.awaitFocus("Open: ébay 2")
	mu.Lock()
	equal(t, got, []string{"/closed", "/open"})
	mu.Unlock()

	w.click("Manual")
	w.awaitFile(filepath.Join(c.root, "opened"), `<html lang="en">`)

	w.click("Select ébay")
	narrow := look{"zh-CN", "dark", 800}
	c.mustRun("mode", "ébay", "read-only", "bank.test")
	w.adopt(narrow)
	c.writeSettings(`{"language": "zh-CN", "instances": {"ébay": {"proxy": "socks5://gate.eu-west.proxy.example:1080"}}}`)
	w.sees("gate.eu-west.proxy.example:1080")
	w.inspect("list", narrow)
	w.click("卡片")
	w.await(`!!document.querySelector(".cards")`)
	w.inspect("cards", narrow)
	w.click("列表")
	w.reload()
	w.await(`!!document.querySelector(".browser-list")`)
}
