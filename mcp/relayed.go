package mcp

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/auth"
	"cubby/internal/presence"
)

// What passes between the stdio relay and Cubby. The request's body is the tool's arguments.
// The response is lines of progress or mere signs of life, then one line that says how many bytes of pictures and of
// text follow. That way a large reply is neither escaped nor parsed on its way.
// A relay lives as long as its client, so it may meet a later Cubby: only add to this.
type frame struct {
	Done     int64          `json:"done,omitempty"`
	Total    int64          `json:"total,omitempty"`
	Pictures []pictureFrame `json:"pictures,omitempty"`
	Text     int            `json:"text,omitempty"`
	Failed   bool           `json:"failed,omitempty"`
}

type pictureFrame struct {
	MIMEType string `json:"mimeType"`
	Size     int    `json:"size"`
}

// These headers carry the ID and the key that a relay was started with.
const (
	ClientHeader = "Cubby-Client"
	KeyHeader    = "Cubby-Key"
)

const (
	// callerHeader identifies a client that has no session.
	callerHeader     = "Cubby-Caller"
	callerNameHeader = "Cubby-Caller-Name"
	// sentHeader lets a Cubby that was frozen drop a call that the relay has given up on.
	sentHeader = "Cubby-Sent"
	// catalogHeader carries the digest of the tools that a relay serves.
	catalogHeader = "Cubby-Tools"
)

// serveRelay answers a call, or without a tool holds the request open as the sign of a connected client.
func (r runner) serveRelay(tools []tool) http.HandlerFunc {
	byName := map[string]*tool{}
	for _, t := range tools {
		byName[t.name] = &t
	}
	// Only the digest is kept, since the rest is large and seldom needed.
	digest := sync.OnceValue(func() string { return catalogOf(tools).Digest })
	return func(w http.ResponseWriter, request *http.Request) {
		name, _ := url.QueryUnescape(request.Header.Get(callerNameHeader))
		caller := presence.NewCaller(auth.PrincipalOf(request.Context()), request.Header.Get(callerHeader), name)
		flush := http.NewResponseController(w).Flush
		if request.Method == http.MethodGet {
			r.gate.Agents.Hold(request.Context(), caller)
			if served := request.Header.Get(catalogHeader); served != "" && served != digest() {
				_, _ = w.Write(encode(catalogOf(tools)))
			}
			_ = flush()
			<-request.Context().Done()
			return
		}
		t := byName[request.PathValue("tool")]
		args, err := io.ReadAll(request.Body)
		if err != nil {
			refuseBody(w, err)
			return
		} else if t == nil {
			http.Error(w, "The running Cubby is older than this tool. Quit it and start it again.", http.StatusNotFound)
			return
		}
		if sent, err := time.Parse(time.RFC3339, request.Header.Get(sentHeader)); err == nil && time.Since(sent) > silenceLimit {
			r.gate.Trace.Begin(t.name).Mark("dropped: it arrived " + time.Since(sent).Round(time.Second).String() + " after the relay sent it")
			panic(http.ErrAbortHandler)
		}
		lines := json.NewEncoder(w)
		var writing sync.Mutex
		var pulse *time.Timer
		report := func(done, total int64) {
			writing.Lock()
			defer writing.Unlock()
			if pulse != nil {
				_ = lines.Encode(frame{Done: done, Total: total})
				_ = flush()
				pulse.Reset(signOfLife)
			}
		}
		writing.Lock()
		pulse = time.AfterFunc(signOfLife, func() { report(0, 0) })
		writing.Unlock()
		c := r.newCall(t, caller, report)
		reply := c.run(request.Context(), args)
		writing.Lock()
		pulse.Stop()
		pulse = nil
		writing.Unlock()
		if request.Context().Err() != nil {
			panic(http.ErrAbortHandler) // Cubby is ending, or the token has changed: the relay decides what follows
		}
		head := frame{Text: len(reply.body), Failed: reply.failed}
		for _, image := range reply.images {
			head.Pictures = append(head.Pictures, pictureFrame{image.MIMEType, len(image.Data)})
		}
		_ = lines.Encode(head)
		for _, image := range reply.images {
			_, _ = w.Write(image.Data)
		}
		_, _ = w.Write(reply.body)
		c.trace.Mark("written to the relay")
	}
}

func readAnswer(response *bufio.Reader, progress func(done, total int64)) (answer, error) {
	var head frame
	for head.Text == 0 {
		line, err := response.ReadBytes('\n')
		if err == nil {
			head = frame{}
			err = json.Unmarshal(line, &head)
		}
		if err != nil {
			return answer{}, err
		} else if head.Text == 0 {
			progress(head.Done, head.Total)
		}
	}
	reply := answer{body: make([]byte, head.Text), failed: head.Failed}
	for _, picture := range head.Pictures {
		image := &sdk.ImageContent{MIMEType: picture.MIMEType, Data: make([]byte, picture.Size)}
		if _, err := io.ReadFull(response, image.Data); err != nil {
			return answer{}, err
		}
		reply.images = append(reply.images, image)
	}
	_, err := io.ReadFull(response, reply.body)
	_, _ = response.Peek(1) // only a response that was read to its end leaves its connection open
	return reply, err
}
