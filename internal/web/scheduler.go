package web

import (
	"context"
	"errors"
	"time"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/work"
)

// Nobody can tell beforehand whether a question is easy. So each gets a short try at once, and only if that is not
// enough does it queue for a long one. Easy questions never wait for hard ones.
const (
	shortSeats = 32
	shortTry   = 100 * time.Millisecond
	longSeats  = 4
	// mostWaiting bounds the requests in the server, and so the memory that their bodies take.
	mostWaiting = 128
)

// ExtraThreads is how far GOMAXPROCS should exceed the threads of the limits. With a thread for every seat,
// the system's scheduler, which unlike Go's favours what has just woken, lets a new request pass the busy ones.
const ExtraThreads = shortSeats + longSeats

var errBusy = errors.New("the server is busy; try again in a moment")

// scheduler shares the threads and the memory among requests.
type scheduler struct {
	limits work.Limits
	// Each channel holds a token for each place that is taken.
	admitted, short, long chan struct{}
}

func newScheduler(limits work.Limits) *scheduler {
	return &scheduler{limits, make(chan struct{}, mostWaiting), make(chan struct{}, shortSeats), make(chan struct{}, longSeats)}
}

// admit lets a request in, unless the server is full. The request calls leave at its end.
func (s *scheduler) admit() (leave func(), err error) {
	select {
	case s.admitted <- struct{}{}:
		return func() { <-s.admitted }, nil
	default:
		return nil, errBusy
	}
}

// job is work that can be stopped, and started again from nothing.
type job func(context.Context, work.Limits) error

// run tries a job once or twice. The short tries share a quarter of the memory and the long ones half,
// which leaves a quarter for garbage.
func (s *scheduler) run(ctx context.Context, try job) error {
	err := seated(ctx, s.short, func() error {
		ctx, cancel := context.WithTimeout(ctx, shortTry)
		defer cancel()
		return try(ctx, work.Limits{Threads: 1, Memory: s.limits.Memory / 4 / shortSeats})
	})
	if !fault.Stopped(err) || ctx.Err() != nil {
		return err
	}
	return seated(ctx, s.long, func() error {
		return try(ctx, work.Limits{Threads: max(s.limits.Threads/len(s.long), 1), Memory: s.limits.Memory / 2 / longSeats})
	})
}

func seated(ctx context.Context, seats chan struct{}, do func() error) error {
	select {
	case seats <- struct{}{}:
		defer func() { <-seats }()
		return do()
	case <-ctx.Done():
		return ctx.Err()
	}
}
