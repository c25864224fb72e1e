// Package work holds the settings that all of Saddle's long computations share.
package work

import (
	"runtime"

	"github.com/saddle-solver/saddle/fault"
)

const (
	// DefaultMemory is the memory budget, in bytes, when none is given.
	DefaultMemory = 2 << 30
	// MaxThreads is the most threads that a computation accepts.
	MaxThreads = 1024
)

// Limits says what a computation may use. The zero value means all cores and [DefaultMemory].
// A time limit travels in the context.
type Limits struct {
	Threads int
	// Memory is a budget in bytes. Only what the problem needs is taken.
	Memory int64
	// Progress, if set, is called now and then, from one goroutine at a time. It must return quickly.
	Progress func(Progress)
}

// Progress describes work under way.
type Progress struct {
	Stage string // what is going on, in words for the user: "proving who wins"
	Done  int64
	Total int64  // 0 if unknown
	Unit  string // what Done counts, in the plural: "nodes"
}

// Resolve checks the limits and fills in the defaults.
func (l Limits) Resolve() (Limits, error) {
	if l.Threads < 0 || l.Threads > MaxThreads {
		return l, fault.Input("%d threads: give 1 to %d, or 0 for all cores", l.Threads, MaxThreads)
	}
	if l.Memory < 0 {
		return l, fault.Input("a memory budget of %d bytes: give a positive size, or 0 for the default", l.Memory)
	}
	if l.Threads == 0 {
		l.Threads = min(runtime.GOMAXPROCS(0), MaxThreads)
	}
	if l.Memory == 0 {
		l.Memory = DefaultMemory
	}
	return l, nil
}

// Report passes p to the Progress callback, if there is one.
func (l Limits) Report(p Progress) {
	if l.Progress != nil {
		l.Progress(p)
	}
}
