package mcp

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestEachStepOfABatchGetsItsOwnPicture(t *testing.T) {
	screenshot := func(output string) *call {
		return &call{tool: findTool("control_screenshot"), args: arguments{"format": "png", "output": output}}
	}
	batch := &call{
		steps:       []*call{screenshot("image"), screenshot("dataUrl"), screenshot("image")},
		attachments: [][]byte{[]byte("b25l"), []byte("dHdv")},
	}
	reply, err := finishSteps(batch, json.RawMessage(`{"results":[{"width":1,"picture":0},{"picture":1},{"picture":2}]}`))
	must(t, err)
	if len(batch.images) != 1 || string(batch.images[0].Data) != "one" {
		t.Errorf("the images are %v", batch.images)
	}
	got := string(encode(reply))
	if !strings.HasPrefix(got, `{"results":[{"width":1},{"dataUrl":"data:image/png;base64,dHdv"},{"error":`) {
		t.Errorf("the reply is %s", got)
	}
}
