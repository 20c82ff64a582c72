//go:build linux

package e2e

import (
	"context"
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type extracted struct {
	Columns                []string
	Rows, Footer           [][]string
	Complete               bool
	RowCount               int
	NextCursor, Path, Note string
}

// extract reads the rows of a CSV file into the reply.
func (a agent) extract(given args) (got extracted) {
	a.t.Helper()
	raw := a.call("control_extract", given).raw
	atMost(a.t, "the reply's characters", len([]rune(raw)), 40_000)
	decode(a.t, raw, &got)
	if got.Path != "" {
		text, hasMark := strings.CutPrefix(readFile(a.t, got.Path), "\uFEFF")
		lines, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		must(a.t, err)
		shown := got.Rows
		got.Rows = lines[min(len(got.Columns), 1):]
		equal(a.t, len(shown), min(len(got.Rows), 3))
		equal(a.t, [2]any{hasMark, got.RowCount}, [2]any{true, len(got.Rows)})
	}
	return got
}

// extractAll follows the cursors to the end, and requires these rows. It returns the last reply and the number of calls.
func (a agent) extractAll(given args, want [][]string) (last extracted, calls int) {
	a.t.Helper()
	last = a.extract(given)
	rows := last.Rows
	for calls = 1; last.NextCursor != "" && len(last.Rows) > 0; calls++ {
		last = a.with(args{"cursor": last.NextCursor}).extract(given)
		rows = append(rows, last.Rows...)
	}
	if !last.Complete || len(rows) != len(want) {
		a.t.Fatalf("got %d of %d rows, complete %v, %q: %.300s", len(rows), len(want), last.Complete, last.Note, fmt.Sprintf("%q", rows))
	}
	for i := range want {
		equal(a.t, rows[i], want[i])
	}
	return last, calls
}

func orderRows(count int) (rows [][]string) {
	for n := range count {
		rows = append(rows, []string{fmt.Sprint("SO-", n), []string{"加急", ""}[n%2], strconv.Itoa(n * 37)})
	}
	return rows
}

func TestExtractGetsEveryRowOfAVirtualGrid(t *testing.T) {
	a, _ := openCase(t, "extract-virtual-grid.html")
	a.eval("box.scrollTop = 900")
	_, calls := a.extractAll(nil, orderRows(5000))
	atLeast(t, "calls within the budget", calls, 3)
	a.holds("box.scrollTop === 900")

	found := a.extract(args{"find": "so-137"})
	equal(t, [2]any{found.Rows, found.Complete}, [2]any{orderRows(138)[137:], false})
	a.holds("box.scrollTop <= 137 * 30 && box.scrollTop + 150 >= 138 * 30 && v.innerText.includes('SO-137')")

	t.Log("a cursor can be used again, and only for its own table")
	few := a.with(args{"maxRows": 7})
	again := few.with(args{"cursor": few.extract(nil).NextCursor})
	equal(t, again.extract(nil).Rows, orderRows(14)[7:])
	equal(t, again.extract(nil).Rows, orderRows(14)[7:])
	again.fail("control_extract", args{"selector": "#box"}, "invalid_argument", "cursor")
	a.fail("control_extract", args{"cursor": "gone-1"}, "invalid_argument", "Start again")

	t.Log("progress passes through the relay")
	var rowsRead atomic.Int64
	relayed := connect(t, "test", shared.transport("stdio"), &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, note *mcp.ProgressNotificationClientRequest) {
			if note.Params.Message == "Reading rows" {
				rowsRead.Store(int64(note.Params.Progress))
			}
		},
	})
	params := &mcp.CallToolParams{Name: "browserIsolation_control_extract", Arguments: a.with(args{"maxRows": 500}).own}
	params.SetProgressToken("rows")
	_, err := relayed.session.CallTool(t.Context(), params)
	must(t, err)
	eventually(t, "progress has arrived", func() bool { return rowsRead.Load() > 0 })
}

