package mcp

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// deliverPicture moves a screenshot out of the extension's result, to where the call wants it.
func deliverPicture(c *call, result json.RawMessage) (any, error) {
	// Cutting spares the parser megabytes. No text can imitate the key, since its quotes would be escaped.
	before, rest, found := bytes.Cut(result, []byte(`,"picture":"`))
	if !found {
		return result, nil
	}
	encoded, after, _ := bytes.Cut(rest, []byte(`"`))
	var reply map[string]json.RawMessage
	if err := json.Unmarshal(slices.Concat(before, after), &reply); err != nil {
		return nil, err
	}
	picture, err := base64.StdEncoding.AppendDecode(nil, encoded)
	if err != nil {
		return nil, err
	}
	switch format := c.args.text("format"); c.args.text("output") {
	case "dataUrl":
		reply["dataUrl"] = encode("data:image/" + format + ";base64," + string(encoded))
		if len(picture) > clientLimit/2 {
			reply["advice"] = encode(`If your client cut this reply, ask again with output "image" or "file".`)
		}
	case "file":
		path, err := c.gate.SaveScreenshot(picture, format)
		if err != nil {
			return nil, err
		}
		reply["path"] = encode(path)
	default:
		c.images = append(c.images, &sdk.ImageContent{MIMEType: "image/" + format, Data: picture})
	}
	return reply, nil
}
