package mcp

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"cubby/internal/apptest"
	"cubby/internal/owner"
	"cubby/internal/presence"
)

// passesOn measures a reply as the client does, apart from the code under test.
func passesOn(client clientLimits, a answer) bool {
	seen := string(a.body)
	if client.isQuoted || a.failed && client.quotesErrors {
		seen = string(encode(map[string]any{"content": []any{map[string]any{"type": "text", "text": seen}}, "isError": a.failed}))
	}
	within := func(size, limit int) bool { return limit == 0 || size <= limit }
	chars := len(utf16.Encode([]rune(seen)))
	return within(chars, client.chars) && within(len(seen), client.bytes) && (!a.failed || within(chars, client.errorChars))
}

// appendAt joins a part's field to the reply so far, as docs/developers/sizes.md describes it.
func appendAt(whole any, path []string, more any) any {
	if len(path) > 0 {
		if list, isList := whole.([]any); isList {
			at, _ := strconv.Atoi(path[0])
			list[at] = appendAt(list[at], path[1:], more)
			return list
		}
		object, isObject := whole.(map[string]any)
		if !isObject {
			object = map[string]any{}
		}
		name := strings.NewReplacer("~1", "/", "~0", "~").Replace(path[0])
		object[name] = appendAt(object[name], path[1:], more)
		return object
	}
	switch start := whole.(type) {
	case string:
		return start + more.(string)
	case []any:
		return append(start, more.([]any)...)
	case map[string]any:
		for name, value := range more.(map[string]any) {
			start[name] = value
		}
		return start
	}
	return more
}

// joinParts follows nextPart from a first reply, and requires each part to fit.
func joinParts(t *testing.T, client clientLimits, part answer, next func(name string) answer) (whole any, count int) {
	t.Helper()
	for {
		if count++; !passesOn(client, part) || !json.Valid(part.body) {
			t.Fatalf("%s cuts part %d, or it is no JSON: %d bytes, %.300s", client.id, count, len(part.body), part.body)
		}
		name, isClosed := "", false
		for _, f := range fieldsOf(part.body) {
			var value any
			must(t, json.Unmarshal(f.value, &value))
			isClosed = isClosed || f.name == "nextCursor"
			if f.name == "nextPart" {
				name = value.(string)
			} else if f.name != "more" {
				whole = appendAt(whole, strings.Split(f.name, "/"), value)
			}
		}
		if name == "" {
			return whole, count
		} else if isClosed {
			t.Fatalf("part %d has the cursor, although more follows", count)
		}
		part = next(name)
	}
}