var tableBundles = sync.OnceValues(func() (string, error) {
	return bundle("tables", "tables/antd.jsx", "tables/element.js", `--define:process.env.NODE_ENV="production"`)
})

func TestExtractReadsTheTablesOfRealKits(t *testing.T) {
	for kit, next := range map[string]string{"antd": ".ant-pagination-next", "element": ".btn-next"} {
		t.Run(kit, func(t *testing.T) {
			a, s := openBundle(t, tableBundles, fmt.Sprintf(`<link rel=stylesheet href="/bundle/%[1]s.css">
				<div id=virtual></div><div id=paged></div><script src="/bundle/%[1]s.js"></script>`, kit))
			titles := []string{"订单", "标记", "金额"}
			// A row with pinned columns is one row for a target too.
			a.call("control_wait", args{"until": "selector", "value": "#virtual >> row=SO-3 >> text=111"})
			virtual, _ := a.extractAll(args{"selector": "#virtual", "output": "csv"}, orderRows(300))
			equal(t, virtual.Columns, titles)
			named := a.extract(args{"selector": "#virtual", "columns": args{"No": "text=SO-"}, "find": "1110"})
			equal(t, named.Rows, [][]string{{"SO-30"}})

			one := a.extract(args{"selector": "#paged"})
			equal(t, [3]any{one.Columns, one.Rows, one.Complete}, [3]any{titles, orderRows(10), false})
			contains(t, one.Note, "further pages")
			a.extractAll(args{"selector": "#paged", "next": next, "maxRows": 20}, orderRows(35))
			s.expect("page 2", "page 3", "page 4")
			equal(t, a.extract(args{"selector": "#paged"}).Complete, true)
		})
	}
}

func TestExtractTurnsPagesThatNavigate(t *testing.T) {
	a, s := openPage(t, "")
	s.HandleFunc("/orders", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		s.record(r.URL.RawQuery)
		body := "<div class=orders>"
		for _, row := range orderRows(7)[page*3 : min(page*3+3, 7)] {
			body += "<div style='display:flex'><div>" + strings.Join(row, "</div><div>") + "</div></div>"
		}
		body += "</div>"
		if page < 2 {
			body += fmt.Sprintf(`<a rel=next href="?page=%d">More</a>`, page+1)
		}
		writeHTML(w, body)
	})
	a.visit(s.URL + "/orders?page=0")
	paged := args{"next": "[rel=next]"}

	shared.mustRun("read-only", sharedName, "on")
	refused, read := a.try("control_extract", paged), a.try("control_extract", nil)
	shared.mustRun("read-only", sharedName, "off")
	equal(t, refused.Error.Code, "forbidden")
	contains(t, read.raw, "SO-2")

	a.extractAll(paged, orderRows(7))
	s.expect("page=0", "page=1", "page=2")
}

func TestAListBesideALoneNextControlIsNotComplete(t *testing.T) {
	a, s := openPage(t, "")
	const list = `<table><tr><th>Order<th>Sum<tr><td>SO-1<td>5<tr><td>SO-2<td>7</table>`
	for after, isComplete := range map[string]bool{
		`<p>Page 1 of 9 <a href="?2">Next »</a>`:                    false,
		`<div><button>Load more</button></div>`:                     false,
		`<button>Show 20 more orders</button>`:                      false,
		`<div role=button>加载更多</div>`:                               false,
		`<a rel="nofollow next" href="?2">Older</a>`:                false,
		`<ul><li>1<li>2</ul><button>Next</button>`:                  false,
		`<ul><li>Ann<li>Bo</ul><button>Load more</button>`:          true,
		`<button disabled>Next</button>`:                            true,
		`<button hidden>Load more</button>`:                         true,
		`<a href=/help>Learn more</a> <a href=/plan>Next steps</a>`: true,
		strings.Repeat("<p>Another topic.", 30) + `<a href=/b>Next`: true,
	} {
		a.visit(s.page(list + after))
		got := a.extract(args{"selector": "table"})
		equal(t, [3]any{after, len(got.Rows), got.Complete}, [3]any{after, 2, isComplete})
		equal(t, strings.Contains(got.Note, "may lead to more rows"), !isComplete)
	}

	t.Log("once next has reached the last page, a form's own Next button raises no doubt")
	a.visit(s.page(list + `<button id=on onclick="this.remove(); document.querySelector('tbody').insertRow().innerHTML = '<td>SO-3<td>9'">+</button><button>Next</button>`))
	a.extractAll(args{"next": "#on"}, [][]string{{"SO-1", "5"}, {"SO-2", "7"}, {"SO-3", "9"}})
}

