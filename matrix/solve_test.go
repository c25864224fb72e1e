package matrix_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/matrix"
	"github.com/saddle-solver/saddle/work"
)

func filled(t *testing.T, rows, columns int, entry func(r, c int) string) *matrix.Table {
	t.Helper()
	table, err := matrix.NewTable(rows, columns)
	for cell := 0; cell < rows*columns && err == nil; cell++ {
		err = table.SetText(cell/columns, cell%columns, entry(cell/columns, cell%columns))
	}
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// guarantee returns the row player's payoff when the other player makes the best reply to p's strategy.
func guarantee(g *matrix.Game, p matrix.Player, mix []*big.Rat) (worst *big.Rat) {
	for reply := range g.Strategies(p.Opponent()) {
		sum := new(big.Rat)
		for own, probability := range mix {
			cell := [2]int{own, reply}
			payoff := g.Row.At(cell[p], cell[p.Opponent()])
			sum.Add(sum, payoff.Mul(payoff, probability))
		}
		if worst == nil || (sum.Cmp(worst) < 0) == ((p == matrix.Row) != g.Minimize) {
			worst = sum
		}
	}
	return worst
}

func TestOptimalStrategiesGuaranteeTheValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, entry := range []func(r, c int) string{
		func(_, _ int) string { return fmt.Sprint(random.IntN(3) - 1) },
		func(_, _ int) string { return fmt.Sprintf("%d/%d", random.IntN(19)-9, 1+random.IntN(9)) },
		func(_, _ int) string { return fmt.Sprintf("1%030d", random.IntN(4)) },
		func(_, _ int) string { return fmt.Sprintf("%de%d", random.IntN(19)-9, random.IntN(41)-20) },
		func(r, c int) string { return fmt.Sprintf("%d/%d", 1-(r+c)%2*2, r+c+1) },
	} {
		for k := range 30 {
			g := &matrix.Game{Row: filled(t, 1+random.IntN(12), 1+random.IntN(12), entry), Minimize: k%2 == 0}
			solution, err := matrix.Solve(t.Context(), g, matrix.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for p := range matrix.Player(2) {
				if got := guarantee(g, p, solution.Equilibria[0].Strategy(p)); got.Cmp(solution.Value) != 0 {
					t.Fatalf("the %v player is sure of %v, but the value is %v", p, got, solution.Value)
				}
			}
			if solution.Maximin.Cmp(solution.Value) > 0 || solution.Minimax.Cmp(solution.Value) < 0 {
				t.Fatalf("the value %v is not from %v to %v", solution.Value, solution.Maximin, solution.Minimax)
			}
		}
	}
}

// A constant added to one column of the row player's payoffs keeps the equilibria, and takes the general-sum path.
func TestZeroSumListsAgreeWithGeneralSum(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		zeroSum := &matrix.Game{Row: filled(t, 4, 4, func(_, _ int) string { return fmt.Sprint(random.IntN(5)) })}
		general := &matrix.Game{
			Row:    filled(t, 4, 4, func(r, c int) string { return fmt.Sprint(zeroSum.Row.At(r, c).Num().Int64() + int64(c)) }),
			Column: filled(t, 4, 4, func(r, c int) string { return zeroSum.Payoff(matrix.Column, r, c).String() }),
		}
		var lists [2]string
		for k, g := range []*matrix.Game{zeroSum, general} {
			solution, err := matrix.Solve(t.Context(), g, matrix.Options{All: true})
			if err != nil || !solution.Complete {
				t.Fatal(solution, err)
			}
			for _, e := range solution.Equilibria {
				lists[k] += fmt.Sprint(e.Row, e.Column)
			}
		}
		if lists[0] != lists[1] {
			t.Fatalf("zero-sum: %s\ngeneral-sum: %s", lists[0], lists[1])
		}
	}
}

func TestContinuaAreGrouped(t *testing.T) {
	// The three cells at the top left make two joined segments, and so do their mixes with the last cell, which is isolated.
	table, _ := matrix.FromInts([][]int64{{1, 1, 0}, {1, 0, 0}, {0, 0, 1}})
	solution, err := matrix.Solve(t.Context(), &matrix.Game{Row: table, Column: table}, matrix.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(solution.Continua), "[{[1 2 3] [[1 2] [1 3]]} {[5 6 7] [[5 6] [5 7]]}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLargeGeneralSumGameWithoutPureEquilibrium(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	entry := func(_, _ int) string { return fmt.Sprint(random.IntN(1e6)) }
	for {
		g := &matrix.Game{Row: filled(t, 150, 150, entry), Column: filled(t, 150, 150, entry)}
		solution, err := matrix.Solve(t.Context(), g, matrix.Options{})
		if err != nil || len(solution.Equilibria) != 1 || solution.Complete || solution.Value != nil {
			t.Fatal(solution, err)
		}
		if len(solution.PureEquilibria) == 0 {
			return
		}
	}
}

func TestStoppedWorkKeepsWhatWasProved(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	entry := func(_, _ int) string { return fmt.Sprint(random.IntN(200)) }
	g := &matrix.Game{Row: filled(t, 30, 30, entry), Column: filled(t, 30, 30, entry)}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cancelListing := func(p work.Progress) {
		if p.Unit == "vertices" {
			cancel()
		}
	}
	for _, c := range []struct {
		limits work.Limits
		want   error
	}{{work.Limits{Memory: 100 << 10}, fault.ErrBudget}, {work.Limits{Progress: cancelListing}, context.Canceled}} {
		solution, err := matrix.Solve(ctx, g, matrix.Options{All: true, Limits: c.limits})
		if !errors.Is(err, c.want) || !solution.Stopped || solution.Complete || len(solution.Equilibria) != 1 {
			t.Errorf("got %+v, %v, want %v", solution, err, c.want)
		}
	}
}

func TestBadGamesAreRefused(t *testing.T) {
	wide, _ := matrix.FromInts([][]int64{{1, 2}})
	tall, _ := matrix.FromInts([][]int64{{1}, {2}})
	_, ragged := matrix.FromInts([][]int64{{1, 2}, {3}})
	_, huge := matrix.NewTable(matrix.MaxStrategies, matrix.MaxStrategies)
	errs := []error{ragged, huge}
	mislabelled := &matrix.Game{Row: wide, Labels: [2][]string{{"a", "b"}}}
	for _, g := range []*matrix.Game{nil, {}, {Row: new(matrix.Table)}, {Row: wide, Column: tall}, mislabelled} {
		_, err := matrix.Solve(t.Context(), g, matrix.Options{})
		errs = append(errs, err)
	}
	for k, err := range errs {
		if !errors.Is(err, fault.ErrInput) {
			t.Errorf("case %d: got %v", k, err)
		}
	}
}
