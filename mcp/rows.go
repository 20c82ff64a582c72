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
	if c.args.text("output") != "csv" {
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
		Cursor string
	}
	if err := json.Unmarshal(result, &extracted); err != nil {
		return nil, err
	}
	delete(reply, "cursor")
	path, err := c.save("table", sheet.CSV(sheet.Table{Columns: extracted.Columns, Rows: extracted.Rows}), ".csv")
	if err != nil {
		// The pages have been turned, so a plain repeat would give only the last of them.
		if len(reply["rows"]) > clientLimit/2 {
			reply["rows"], reply["complete"], reply["nextCursor"] = encode([]string{}), encode(false), encode(extracted.Cursor)
		}
		return reply, fault.Relayed(fault.Storage, fmt.Sprintf(
			"No file was written. %v The %d rows are not lost: repeat the call with the cursor %q, and without output and fileName to get them in the reply.",
			fault.From(err), len(extracted.Rows), extracted.Cursor))
	}
	reply["rows"], reply["path"], reply["rowCount"] = encode([]string{}), encode(path), encode(len(extracted.Rows))
	return reply, nil
}
