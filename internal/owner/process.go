package owner

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"cubby/bridge"
	"cubby/internal/events"
	"cubby/internal/lang"
	"cubby/internal/platform/disk"
)

// Show tells the person where Cubby's icon is, and reports whether there is one.
func (o *Owner) Show(context.Context, None) (hasIcon bool, _ error) {
	o.c.Bus.Publish(events.Notice{Message: lang.NewMessage("Cubby is already running. Click its icon near the clock; it may be under the ^ arrow.")})
	return o.followers.Load() > 0, nil
}

// Quit ends Cubby. The browsers stay open.
func (o *Owner) Quit(context.Context, None) (None, error) {
	o.c.Quit()
	return None{}, nil
}

// Vitals collects the garbage, and counts the goroutines and the live heap, for the soak test.
func (*Owner) Vitals(context.Context, None) (map[string]int, error) {
	runtime.GC() // a sync.Pool keeps its buffers through one collection
	debug.FreeOSMemory()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return map[string]int{"goroutines": runtime.NumGoroutine(), "heapKB": int(memory.HeapAlloc >> 10)}, nil
}

// Trace is the latest stages of calls in one process. It holds no page content, address or browser name.
type Trace struct {
	Source string   `json:"source"`
	Lines  []string `json:"lines"`
}

// Traces returns Cubby's trace, and that of each connected extension.
func (o *Owner) Traces(ctx context.Context, _ None) ([]Trace, error) {
	traces := []Trace{{"cubby", o.c.Trace.Lines()}}
	instances, _ := o.c.Registry.Instances()
	for i, instance := range instances {
		link := o.c.Registry.Links(instance.ID())
		if link == nil {
			continue
		}
		own := Trace{Source: fmt.Sprintf("extension of browser %d", i+1)}
		reply, err := link.Call(ctx, bridge.Request{Method: "trace", Params: None{}, Timeout: time.Second})
		if err != nil || json.Unmarshal(reply.Result, &own) != nil {
			own.Lines = []string{"no answer"}
		}
		traces = append(traces, own)
	}
	return traces, nil
}

// SettingsFile returns the path of settings.json, and writes the template if there is none.
func (o *Owner) SettingsFile() (string, error) { return o.c.Settings.EnsureFile() }

// TakeWelcome reports whether this is the first run, and only once.
func (o *Owner) TakeWelcome() bool {
	marker := o.c.Home.Path("welcomed")
	if disk.Exists(marker) || disk.Write(marker, nil, disk.Private) != nil {
		return false
	}
	instances, _ := o.c.Registry.Instances()
	return len(instances) == 0
}
