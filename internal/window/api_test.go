package window

import (
	"bufio"
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"cubby/internal/owner"
)

func TestProgressArrivesAtOnceAndHangingUpCancels(t *testing.T) {
	cancelled := make(chan string)
	server := httptest.NewServer((&underWay{}).serve(copying(func(ctx context.Context, c owner.Creation) (owner.None, error) {
		c.Progress(1, 4)
		<-ctx.Done()
		cancelled <- c.Name
		return owner.None{}, ctx.Err()
	}, func(c *owner.Creation, p progress) { c.Progress = p })))
	defer server.Close()
	response, err := http.Post(server.URL, "", strings.NewReader(`{"name": "Work"}`))
	if err != nil {
		t.Fatal(err)
	}
	if line, _ := bufio.NewReader(response.Body).ReadString('\n'); line != `{"done":1,"total":4}`+"\n" {
		t.Error(line)
	}
	_ = response.Body.Close()
	if name := <-cancelled; name != "Work" {
		t.Error(name)
	}
}