func randomText(random *rand.Rand, most int) string {
	words := []string{"订单", "已发货\n", "😀", `"`, `\`, `\u`, "\x01", "\u2028", "order 17 ", "<a>", "/", "~"}
	words = words[random.IntN(len(words)):]
	var text strings.Builder
	for size := random.IntN(most + 1); text.Len() < size; {
		text.WriteString(words[random.IntN(len(words))])
	}
	return text.String()
}

// randomValue has about size bytes at most.
func randomValue(random *rand.Rand, size, depth int) any {
	count := 1 + random.IntN([]int{3, 10, 400}[random.IntN(3)])
	switch kind := random.IntN(3); {
	case size < 10:
		return []any{nil, true, 1.5, "", []any{}}[random.IntN(5)]
	case depth == 0 || kind == 0:
		return randomText(random, size)
	case kind == 1:
		list := make([]any, count)
		for i := range list {
			list[i] = randomValue(random, size/count, depth-1)
		}
		return list
	}
	object := map[string]any{"complete": true}
	for i := range count {
		object[fmt.Sprint(i, randomText(random, 4))] = randomValue(random, size/count, depth-1)
	}
	return object
}

func callerNamed(name string) presence.Caller {
	return presence.NewCaller(someAgent.Principal, name, name)
}

func runAs(t *testing.T, c *apptest.Cubby, name, tool, arguments string) answer {
	return runner{gate: c.Gate, runs: c.Runs}.newCall(findTool(tool), callerNamed(name), nil).run(t.Context(), []byte(arguments))
}

func partsFor(t *testing.T, c *apptest.Cubby, name string) func(string) answer {
	return func(part string) answer {
		return runAs(t, c, name, "control_page", `{"isolationName":"any","textOffset":7,"file":"`+part+`"}`)
	}
}

func TestPartsFitEachClientAndJoinToTheWhole(t *testing.T) {
	c := apptest.Start(t)
	for _, client := range knownClients {
		parts := 0
		for seed := range uint64(12) {
			random, name := rand.New(rand.NewPCG(seed, 1)), client.names[0]
			reply := map[string]any{"nextCursor": "c", "note": randomText(random, 500), "value": randomValue(random, 150_000, 4), "text": randomText(random, 30_000)}
			var failure error
			if seed%3 == 0 {
				failure = invalid("%s", randomText(random, 20_000))
			}
			whole := answerOf(reply, nil, failure)
			first := runner{gate: c.Gate}.newCall(findTool("task_list"), callerNamed(name), nil).fit(whole)
			got, count := joinParts(t, client, first, partsFor(t, c, name))
			var want any
			must(t, json.Unmarshal(whole.body, &want))
			if parts += count; !reflect.DeepEqual(got, want) || failure != nil && !strings.Contains(string(first.body), `"code":"invalid_argument"`) {
				t.Fatalf("%s, seed %d: the %d parts do not join to the reply, or the first lacks its error", name, seed, count)
			}
		}
		if parts < 18 {
			t.Errorf("%s: only %d parts, so little was split", client.id, parts)
		}
	}
}

func TestAValueWithoutAShortPathIsGivenAsText(t *testing.T) {
	c, long := apptest.Start(t, "Work"), strings.Repeat("键", 9000)
	for _, value := range []string{`{"` + long + `":1}`, strings.Repeat("[", 300) + `"` + long + `"` + strings.Repeat("]", 300)} {
		c.ReplyTo("exec", onSite, `{"value":`+value+`}`)
		got, _ := joinParts(t, limitsOf("Cline", ""), runAs(t, c, "Cline", "control_exec", `{"isolationName":"Work","expression":"1"}`), partsFor(t, c, "Cline"))
		if !strings.Contains(fmt.Sprint(got), long) {
			t.Errorf("%.100s did not arrive", value)
		}
	}
}

func TestATextIsNeverCutInsideAnEscapedPair(t *testing.T) {
	for size := 12; size < 36; size++ {
		if end := fittingEnd([]byte(strings.Repeat(`\ud83d\ude00`, 3)), room{chars: size, bytes: size}); end != size/12*12 {
			t.Errorf("with room for %d, it ends at %d", size, end)
		}
	}
}

func TestTheRestOfAnActionIsKeptForItsCallerUnderTheRules(t *testing.T) {
	c := apptest.Start(t, "Work")
	c.ReplyTo("click", onSite, `{"changes":"`+strings.Repeat(`+ 订单\n`, 4000)+`","unconfirmed":true}`)
	const click = `{"isolationName":"Work","selector":"#pay"}`
	first := runAs(t, c, "Cline", "control_click", click)
	if _, count := joinParts(t, limitsOf("Cline", ""), first, partsFor(t, c, "Cline")); count < 3 || clicksIn(c) != 1 {
		t.Errorf("%d parts, or not one click", count)
	}
	if text := string(first.body); !strings.Contains(text, `"unconfirmed":true`) || !strings.HasSuffix(text, `订单\n"}`) {
		t.Errorf("the first part lacks the outcome, or ends inside a line: %s", text)
	}
	part := regexp.MustCompile(`reply:\w+-2`).FindString(string(first.body))
	refuses := func(name, part, want string) {
		t.Helper()
		if got := partsFor(t, c, name)(part); !got.failed || !strings.Contains(string(got.body), want) {
			t.Errorf("%s reads %s: want %s, got %.200s", name, part, want, got.body)
		}
	}
	refuses("Cline 2", part, "no such part")
	refuses("Cline", part+"0", "no such part")
	refuses("Cline", "reply:", "no such part")
	for _, name := range []string{"cubby call", "Cursor"} {
		if got := runAs(t, c, name, "control_click", click); len(got.body) < 40_000 || got.result(limitsOf(name, "other")).StructuredContent == nil {
			t.Errorf("%s got %d bytes, or no structured content", name, len(got.body))
		}
	}
	_, err := c.Owner.Pause(t.Context(), owner.Named{Name: "Work"})
	must(t, err)
	refuses("Cline", part, "paused")
}

