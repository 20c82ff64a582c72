//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// cuttingClient gives a real client's name, and loses what that client loses.
type cuttingClient struct {
	name, transport string
	chars, bytes    int
	// isQuoted says that its model gets the whole result as JSON.
	isQuoted bool
}

// CUBBY_E2E_SLOW adds those after the first two, whose pages are larger.
var cuttingClients = []cuttingClient{
	{name: "Cline", transport: "stdio", chars: 8000, isQuoted: true},
	{name: "Visual Studio Code", transport: "http", chars: 8192},
	{name: "codex-mcp-client", transport: "sse", bytes: 40_000, isQuoted: true},
	{name: "opencode", transport: "sse", bytes: 51_200},
	{name: "claude-code", transport: "sse", bytes: 50_000},
	{name: "qwen-cli-mcp-client-cubby", transport: "sse", chars: 25_000},
	{name: "gemini-cli-mcp-client", transport: "sse", chars: 40_000, bytes: 65_536},
	{name: "kimi-code", transport: "sse", chars: 50_000},
}

// see makes a call, and gives what reaches the model.
func (c cuttingClient) see(a agent, tool string, given args) string {
	a.t.Helper()
	result, err := a.session.CallTool(a.t.Context(), &mcp.CallToolParams{Name: "browserIsolation_" + tool, Arguments: a.with(given).own})
	must(a.t, err)
	seen := result.Content[len(result.Content)-1].(*mcp.TextContent).Text
	if c.isQuoted {
		var whole strings.Builder
		encoder := json.NewEncoder(&whole)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		must(a.t, encoder.Encode(args{"content": []args{{"type": "text", "text": seen}}, "structuredContent": result.StructuredContent, "isError": result.IsError}))
		seen = whole.String()
	}
	if chars := len(utf16.Encode([]rune(seen))); c.chars > 0 && chars > c.chars || c.bytes > 0 && len(seen) > c.bytes {
		a.t.Fatalf("%s cuts this reply of %s, with %d characters and %d bytes: %.300s", c.name, tool, chars, len(seen), seen)
	}
	return seen
}

// pager goes on as a model would, from the text that it has seen, however often that was quoted.
type pager struct{ followed map[string]bool }

var waysOn = []struct {
	pattern   *regexp.Regexp
	arguments []string
}{
	{regexp.MustCompile(`(reply:\w+-\d+)`), []string{"file"}},
	{regexp.MustCompile(`pass textOffset (\d+) and elementOffset (\d+)`), []string{"textOffset", "elementOffset"}},
	{regexp.MustCompile(`and textOffset (\d+)`), []string{"textOffset"}},
	{regexp.MustCompile(`nextTextOffset\\*": ?(\d+)`), []string{"textOffset"}},
	{regexp.MustCompile(`nextCursor\\*": ?\\*"([\w-]+)`), []string{"cursor"}},
}

// next gives the call for what follows the latest reply to a call of tool, or no tool if nothing does.
func (p *pager) next(seen, tool string, given args) (nextTool string, nextArgs args) {
	if p.followed == nil {
		p.followed = map[string]bool{}
	}
	for _, way := range waysOn {
		for _, match := range way.pattern.FindAllStringSubmatch(seen, -1) {
			if p.followed[match[0]] {
				continue
			}
			if p.followed[match[0]] = true; nextTool != "" {
				continue
			}
			nextTool, nextArgs = tool, agent{own: given}.with(nil).own
			if way.arguments[0] == "file" {
				nextTool, nextArgs = "control_page", args{"isolationName": "any"}
			}
			for i, name := range way.arguments {
				if number, err := strconv.Atoi(match[i+1]); err == nil {
					nextArgs[name] = number
				} else {
					nextArgs[name] = match[i+1]
				}
			}
		}
	}
	return nextTool, nextArgs
}

// seeAll pages to the end, and gives all that the model has seen.
func (c cuttingClient) seeAll(a agent, tool string, given args) (all string, calls int) {
	a.t.Helper()
	var p pager
	nextTool, nextArgs := tool, given
	if tool == "control_navigate" {
		tool, given = "control_page", args{"format": "outline"}
	}
	for ; nextTool != ""; calls++ {
		seen := c.see(a, nextTool, nextArgs)
		all += seen
		nextTool, nextArgs = p.next(seen, tool, given)
	}
	return all, calls
}

// orders are seeded rows of Chinese with the characters that JSON escapes. Each starts with its mark, such as 甲17号.
func orders(mark string, count int) (rows []string) {
	random := rand.New(rand.NewPCG(uint64(count), 1))
	words := []string{"已经发货", "等待买家付款", "浙江省杭州市西湖区", `"加急"`, `甲\乙`, "😀", "顺丰速运"}
	for i := range count {
		rows = append(rows, fmt.Sprintf("%s%d号 ", mark, i)+repeat(4+random.IntN(8), func(int) string { return words[random.IntN(len(words))] }))
	}
	return rows
}

func tableOf(rows []string) string {
	return `<meta charset="utf-8"><table><tr><th>订单<th>备注` + repeat(len(rows), func(i int) string { return "<tr><td>" + strings.Replace(rows[i-1], " ", "<td>", 1) }) + "</table>"
}

