package apiclient

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"cubby/internal/fault"
	"cubby/internal/home"
)

// Link reaches whichever Cubby runs for a data folder, across restarts, new ports and new tokens.
type Link struct {
	dir    home.Dir
	client http.Client
	token  atomic.Value
}

// NewLink returns a link. Its first request starts Cubby if none runs.
func NewLink(dir home.Dir) *Link {
	link := &Link{dir: dir}
	link.token.Store("")
	// No Proxy is set, and every new connection asks the data folder where Cubby is.
	link.client.Transport = &http.Transport{MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute, DisableCompression: true, DialContext: link.dial}
	return link
}

func (l *Link) dial(ctx context.Context, network, _ string) (conn net.Conn, err error) {
	// A Cubby that is ending still holds the folder for a moment.
	for range 50 {
		var cubby Cubby
		if cubby, err = ensureForAgent(ctx, l.dir); err != nil {
			return nil, err
		}
		if conn, err = new(net.Dialer).DialContext(ctx, network, fmt.Sprintf("127.0.0.1:%d", cubby.Port)); err == nil {
			return conn, nil
		}
		time.Sleep(50 * time.Millisecond)
	}
	return nil, Unreachable(err)
}

// Post sends a request. It is sent again only after Cubby has refused it for an old token.
func (l *Link) Post(ctx context.Context, path string, header http.Header, body []byte) (*http.Response, error) {
	if l.token.Load() == "" {
		cubby, err := ensureForAgent(ctx, l.dir)
		if err != nil {
			return nil, err
		}
		l.token.Store(cubby.Token)
	}
	for tries := 1; ; tries++ {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://127.0.0.1"+path, bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		request.Header = header
		request.Header.Set("Authorization", fmt.Sprint("Bearer ", l.token.Load()))
		response, err := l.client.Do(request)
		if notSent, ok := errors.AsType[*fault.Error](err); ok {
			return nil, notSent
		} else if err != nil {
			return nil, Lost(ctx, err)
		}
		if response.StatusCode != http.StatusUnauthorized || tries == 5 {
			return response, nil
		}
		_ = response.Body.Close()
		time.Sleep(time.Duration(tries-1) * 50 * time.Millisecond)
		if endpoint, running := l.dir.Endpoint(); running {
			l.token.Store(endpoint.Token)
		}
	}
}
