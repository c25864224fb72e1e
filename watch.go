package saddle

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

// firstTurn is how long each position is worked on in the first round of [Watch].
const firstTurn = 10 * time.Millisecond

// Watch values p and each of its moves, as [Options.All] does, but finds no line. It takes them in turns that
// grow longer, so that a hard move does not hold up the easy ones, and calls report as it proves more.
// Of the options, All, Weak and ValueOnly do not count.
// If the error is one that [fault.Stopped] knows, the solution holds what was proved.
func Watch(ctx context.Context, g game.Game, p game.Position, options Options, report func(Solution)) (Solution, error) {
	options.Weak = false
	solver, err := NewSolver(g, options)
	if err != nil {
		return Solution{}, err
	}
	defer solver.Close()
	w, err := newWatch(solver, p)
	if err != nil {
		return Solution{}, err
	}
	for turn := firstTurn; err == nil && !w.finished(); turn *= 2 {
		err = w.round(ctx, turn, report)
	}
	if err != nil && !fault.Stopped(err) {
		return Solution{}, err
	}
	solution := w.solution()
	solution.Stopped = err != nil
	return solution, err
}

// watch is the work of [Watch].
type watch struct {
	*Solver
	state game.State
	// questions starts with the position itself. Symmetric moves share one of the others.
	questions []*question
	ofMove    []*question
	// news is set when more has been proved since the last report.
	news     bool
	reported time.Time
}

// question is a position and what is proved of it.
type question struct {
	position game.Position
	value    Value
	exact    bool
}

func newWatch(solver *Solver, p game.Position) (*watch, error) {
	state, err := solver.game.State(p)
	if err != nil {
		return nil, err
	}
	w := &watch{Solver: solver, state: state, questions: []*question{{position: p}}, reported: time.Now()}
	classes := map[game.Position]*question{}
	for _, move := range state.Moves {
		class, err := game.Canonical(solver.game, move.To)
		if err != nil {
			return nil, err
		}
		if classes[class] == nil {
			classes[class] = &question{position: move.To}
			w.questions = append(w.questions, classes[class])
		}
		w.ofMove = append(w.ofMove, classes[class])
	}
	solver.method.begin()
	return w, nil
}

func (w *watch) finished() bool {
	return !slices.ContainsFunc(w.questions, func(q *question) bool { return !q.exact })
}

// round gives each open question one turn.
func (w *watch) round(ctx context.Context, turn time.Duration, report func(Solution)) error {
	for _, q := range w.questions {
		if q.exact {
			continue
		}
		// The first round can prove hundreds of moves in a moment, and reports them together.
		if w.news && (turn > firstTurn || time.Since(w.reported) >= firstTurn) {
			report(w.solution())
			w.news, w.reported = false, time.Now()
		}
		before := q.value
		if err := w.ask(ctx, q, turn); err != nil {
			return err
		}
		w.news = w.news || !reflect.DeepEqual(before, q.value)
	}
	return nil
}

// ask works on q for one turn. That the turn ends is no error.
func (w *watch) ask(ctx context.Context, q *question, turn time.Duration) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	state, err := w.game.State(q.position)
	if err != nil {
		return err
	}
	turnCtx, cancel := context.WithTimeout(ctx, turn)
	defer cancel()
	value, err := w.value(turnCtx, q.position, state)
	if q.exact = err == nil; value.Outcome != game.Unknown {
		q.value = value
	}
	if errors.Is(err, context.DeadlineExceeded) && turnCtx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (w *watch) solution() Solution {
	root := w.questions[0]
	solution := Solution{Turn: w.state.Turn, Value: root.value, Nodes: w.method.nodes(), Moves: []MoveValue{}}
	solution.Game, solution.Position = namesOf(w.game, root.position)
	best := []string{}
	for i, move := range w.state.Moves {
		value := w.ofMove[i].value.across(move, 1)
		if !w.method.measures() {
			value.Plies = nil
		}
		solution.Moves = append(solution.Moves, MoveValue{move.Name, value})
		if root.exact && w.ofMove[i].exact && value.floor() == root.value.floor() {
			best = append(best, move.Name)
		}
	}
	if len(best) > 0 {
		solution.Move = best[0]
	}
	if w.finished() {
		solution.Best = best
	}
	return solution
}
