package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/catalog"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/internal/book"
	"github.com/saddle-solver/saddle/internal/cluster/plan"
	"github.com/saddle-solver/saddle/work"
)

// The simulations record the size of each job on one solver, and replay those sizes on many workers. So they show what the
// shape of the work allows, and leave out what separate tables lose, which the nodes of the real workers show.
const (
	nodeTime = 750 * time.Nanosecond
	// roundTrip is added to each job, and is the step of the simulated clock.
	roundTrip = time.Millisecond
	// sliceNodes is where a test is stopped and split: about the coordinator's shortest slice.
	sliceNodes = 1 << 15
)

var simulatedCrews = []int{2, 16, 256}

func simulateClusters() error {
	printHeader("Simulated work", "Recorded jobs", "Longest, in nodes", "Workers", "Speed-up", "On recorded jobs", "On wasted speculation", "Idle")
	if err := simulateBook(); err != nil {
		return err
	}
	return simulateSolve()
}

// simulation is how some workers spent their time.
type simulation struct {
	workers                   int
	elapsed, recorded, wasted time.Duration
}

func (s simulation) print(name string, sizes []int64, alone simulation) {
	whole := s.elapsed * time.Duration(s.workers)
	percent := func(part time.Duration) string { return fmt.Sprintf("%.0f%%", 100*part.Seconds()/whole.Seconds()) }
	printRow(name, humanize.Comma(int64(len(sizes))), humanize.Comma(slices.Max(sizes)), strconv.Itoa(s.workers),
		ratio(alone.elapsed, s.elapsed), percent(s.recorded), percent(s.wasted), percent(whole-s.recorded-s.wasted))
}

func jobTime(nodes int64) time.Duration { return roundTrip + time.Duration(nodes)*nodeTime }

// simulateBook hands each leaf, whole, to the first worker that is free.
func simulateBook() error {
	ctx := context.Background()
	g, err := catalog.Open(ctx, *clusterBook, catalog.Options{})
	if err != nil {
		return err
	}
	var sizes []int64
	options := book.Options{Depth: *clusterDepth}
	options.Limits, options.Store, options.NoBook = work.Limits{Threads: 1, Memory: work.DefaultMemory}, plan.StoreOf(new(plan.Memory)), true
	options.SolveLeaves = func(ctx context.Context, leaves []game.Position, _ func(int, int64)) error {
		return book.SolveAll(ctx, g, leaves, options.Options, func(_ int, nodes int64) { sizes = append(sizes, nodes) })
	}
	if _, err := book.Make(ctx, g, g.Start(), options); err != nil {
		return err
	}

	replay := func(workers int) simulation {
		s, free := simulation{workers: workers}, make([]time.Duration, workers)
		for _, nodes := range sizes {
			took := time.Duration(nodes) * nodeTime // a run of leaves needs few round trips
			free[slices.Index(free, slices.Min(free))] += took
			s.recorded += took
		}
		s.elapsed = slices.Max(free)
		return s
	}
	for _, workers := range simulatedCrews {
		replay(workers).print("book "+*clusterBook, sizes, replay(1))
	}
	return nil
}

// recording holds the results of a solve's tests, each cut off at sliceNodes.
type recording struct {
	game    game.Game
	solver  *saddle.Solver
	records *plan.Memory
	tests   map[recordedTest]plan.Result
	wasted  map[recordedTest]bool
	sizes   []int64 // of the jobs of a lone worker

	nodes, end int64 // of the solver: so far, and at which to stop it
	stop       context.CancelFunc
}

type recordedTest struct {
	position game.Position
	target   game.Value
}