func TestTheOldestKeptRepliesGo(t *testing.T) {
	var store replyStore
	for _, id := range []string{"a", "b", "c"} {
		store.keep(&keptReply{id: id, size: keptBytes / 2})
	}
	if store.find("a", "") != nil || store.find("b", "") == nil || store.find("c", "") == nil {
		t.Errorf("%d replies are kept", len(store.replies))
	}
}

func TestAClientIsKnownByItsNameOrElseItsCredential(t *testing.T) {
	for given, want := range map[[2]string]string{
		{"Visual Studio Code - Insiders", "other"}: "vscode", {"@cline/core", "other"}: "cline", {"Cline", "vscode"}: "cline",
		{"qwen-cli-mcp-client-cubby", ""}: "qwen", {"mcp", "kimi"}: "kimi", {"cursor-vscode", "cursor"}: "", {"Decline", "other"}: "",
	} {
		if got := limitsOf(given[0], given[1]).id; got != want {
			t.Errorf("%q is %q, want %q", given, got, want)
		}
	}
}

func TestAClientThatQuotesAResultGetsOneCopy(t *testing.T) {
	done, failed := answerOf(map[string]string{"note": "once"}, nil, nil), answerOf(nil, nil, invalid("once"))
	for name, want := range map[string][2]int{"codex": {1, 1}, "cline": {1, 1}, "gemini-cli": {2, 1}, "qwen-code": {2, 1}, "other": {2, 2}} {
		for i, a := range []answer{done, failed} {
			if result := string(encode(a.result(limitsOf(name, "codex")))); strings.Count(result, "once") != want[i] {
				t.Errorf("%s: want %d copies in %s", name, want[i], result)
			}
		}
	}
}

func TestAPictureTellsCodexHowToShowIt(t *testing.T) {
	c := apptest.Start(t, "Work")
	c.ReplyTo("screenshot", onSite+`,"sizes":[4]`, `{"picture":0}AAAA`)
	for name, want := range map[string]bool{"codex-mcp-client": true, "opencode": false} {
		if got := runAs(t, c, name, "control_screenshot", `{"isolationName":"Work"}`); len(got.images) != 1 || strings.Contains(string(got.body), "image(block)") != want {
			t.Errorf("%s got %d pictures and %s", name, len(got.images), got.body)
		}
	}
}

func TestARunsPagesFitTheClient(t *testing.T) {
	c, cline := apptest.Start(t, "Work"), limitsOf("Cline", "")
	c.Runs.UseTools(ToolsForRuns(c.Gate))
	c.ReplyTo("page", onSite, `{"text":"`+strings.Repeat(`\"订单\"`, 150)+`"}`)
	rows := make([]map[string]int, 20)
	for i := range rows {
		rows[i] = map[string]int{"n": i}
	}
	arguments := `{"browsers":["Work"],"rows":` + string(encode(rows)) +
		`,"steps":[{"tool":"navigate","arguments":{"url":"https://example.test/{{n}}"}},{"tool":"page","as":"text"}]}`
	seen, pages := 0, 0
	for ; arguments != ""; pages++ {
		got := runAs(t, c, "Cline", runToolName, arguments)
		var page struct {
			Run, NextPart string
			NextOffset    int
			Results       []struct{ Row int }
		}
		must(t, json.Unmarshal(got.body, &page))
		for _, result := range page.Results {
			if seen++; result.Row != seen || !passesOn(cline, got) || page.NextPart != "" {
				t.Fatalf("row %d is not in its place, or its page is too large: %.300s", seen, got.body)
			}
		}
		if arguments = ""; page.NextOffset > 0 {
			arguments = fmt.Sprintf(`{"run":%q,"offset":%d}`, page.Run, page.NextOffset)
		}
	}
	if seen != len(rows) || pages < 3 {
		t.Errorf("%d rows in %d pages", seen, pages)
	}
}

func TestALongListOfBrowsersComesInParts(t *testing.T) {
	names := make([]string, 30)
	for i := range names {
		names[i] = fmt.Sprint(strings.Repeat("店", 60), i)
	}
	c := apptest.Start(t, names...)
	got, count := joinParts(t, limitsOf("Cline", ""), runAs(t, c, "Cline", "local_instances", `{}`), partsFor(t, c, "Cline"))
	var want any
	must(t, json.Unmarshal(runAs(t, c, "cubby call", "local_instances", `{}`).body, &want))
	if count < 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("the %d parts do not join to the list", count)
	}
}
