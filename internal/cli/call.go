package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"cubby/internal/apiclient"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/platform/disk"
	"cubby/internal/textfile"
	"cubby/mcp"
)

func (c *cli) callCommand() *cobra.Command {
	var picturePath string
	short := lang.T("Call one MCP tool and print its reply")
	command := &cobra.Command{
		Use: "call TOOL [JSON]", Short: short, Args: cobra.RangeArgs(1, 2),
		Long:    short + "\n" + lang.T("Give - for JSON to read it from standard input. The tools:") + "\n\n" + mcp.Summary(),
		Example: `  cubby call control_tabs '{"isolationName": "Work"}'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			toolArgs, err := readArguments(append(args, "{}")[1])
			if err != nil {
				return err
			}
			cubby, err := apiclient.Find(cmd.Context(), c.dir)
			if err != nil {
				return err
			}
			reply, err := mcp.Call(cmd.Context(), cubby, args[0], toolArgs)
			if err != nil {
				return err
			}
			fmt.Println(reply.JSON)
			switch {
			case reply.Failed:
				return errReported
			case reply.Picture != nil && picturePath != "":
				return disk.Explain(disk.Write(picturePath, reply.Picture, disk.Document))
			case reply.Picture != nil:
				c.complain(lang.T("The reply has a picture. Pass --picture FILE to save it."))
			}
			return nil
		},
	}
	command.Flags().StringVar(&picturePath, "picture", "", lang.T("save the reply's picture to this file"))
	return command
}

func readArguments(given string) (json.RawMessage, error) {
	data := []byte(given)
	if given == "-" {
		piped, err := io.ReadAll(os.Stdin)
		if err != nil {
			return nil, err
		}
		// PowerShell pipes with a byte order mark.
		file, err := textfile.Decode("-", piped)
		if err != nil {
			return nil, err
		}
		data = file.Text
	}
	var object map[string]json.RawMessage
	if err := json.Unmarshal(data, &object); err != nil {
		return nil, fault.New(fault.InvalidArgument, "The arguments are not a JSON object (%v). If your shell removes quotes, give - and pipe the JSON in.", err)
	}
	return data, nil
}
