package web

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/saddle-solver/saddle/work"
)

func TestEasyJobsPassHopelessOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const memory = 1 << 30
		s := newScheduler(work.Limits{Threads: 2, Memory: memory})
		shares := make(chan int64, 1000)
		for range 50 {
			go func() {
				_ = s.run(t.Context(), func(ctx context.Context, limits work.Limits) error {
					shares <- limits.Memory
					<-ctx.Done()
					shares <- -limits.Memory
					return ctx.Err()
				})
			}()
		}
		time.Sleep(time.Second)
		began := time.Now()
		if err := s.run(t.Context(), func(context.Context, work.Limits) error { return nil }); err != nil || time.Since(began) > 0 {
			t.Errorf("an easy job waited %v: %v", time.Since(began), err)
		}
		var taken int64
		for len(shares) > 0 {
			if taken += <-shares; taken > memory {
				t.Fatalf("the jobs were given %d bytes at once", taken)
			}
		}
		if taken != memory/2 {
			t.Errorf("the long tries hold %d bytes, and not half of the memory", taken)
		}
	})
}

func TestAFullServerRefuses(t *testing.T) {
	s := newScheduler(work.Limits{})
	var leave func()
	for range mostWaiting {
		leave, _ = s.admit()
	}
	if _, err := s.admit(); !errors.Is(err, errBusy) {
		t.Errorf("one too many: %v", err)
	}
	leave()
	if _, err := s.admit(); err != nil {
		t.Errorf("after one has left: %v", err)
	}
}

func TestAClosedTabCancelsItsSolve(t *testing.T) {
	s := &server{timeout: time.Hour, scheduler: newScheduler(work.Limits{Threads: 1, Memory: 64 << 20})}
	listening := httptest.NewServer(s.routes())
	defer listening.Close()
	waitForSolves := func(count int) {
		for deadline := time.Now().Add(time.Minute); len(s.scheduler.long) != count; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("there were never %d long solves", count)
			}
		}
	}
	for _, endpoint := range []string{"solve", "values"} {
		tab, closeTab := context.WithCancel(t.Context())
		request, _ := http.NewRequestWithContext(tab, http.MethodPost, listening.URL+"/api/v1/"+endpoint, strings.NewReader(hopeless))
		go func() { _, _ = listening.Client().Do(request) }()
		waitForSolves(1)
		closeTab()
		waitForSolves(0)
	}
}
