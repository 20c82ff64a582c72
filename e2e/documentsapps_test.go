//go:build linux && apps

package e2e

import (
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// convertWithLibreOffice gives the content of a file in another format.
func convertWithLibreOffice(t *testing.T, profile, path, format string) string {
	t.Helper()
	folder := t.TempDir()
	output, err := exec.CommandContext(t.Context(), "soffice", "-env:UserInstallation=file://"+profile, "--headless",
		"--convert-to", format, "--outdir", folder, path).CombinedOutput()
	made, _ := filepath.Glob(filepath.Join(folder, "*"))
	if err != nil || len(made) != 1 {
		t.Fatalf("LibreOffice has to be installed: %v\n%s", err, output)
	}
	return readFile(t, made[0])
}

func pdfToText(t *testing.T, path string) string {
	t.Helper()
	text, err := exec.CommandContext(t.Context(), "pdftotext", "-layout", path, "-").Output()
	must(t, err)
	return string(text)
}

func TestGiteaDocumentsGoInAndOutInFiveCalls(t *testing.T) {
	const api, orders = "/api/v1/repos/alice/office", 45
	app, profile := findApplication(t, "CUBBY_GITEA"), t.TempDir()
	if strings.Contains(app.request("alice", http.MethodGet, "/api/v1/user/repos?limit=50", ""), `"alice/office"`) {
		app.request("alice", http.MethodDelete, api, "")
	}
	app.request("alice", http.MethodPost, "/api/v1/user/repos", `{"name": "office", "private": true, "auto_init": true, "default_branch": "main"}`)
	app.request("alice", http.MethodPatch, "/api/v1/user/settings", `{"language": "en-US"}`)
	invoice := convertWithLibreOffice(t, profile, writeFile(t, filepath.Join(t.TempDir(), "invoice.csv"), "Invoice,RE-17\nLamp,EUR 1200.00\nTax,EUR 228.50\nTotal,EUR 1428.50\n"), "pdf")
	app.request("alice", http.MethodPost, api+"/contents/invoice.pdf", `{"content": "`+base64.StdEncoding.EncodeToString([]byte(invoice))+`"}`)
	want := make([][]string, orders+1)
	for n := 1; n <= orders; n++ {
		title := fmt.Sprintf([]string{"2026123100001234567%02d", "000%d", "加急订单 %d", "=1+%d", "+86 138 %d"}[n%5], n)
		app.request("alice", http.MethodPost, api+"/issues", fmt.Sprintf(`{"title": %q}`, title))
		address := fmt.Sprintf("%s/alice/office/issues/%d", app.url, n)
		want[n] = []string{title, fmt.Sprint("#", n), address}
	}
	want[0] = []string{"Order", "No", "Order URL"}
	a, _ := startCubby(t, "--window-size=1280,900").agent("http").open("Office", "about:blank")
	step := func(tool string, given args) args { return args{"tool": tool, "arguments": given} }

	signedIn := a.call("control_batch", args{"steps": []args{
		step("navigate", args{"url": app.url + "/user/login"}),
		step("fill", args{"selector": "#user_name", "value": "alice"}),
		step("fill", args{"selector": "#password", "value": app.password}),
		step("press", args{"key": "Enter"}),
		step("wait", args{"until": "gone", "value": "#password"}),
		step("navigate", args{"url": app.url + "/alice/office/src/branch/main/invoice.pdf"}),
		step("click", args{"selector": "a[download]"}),
	}})
	downloaded := signedIn.Results[6].Download.Path
	total := a.call("control_page", args{"file": downloaded, "query": "Total"})
	a.call("control_navigate", args{"url": app.url + "/alice/office/issues?sort=oldest"})
	var exported extracted
	decode(t, a.call("control_extract", args{
		"columns": json.RawMessage(`{"Order": ".issue-title", "No": ".index"}`), "links": true, "next": "text=Next", "output": "xlsx", "fileName": "订单",
	}).raw, &exported)
	saved := a.call("control_page", args{"output": "pdf", "fileName": "last page"})

	equal(t, readFile(t, downloaded) == invoice, true)
	contains(t, pdfToText(t, downloaded), "EUR 1428.50")
	contains(t, total.Text, "EUR 1428.50")
	equal(t, [3]any{exported.Complete, exported.RowCount, exported.Rows}, [3]any{true, orders, want[1:4]})
	shown, err := csv.NewReader(strings.NewReader(convertWithLibreOffice(t, profile, exported.Path, "csv:Text - txt - csv (StarCalc):44,34,76"))).ReadAll()
	must(t, err)
	equal(t, shown, want)
	contains(t, convertWithLibreOffice(t, profile, exported.Path, "fods"), `xlink:href="`+want[orders][2]+`"`)
	contains(t, pdfToText(t, saved.Path), want[orders][0], want[orders-1][0])
}

func TestWordPressGivesNamedColumnsAndItsResponses(t *testing.T) {
	app := findApplication(t, "CUBBY_WORDPRESS")
	a, _ := startCubby(t, "--window-size=1280,900").agent("http").open("Posts", "about:blank")
	places := wordPressPlaces(app, a)
	posts := places[len(places)-1]
	a.call("control_logs", args{"kind": "network"})
	a.call("control_tab", args{"action": "resize", "width": 1280, "height": 900}) // a narrow list hides its dates
	a.visit(posts.url)
	body, request := "", a.requestFor(posts.url)
	for offset := 0; offset > 0 || body == ""; {
		part := a.with(request).call("control_logs", args{"textOffset": offset})
		body, offset = body+part.Text, part.NextTextOffset
	}
	contains(t, body, append(posts.keys[:20:20], "</html>")...)
	for _, nonce := range []string{`document.querySelector("#_wpnonce").value`, "heartbeatSettings.nonce", `new URL(document.querySelector(".submitdelete").href).searchParams.get("_wpnonce")`} {
		lacks(t, body, a.eval(nonce).(string))
	}
	t.Log(strings.Count(body, "(withheld)"), "values were left out of", len(body), "bytes")

	got := a.extract(args{"columns": json.RawMessage(`{"Title": ".row-title", "Date": ".column-date"}`), "links": true, "next": ".top .next-page"})
	equal(t, [4]any{got.Columns, len(got.Rows), got.Complete, got.Note},
		[4]any{[]string{"Title", "Date", "Title URL"}, len(posts.keys), true, "2 pages were read, and the tab stays on the last of them."})
	for i, row := range got.Rows {
		equal(t, row[0], posts.keys[i])
		contains(t, row[1], "Published\n2023/")
		contains(t, row[2], app.url+"/wp-admin/post.php?post=")
	}
}