func TestExtractKeepsTheShapeOfTablesAndCards(t *testing.T) {
	a, _ := openPage(t, `<nav><ul><li>Home<li>Orders<li>Customers<li>Reports</ul></nav>
		<table id=spans><thead><tr><th rowspan=2>City<th colspan=2>Sales<th hidden>Key<tr><th>Q1<th>Q2</thead>
		<tr><td rowspan=2>北京<td>-5<td>=1+1<td hidden>k<tr><td colspan=2>none<span style="opacity:0">unseen</span>
		<tr hidden><td>a<td>b<td>c
		<tr><td><input value=typed> kg<td><input type=password value=secret><td><select><option>S<option selected>M</select>
		<tfoot><tr><td>Total<td><td>9</table>
		<div id=cards>`+repeat(6, func(i int) string {
		badge := map[bool]string{true: "<div class=badge>New</div>"}[i == 2]
		return fmt.Sprintf(`<div class=card><h3>Lamp %d</h3>%s<p>A lamp for the desk, with a long arm and a warm light.</p></div>`, i, badge)
	})+`</div>`)
	want := [][]string{{"北京", "-5", "=1+1"}, {"北京", "none", ""}, {"typed kg", "", "M"}}
	table, _ := a.extractAll(args{"selector": "#spans"}, want)
	equal(t, table.Columns, []string{"City", "Sales / Q1", "Sales / Q2"})
	equal(t, table.Footer, [][]string{{"Total", "", "9"}})
	want[0][2] = "'=1+1"
	a.extractAll(args{"selector": "#spans", "output": "csv"}, want)

	cards := a.extract(nil).Rows
	equal(t, len(cards), 6)
	equal(t, [2][]string{cards[0][:2], cards[1][:2]}, [2][]string{{"Lamp 1", ""}, {"Lamp 2", "New"}})
	missing := a.extract(args{"find": "Sofa"})
	equal(t, [2]any{len(missing.Rows), missing.Complete}, [2]any{0, true})
}

func TestExtractWaitsForLateRowsAndKeepsEqualOnes(t *testing.T) {
	a, s := openPage(t, `<div id=box style="height:200px;overflow:auto"><div id=room style="height:1200px;position:relative"></div></div>
		<ul id=more><li>a<li>a</ul><button id=load>Load more</button>
		<div id=feed style="height:100px;overflow:auto"></div>
		<script>
		function draw() {
			const first = box.scrollTop / 20 | 0
			room.innerHTML = Array.from({length: Math.min(11, 60 - first)}, (_, i) =>
				'<div style="position:absolute;height:20px;top:' + (first + i) * 20 + 'px">same</div>').reverse().join('')
		}
		draw()
		box.onscroll = () => setTimeout(draw, 120)
		load.onclick = () => {
			report('more')
			setTimeout(() => { more.insertAdjacentHTML('beforeend', '<li>a<li>a'); load.hidden = more.children.length > 4 }, 150)
		}
		const grow = () => feed.insertAdjacentHTML('beforeend', '<div style="height:30px">post</div>'.repeat(5))
		grow()
		let isLoading
		feed.onscroll = async () => {
			if (isLoading || feed.children.length >= 15 || feed.scrollTop + 110 < feed.scrollHeight) return
			isLoading = true
			await fetch('/posts')
			grow()
			isLoading = false
		}
		</script>`)
	s.HandleFunc("/posts", func(http.ResponseWriter, *http.Request) {})
	a.extractAll(args{"selector": "#box"}, slices.Repeat([][]string{{"same"}}, 60))
	a.extractAll(args{"selector": "#more", "next": "#load"}, slices.Repeat([][]string{{"a"}}, 6))
	s.expect("more", "more")
	a.extractAll(args{"selector": "#feed"}, slices.Repeat([][]string{{"post"}}, 15))

	t.Log("a list that stops drawing is not complete")
	a.eval("box.onscroll = null; box.scrollTop = 0; draw()")
	stuck := a.extract(args{"selector": "#box"})
	equal(t, [2]any{len(stuck.Rows), stuck.Complete}, [2]any{11, false})
	contains(t, stuck.Note, "did not draw")
}