// timesSeen counts each row's mark in a text.
func timesSeen(text, mark string, count int) []int {
	times := map[string]int{}
	for _, found := range regexp.MustCompile(mark+`\d+号`).FindAllString(text, -1) {
		times[found]++
	}
	counts := make([]int, count)
	for i := range counts {
		counts[i] = times[fmt.Sprintf("%s%d号", mark, i)]
	}
	return counts
}

func expectEachOnce(t testing.TB, what string, counts []int) {
	t.Helper()
	if at := slices.IndexFunc(counts, func(times int) bool { return times != 1 }); at >= 0 {
		t.Errorf("%s: row %d of %d reached the model %d times", what, at, len(counts), counts[at])
	}
}

func TestEachRowReachesAClientThatCutsReplies(t *testing.T) {
	clients := cuttingClients
	if os.Getenv("CUBBY_E2E_SLOW") == "" {
		clients = clients[:2]
	}
	for _, client := range clients {
		t.Run(client.name, func(t *testing.T) {
			count := 1500
			if client.chars > 0 && client.chars < 10_000 {
				count = 220
			}
			rows, c, s := orders("甲", count), sharedCubby(t), newSite(t)
			a := connect(t, client.name, c.transport(client.transport), nil).in(sharedName)
			s.HandleFunc("/orders", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, strings.Join(rows, "\n")) })
			address := s.page(tableOf(rows))
			a = a.with(args{"tabId": a.call("control_tab", args{"action": "open", "url": address}).Tab.ID})
			defer a.call("control_tab", args{"action": "close"})
			a.call("control_wait", args{"until": "text", "value": fmt.Sprintf("甲%d号", count-1)})
			expect := func(count int, tool string, given args) string {
				t.Helper()
				all, calls := client.seeAll(a, tool, given)
				expectEachOnce(t, fmt.Sprintf("%s %.200s", tool, fmt.Sprint(given)), timesSeen(all, "甲", count))
				if t.Logf("%s %.60s: %d calls", tool, fmt.Sprint(given), calls); calls < 2 && count == len(rows) {
					t.Errorf("%s %v took one call, so nothing was paged", tool, given)
				}
				return all
			}
			// A program that knows only offsets and cursors gets all of these.
			expectPages := func(tool string, given args) {
				t.Helper()
				if strings.Contains(expect(count, tool, given), "nextPart") {
					t.Errorf("%s %v gave a page that had to be split", tool, given)
				}
			}
			for _, format := range []string{"json", "outline", "markdown"} {
				expectPages("control_page", args{"format": format})
			}
			expectPages("control_page", args{"format": "outline", "query": "号"})
			expectPages("control_extract", nil)
			expectPages("control_navigate", args{"url": s.page("<h1>订单</h1>" + tableOf(rows)), "observe": true})
			expectPages("control_page", args{"file": a.call("control_page", args{"output": "file"}).Path})

			a.call("control_logs", args{"kind": "network"})
			expect(count, "control_exec", args{"expression": `fetch("/orders").then(r => r.text()).then(text => (report("ran"), text.split("\n")))`})
			var log struct {
				Entries []struct {
					URL     string
					Request int
				}
			}
			must(t, json.Unmarshal([]byte(a.call("control_logs", args{"kind": "network"}).raw), &log))
			request := 0
			for _, entry := range log.Entries {
				if strings.HasSuffix(entry.URL, "/orders") {
					request = entry.Request
				}
			}
			all, _ := client.seeAll(a, "control_logs", args{"request": request})
			// A body is cut at any character, so the pages are joined before the rows are counted.
			expectEachOnce(t, "a body", timesSeen(joinedTexts(t, client, all), "甲", count))

			// The read's page is gone when the batch fails, so only the parts of the reply have its rows.
			a.eval(`document.querySelectorAll("tr:nth-child(n+222)").forEach(row => row.remove())`)
			contains(t, expect(220, "control_batch", args{"steps": []args{
				{"tool": "page", "arguments": args{"format": "markdown"}},
				{"tool": "exec", "arguments": args{"expression": `document.querySelector("table").remove(); report("removed"); throw 1`}},
			}}), "failedStep")
			// An action's changes cannot be read again either.
			added := fmt.Sprintf(`document.body.insertAdjacentHTML("beforeend", %q)`, repeat(220, func(i int) string { return "<p>" + rows[i-1] }))
			expect(220, "control_exec", args{"expression": added, "observe": true})
			// Each of these controls is named by its row, and none may come twice when the text has ended before them.
			a.eval(`document.body.innerHTML = Array.from({length: 220}, (_, i) => '<input id="f' + i + '" aria-label="甲' + i + '号">').join("") + "<p>乙0号"`)
			expectEachOnce(t, "the text beside controls", timesSeen(expect(220, "control_page", nil), "乙", 1))
			s.expect("ran", "removed")
		})
	}
}

// joinedTexts gives the text fields of replies that follow each other.
func joinedTexts(t *testing.T, client cuttingClient, all string) (text string) {
	for decoder := json.NewDecoder(strings.NewReader(all)); decoder.More(); {
		var page struct {
			Text    string
			Content []struct{ Text string }
		}
		must(t, decoder.Decode(&page))
		if client.isQuoted {
			must(t, json.Unmarshal([]byte(page.Content[0].Text), &page))
		}
		text += page.Text
	}
	return text
}
