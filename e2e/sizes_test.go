//go:build linux

package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const maxReply = 900_000

// size counts the characters of a reply's text and image blocks.
func (r reply) size() int {
	size := utf8.RuneCountInString(r.raw)
	for _, picture := range r.images {
		size += base64.StdEncoding.EncodedLen(len(picture.Data))
	}
	return size
}

func TestLargeControlsComeInPages(t *testing.T) {
	a, _ := openPage(t, `<div tabindex=0 role="`+strings.Repeat("x", 200_000)+`">Role</div>`+
		repeat(300, func(i int) string { return fmt.Sprintf(`<a href="/%d/%s">link</a> `, i, strings.Repeat("a", 370)) })+
		strings.Repeat("<textarea>"+strings.Repeat(`"word" `, 60)+"</textarea>", 200))
	selectors := map[string]bool{}
	for offset := 0; len(selectors) == 0 || offset > 0; {
		page := a.call("control_page", args{"elementOffset": offset})
		var raw struct{ Elements json.RawMessage }
		decode(t, page.raw, &raw)
		atMost(t, "characters of controls", utf8.RuneCount(raw.Elements), 30_000)
		for _, e := range page.Elements {
			selectors[e.Selector] = true
		}
		offset = page.NextElementOffset
	}
	equal(t, len(selectors), 501)
	equal(t, len(refInMark.FindAllString(a.readInParts(args{"format": "outline"}), -1)), 501)
}

func TestALongSelectShowsAFewOptions(t *testing.T) {
	a, s := openPage(t, `<label>Town <select onchange="report(value)">`+
		repeat(5000, func(i int) string { return fmt.Sprintf("<option value=%d>Town %[1]d", i) })+`</select></label><p>The end`)
	page := a.call("control_page", nil)
	atMost(t, "characters", page.size(), 2000)
	contains(t, page.Text, "Town 1\n", "4970 more", "The end")
	found := a.call("control_page", args{"query": "town 4321"})
	equal(t, found.Text, "Town 4321")
	a.fill(found.Elements[0].Selector, found.Elements[0].Options[0])
	s.expect("4321")
	contains(t, a.call("control_page", args{"query": "town 49"}).raw, `"matches":111`)
	contains(t, a.call("control_page", args{"selector": "select", "textOffset": 29_000}).Text, "Town 5000")

	contains(t, a.outline(args{"query": "town 1234"}).Text, `="Town 4321"{options: "Town 1234" +4998}`)
	contains(t, a.readInParts(args{"format": "outline", "selector": "select"}), "\nTown 1\n", "\nTown 5000")
}

func TestTheLimitOnFramesIsStated(t *testing.T) {
	a, _ := openPage(t, repeat(31, func(i int) string { return fmt.Sprintf(`<iframe id=f%d srcdoc="Part %[1]d."></iframe>`, i) })+
		strings.Repeat(`<iframe src=/late loading=lazy style="display:block;height:900px"></iframe>`, 169))
	page := a.call("control_page", args{"frames": true})
	contains(t, page.Note, "at most 30 frames", "#f31")
	contains(t, page.Text, "Part 30.")
	equal(t, page.SkippedFrames, 170)
	equal(t, a.call("control_page", args{"selector": "#f31"}).Text, "Part 31.")

	outline := a.outline(nil)
	contains(t, outline.Note, "at most 30 frames")
	contains(t, outline.withoutRefs(), "Part 30.\n[end of frame]\n[frame @]{not read}")
	equal(t, a.outline(args{"selector": outline.markedRef(t, "frame")}).Text, "Part 31.")
}

// noise is a page of random pixels, which no format can pack.
func noise(height int) string {
	return fmt.Sprintf(`<body style="margin:0"><canvas id=c width=1000 height=%d style="display:block"></canvas><script>
		const band = new ImageData(1000, 16)
		for (let y = 0; y < c.height; y += 16) {
			new Uint32Array(crypto.getRandomValues(band.data).buffer).forEach((pixel, at, all) => all[at] = pixel | 0xff000000)
			c.getContext('2d').putImageData(band, 0, y)
		}</script>`, height)
}

func TestPicturesOfABatchShareTheReply(t *testing.T) {
	a, _ := openPage(t, noise(800))
	shot := batchStep("control_screenshot", nil)
	batch := a.call("control_batch", args{"steps": []args{shot, shot, shot}})
	atMost(t, "characters", batch.size(), maxReply)
	equal(t, len(batch.images), 3)
	for i, picture := range batch.images {
		equal(t, picture.MIMEType, "image/png")
		contains(t, batch.Results[i].Note, "JPEG")
		atLeast(t, "width", batch.Results[i].Width, 200)
	}
	atLeast(t, "characters of a data URL", len(a.call("control_screenshot", args{"output": "dataUrl"}).DataURL), maxReply)
}

func TestAPictureLeavesRoomForTheOutlinesOfItsBatch(t *testing.T) {
	a, _ := openPage(t, noise(800)+strings.Repeat("Many words. ", 3000))
	steps := slices.Repeat([]args{batchStep("control_page", args{"format": "outline"})}, 15)
	batch := a.call("control_batch", args{"steps": append(steps, batchStep("control_screenshot", nil))})
	atMost(t, "characters", batch.size(), maxReply)
	contains(t, batch.Results[14].Text, "Many words.")
	equal(t, len(batch.images), 1)
}

func TestRowsThatFindNoRoomInABatchHaveACursor(t *testing.T) {
	a, _ := openPage(t, "<table><tr><th>Order<th>Words"+repeat(30, func(i int) string {
		return fmt.Sprintf("<tr><td>%d<td>%s", i, strings.Repeat("many words ", 100))
	})+"</table>")
	var batch struct {
		Results []struct {
			Rows       [][]string
			NextCursor string
		}
	}
	reads := slices.Repeat([]args{batchStep("control_page", args{"maxChars": 30_000})}, 24)
	whole := a.call("control_batch", args{"steps": append(reads, slices.Repeat([]args{batchStep("control_extract", nil)}, 10)...)})
	atMost(t, "characters", whole.size(), maxReply)
	decode(t, whole.raw, &batch)
	a.eval("document.body.replaceChildren()")
	equal(t, len(batch.Results[33].Rows), 0)
	for _, result := range batch.Results[len(reads):] {
		if len(result.Rows) == 0 {
			decode(t, a.call("control_extract", args{"cursor": result.NextCursor}).raw, &result)
		}
		equal(t, len(result.Rows), 30)
	}
}

func TestAHugePictureCostsNoConnection(t *testing.T) {
	a, _ := openPage(t, noise(16_000))
	general := agent{t: t, session: a.session}
	since := general.call("control_connections", nil).Connections[0].ConnectedAt
	// A slow machine captures only a part in the time allowed, and that part may fit.
	if r := a.try("control_screenshot", args{"fullPage": true, "output": "file"}); !r.Partial {
		contains(t, r.Error.Message, "too large to send", "jpeg")
		equal(t, r.Error.Code, "invalid_argument")
	}
	equal(t, general.call("control_connections", nil).Connections[0].ConnectedAt, since)
}
