package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"

	"cubby/internal/lang"
)

// withJSON gives a command the --json flag.
func (c *cli) withJSON(command *cobra.Command) *cobra.Command {
	command.Flags().BoolVar(&c.wantsJSON, "json", false, lang.T("print JSON, also for a failure"))
	return command
}

// print shows value as JSON if that was asked for, and else runs forPeople.
func (c *cli) print(value any, forPeople func()) error {
	if !c.wantsJSON {
		forPeople()
		return nil
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printTable aligns by columns on the screen, of which a Chinese character takes two.
func printTable(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], runewidth.StringWidth(cell))
		}
	}
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += runewidth.FillRight(cell, widths[i]+2)
		}
		fmt.Println(strings.TrimRight(line, " "))
	}
}
