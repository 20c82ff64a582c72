package mcp

import (
	"encoding/base64"
	"encoding/json"
	"fmt"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// deliverPicture puts the attachment that a screenshot's result refers to where the call wants it.
func deliverPicture(c *call, result json.RawMessage) (any, error) {
	var reply map[string]json.RawMessage
	if err := json.Unmarshal(result, &reply); err != nil {
		return nil, err
	}
	if reply["picture"] == nil {
		return result, nil // the screenshot failed
	}
	var index uint
	if json.Unmarshal(reply["picture"], &index) != nil || index >= uint(len(c.attachments)) {
		return nil, fmt.Errorf("the extension sent no attachment %.20s", reply["picture"])
	}
	delete(reply, "picture")
	encoded := c.attachments[index]
	picture, err := base64.StdEncoding.AppendDecode(nil, encoded)
	if err != nil {
		return nil, err
	}
	switch format := c.args.text("format"); c.args.text("output") {
	case "dataUrl":
		reply["dataUrl"] = encode("data:image/" + format + ";base64," + string(encoded))
		if len(picture) > clientLimit/2 || !c.client.room(false).holds(encoded) {
			reply["advice"] = encode(`If your client cut this reply, ask again with output "image" or "file".`)
		}
	case "file":
		extensions := map[string][]string{"png": {".png"}, "jpeg": {".jpeg", ".jpg"}}
		path, err := c.save("screenshot", picture, extensions[format]...)
		if err != nil {
			return nil, err
		}
		reply["path"] = encode(path)
	default:
		c.images = append(c.images, &sdk.ImageContent{MIMEType: "image/" + format, Data: picture})
	}
	return reply, nil
}
