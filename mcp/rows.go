package mcp

import (
	"encoding/json"
	"fmt"
	"time"

	"cubby/internal/fault"
	"cubby/internal/policy"
	"cubby/internal/sheet"
)

// extractWait brings the deadline of control_extract to just under the minute after which clients give up.
// The worker stops sooner by itself, and gives a cursor.
const extractWait = 17 * time.Second

// effectOfExtract counts turning pages as acting. Without that, it only scrolls.
func effectOfExtract(c *call) policy.Effect {
	if c.args.has("next") {
		return acts
	}
	return reads
}

// saveRows moves the rows to a file, where the call asks for that.
func saveRows(c *call, result json.RawMessage) (any, error) {
	output := c.args.text("output")
	if output != "csv" && output != "xlsx" {
		return result, nil
	}
	var reply map[string]json.RawMessage
	if err := json.Unmarshal(result, &reply); err != nil || reply["rows"] == nil {
		return result, err
	}
	var extracted struct {
		Columns []string
		Rows    [][]string
		// Cursor leads to the first of these rows again.
		Cursor      string
		LinkColumns int
	}
	if err := json.Unmarshal(result, &extracted); err != nil {
		return nil, err
	}
	delete(reply, "cursor")
	delete(reply, "linkColumns")
	path, err := c.saveTable(sheet.Table{Columns: extracted.Columns, Rows: extracted.Rows, LinkColumns: extracted.LinkColumns}, output)
	if err != nil {
		// The pages have been turned, so a plain repeat would give only the last of them.
		if len(reply["rows"]) > clientLimit/2 {
			reply["rows"], reply["complete"], reply["nextCursor"] = encode([]string{}), encode(false), encode(extracted.Cursor)
		}
		return reply, fault.Relayed(fault.Storage, fmt.Sprintf(
			"No file was written. %v The %d rows are not lost: repeat the call with the cursor %q, and without output and fileName to get them in the reply.",
			fault.From(err), len(extracted.Rows), extracted.Cursor))
	}
	reply["rows"], reply["path"], reply["rowCount"] = encode(firstRows(extracted.Rows)), encode(path), encode(len(extracted.Rows))
	return reply, nil
}

func (c *call) saveTable(table sheet.Table, output string) (string, error) {
	if output == "csv" {
		return c.save("table", sheet.CSV(table), ".csv")
	}
	workbook, err := sheet.XLSX(table)
	if err != nil {
		return "", err
	}
	return c.save("table", workbook, ".xlsx")
}

// firstRows lets the agent see what a file holds without reading it. Long cells are cut, and very wide rows left out.
func firstRows(rows [][]string) [][]string {
	const count, longestCell, mostBytes = 3, 200, 10_000
	shown := [][]string{}
	for _, row := range rows[:min(len(rows), count)] {
		cut := each(row, func(cell string) string {
			if letters := []rune(cell); len(letters) > longestCell {
				return string(letters[:longestCell-1]) + "…"
			}
			return cell
		})
		if len(encode(shown))+len(encode(cut)) > mostBytes {
			break
		}
		shown = append(shown, cut)
	}
	return shown
}