func TestAGridThatDrawsOnlySomeColumnsIsNotComplete(t *testing.T) {
	rows := repeat(3, func(int) string {
		return "<div style='display:flex'>" + strings.Repeat("<div style='width:100px'>cell</div>", 7) + "</div>"
	})
	a, _ := openPage(t, `<div id=part style="width:600px;overflow:auto"><div style="width:4000px">`+rows+`</div></div>
		<div id=all style="width:300px;overflow:auto"><div style="width:700px">`+rows+`</div></div>`)
	part := a.extract(args{"selector": "#part"})
	equal(t, [2]any{len(part.Rows), part.Complete}, [2]any{3, false})
	contains(t, part.Note, "columns in view")
	equal(t, a.extract(args{"selector": "#all"}).Complete, true)
	equal(t, strings.Count(a.outline(nil).Text, "{0-600 of 4000px across, partial}"), 1)
}

func TestAListUnderSeveralHeadingsIsReadWhole(t *testing.T) {
	a, s := openPage(t, "")
	last := s.page(`<section><h4>Saturday</h4><ul><li>Tape sold<li>Wire sold</ul></section>`)
	a.visit(s.page(`<section><h4>Monday</h4><ul><li>Rope sold<li>Glue sold</ul><h4>Sunday</h4><ul><li>Nail sold</ul></section><a href="` + last + `">Next</a>`))
	got, _ := a.extractAll(args{"next": "text=Next"}, [][]string{{"Rope sold"}, {"Glue sold"}, {"Nail sold"}, {"Tape sold"}, {"Wire sold"}})
	contains(t, got.Note, `"Monday" (2), "Sunday" (1)`)
}

func TestRowsThatAPagerShowsAgainAreGivenOnce(t *testing.T) {
	a, _ := openPage(t, `<table><tbody id=rows><tr><td>SO-1<td>5<tr><td>SO-2<td>7<tr><td>SO-3<td>9</table><button onclick="rows.deleteRow(0)">Next</button>`)
	got := a.extract(args{"next": "text=Next"})
	equal(t, [2]any{len(got.Rows), got.Complete}, [2]any{3, false})
	contains(t, got.Note, "read already")
}

func TestACollapsedTableIsNotAnEmptyOne(t *testing.T) {
	a, _ := openPage(t, `<table><tr><th>Order<th>Sum <button>Expand</button><tr hidden><td>SO-1<td>5</table>`)
	got := a.extract(nil)
	equal(t, got.Complete, false)
	contains(t, got.Note, "hides its rows")
}

func TestAFooterThatRepeatsTheHeaderIsNoRow(t *testing.T) {
	const names = `<tr><td><input type=checkbox><th>User<th>Role`
	a, _ := openPage(t, `<table><thead>`+names+`<tbody><tr><td><td>ada<td>Editor<tfoot><tr><td><td>Total<td>1`+names+`</table>`)
	contains(t, a.call("control_extract", nil).raw, `"rows":[["","ada","Editor"]]`, `"footer":[["","Total","1"]]`)
	a.fail("control_click", args{"selector": "row=ada >> text=Edit now"}, "element_not_found", "its row is there", "hover")
}
