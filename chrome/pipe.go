package chrome

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"cubby/internal/platform/proc"
)

// pipe is a DevTools connection to a browser that it started. The browser ends when the
// pipe closes, so none is left behind if Cubby is killed.
type pipe struct {
	process  *proc.Process
	commands *os.File
	replies  *os.File
	reader   *bufio.Reader
	lastID   int
}

func startPiped(path string, args []string) (*pipe, error) {
	childReads, commands, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = childReads.Close() }()
	replies, childWrites, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, commands.Close())
	}
	defer func() { _ = childWrites.Close() }()

	cmd := exec.Command(path, append(args, "--remote-debugging-pipe")...)
	p := &pipe{commands: commands, replies: replies, reader: bufio.NewReader(replies)}
	if err = passPipe(cmd, childReads, childWrites); err == nil {
		p.process, err = proc.Start(cmd)
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *pipe) close() {
	_ = p.commands.Close()
	_ = p.replies.Close()
}

// call sends one command and waits for its reply, skipping events. session is "" for the browser itself.
func (p *pipe) call(session, method string, params map[string]any, result any) error {
	p.lastID++
	command, err := json.Marshal(struct {
		ID      int            `json:"id"`
		Session string         `json:"sessionId,omitempty"`
		Method  string         `json:"method"`
		Params  map[string]any `json:"params,omitempty"`
	}{p.lastID, session, method, params})
	if err == nil {
		_, err = p.commands.Write(append(command, 0))
	}
	for err == nil {
		var message []byte
		if message, err = p.reader.ReadBytes(0); err != nil {
			break
		}
		reply := struct {
			ID     int
			Result json.RawMessage
			Error  *struct{ Message string }
			Method string
			Params struct{ SessionID string }
		}{}
		if err = json.Unmarshal(message[:len(message)-1], &reply); err != nil {
			break
		}
		switch {
		case reply.Method == "Target.detachedFromTarget" && reply.Params.SessionID == session:
			err = errors.New("the target has gone") // and will never answer
		case reply.ID != p.lastID:
		case reply.Error != nil:
			err = errors.New(reply.Error.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
	return fmt.Errorf("%s: %w", method, err)
}

func (p *pipe) attach(target string) (string, error) {
	var attached struct{ SessionID string }
	err := p.call("", "Target.attachToTarget", map[string]any{"targetId": target, "flatten": true}, &attached)
	return attached.SessionID, err
}

// holds evaluates an expression and reports whether it gave true.
func (p *pipe) holds(session, expression string) (bool, error) {
	var evaluated struct{ Result struct{ Value any } }
	err := p.call(session, "Runtime.evaluate", map[string]any{"expression": expression, "awaitPromise": true}, &evaluated)
	return evaluated.Result.Value == true, err
}