// simulateSolve drives the coordinator's own plan and scheduler by a simulated clock.
func simulateSolve() (err error) {
	r := &recording{records: new(plan.Memory), tests: map[recordedTest]plan.Result{}, wasted: map[recordedTest]bool{}}
	if r.game, err = catalog.Open(context.Background(), *clusterSolve, catalog.Options{}); err != nil {
		return err
	}
	limits := work.Limits{Threads: 1, Progress: func(p work.Progress) {
		if p.Done >= r.end {
			r.stop()
		}
	}}
	if r.solver, err = saddle.NewSolver(r.game, saddle.Options{Limits: limits, Store: plan.StoreOf(r.records), NoBook: true}); err != nil {
		return err
	}
	defer r.solver.Close()

	alone, err := r.replay(1)
	for i := 0; i < len(simulatedCrews) && err == nil; i++ {
		var s simulation
		if s, err = r.replay(simulatedCrews[i]); err == nil {
			s.print("solve "+*clusterSolve, r.sizes, alone)
		}
	}
	return err
}

// result returns what comes of a job. One that a lone worker never did is wasted speculation. That is recorded too if it
// looked likely, and otherwise lasts a slice and proves nothing, since searching it all would take as long as the whole crew.
func (r *recording) result(job plan.Job, alone bool) (result plan.Result, wasted bool, err error) {
	switch {
	case job.Kind == plan.Answer && len(job.Known) > 0:
		return plan.Result{Done: 1, Solution: new(saddle.Solution)}, false, nil
	case job.Kind != plan.Test:
		return plan.Result{}, false, nil
	}
	test := recordedTest{job.Positions[0], job.Target}
	if result, recorded := r.tests[test]; recorded {
		return result, r.wasted[test], nil
	}
	record, found, err := r.records.Load(test.position)
	if transposed := found && (record.Lower >= test.target || record.Upper < test.target); err != nil || transposed {
		return plan.Result{Done: 1, Facts: []plan.Fact{{Position: test.position, Record: record}}}, false, err
	}
	if !alone && job.Chance < 0.5 {
		return plan.Result{Done: 1, Nodes: sliceNodes}, true, nil
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	r.end, r.stop = r.nodes+sliceNodes, stop
	result, err = job.Run(ctx, r.solver, r.records)
	if r.tests[test], r.wasted[test], r.nodes = result, !alone, r.nodes+result.Nodes; alone {
		r.sizes = append(r.sizes, result.Nodes)
	}
	return result, !alone, err
}

// simulatedJob is what a simulated worker is doing. Its ID is 0 if that is nothing.
type simulatedJob struct {
	id     int64
	result plan.Result
	wasted bool
	ends   time.Time
}

// replay solves the game on some workers. The first replay, on one, makes the recording.
func (r *recording) replay(workers int) (simulation, error) {
	s, known, scheduler := simulation{workers: workers}, new(plan.Memory), plan.NewScheduler()
	solve, err := plan.NewSolve(r.game, r.game.Start(), saddle.Options{}, known)
	if err != nil {
		return s, err
	}
	scheduler.Follow(solve)
	jobs := make([]simulatedJob, workers)
	for now := time.Unix(1, 0); ; now, s.elapsed = now.Add(roundTrip), s.elapsed+roundTrip {
		for i, job := range jobs {
			if job.id != 0 && !job.ends.After(now) {
				if err := plan.SaveAll(known, job.result.Facts); err != nil {
					return s, err
				}
				scheduler.Finish(now, strconv.Itoa(i), job.id, job.result)
				jobs[i] = simulatedJob{}
			}
			scheduler.Hear(now, strconv.Itoa(i), jobs[i].id, 0)
		}
		orders, err := scheduler.Step(now)
		if err != nil || orders.Done {
			return s, err
		}
		for _, job := range orders.Start {
			result, wasted, err := r.result(job, workers == 1)
			if err != nil {
				return s, err
			}
			free := slices.IndexFunc(jobs, func(j simulatedJob) bool { return j.id == 0 })
			jobs[free] = simulatedJob{job.ID, result, wasted, now.Add(jobTime(result.Nodes))}
		}
		for _, job := range jobs {
			if job.wasted {
				s.wasted += roundTrip
			} else if job.id != 0 {
				s.recorded += roundTrip
			}
		}
	}
}
