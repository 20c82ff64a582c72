// Package trace keeps the latest stages of calls in memory, so that a stall can be explained afterwards.
package trace

import (
	"fmt"
	"slices"
	"sync"
	"time"
)

const kept = 600

// TimeLayout is that of the time with which each line begins.
const TimeLayout = "2006-01-02T15:04:05.000Z07:00"

type stage struct {
	at          time.Time
	call        int
	tool, label string
}

// Log is a bounded record of stages. Its zero value is ready for use.
type Log struct {
	mu       sync.Mutex
	lastCall int
	stages   []stage
}

// Call is the trace of one call.
type Call struct {
	log  *Log
	id   int
	tool string
}

// Begin starts the trace of a call to a tool.
func (l *Log) Begin(tool string) Call {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lastCall++
	return Call{l, l.lastCall, tool}
}

// Mark notes that the call has reached a stage. The label is Cubby's own words, never a page's or an agent's.
func (c Call) Mark(label string) {
	l := c.log
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.stages) == 2*kept {
		l.stages = slices.Delete(l.stages, 0, kept)
	}
	l.stages = append(l.stages, stage{time.Now(), c.id, c.tool, label})
}

// Lines gives the stages, oldest first.
func (l *Log) Lines() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	lines := make([]string, len(l.stages))
	for i, s := range l.stages {
		lines[i] = fmt.Sprintf("%s call %d %s: %s", s.at.In(time.UTC).Format(TimeLayout), s.call, s.tool, s.label)
	}
	return lines
}
