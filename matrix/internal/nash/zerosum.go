package nash

import (
	"context"

	"github.com/saddle-solver/saddle/internal/lp"
	"github.com/saddle-solver/saddle/internal/number"
	"github.com/saddle-solver/saddle/work"
)

// ConstantSum is a game whose two payoffs have the same sum in every cell.
type ConstantSum struct {
	game Game
	sum  number.Value
	// Maximin and Minimax bound the row player's payoff if both keep to their safest pure strategies.
	Maximin, Minimax number.Value
}

// AsConstantSum returns nil if the sum is not constant.
func (g Game) AsConstantSum() *ConstantSum {
	sum := g[0][0][0].Add(g[1][0][0])
	for r, row := range g[0] {
		for c, payoff := range row {
			if payoff.Add(g[1][c][r]).Cmp(sum) != 0 {
				return nil
			}
		}
	}
	return &ConstantSum{g, sum, g.maximin(0), sum.Sub(g.maximin(1))}
}

// Optimal returns optimal strategies of a game that has no saddle point.
//
// With the row player's payoffs shifted so that the value v is positive, the least Σx that earns at least 1 against
// every column is 1/v, and x scaled to a sum of 1 is optimal. The columns' prices are the other player's strategy.
func (c *ConstantSum) Optimal(ctx context.Context, limits work.Limits) (Profile, error) {
	// The shift makes the row player's maximin equal to its gap to the minimax, which suits the payoffs' own scale.
	g, offset := c.game, c.sum.Add(c.Minimax).Sub(c.Maximin).Sub(c.Maximin)

	problem := lp.Problem{Variables: make([]lp.Variable, len(g[0]))}
	for r := range problem.Variables {
		problem.Variables[r].Gain = number.Int(-1)
	}
	for _, column := range g[1] {
		if err := ctx.Err(); err != nil {
			return Profile{}, err
		}
		terms := make([]lp.Term, len(column))
		for r, payoff := range column {
			terms[r] = lp.Term{Variable: r, Coefficient: payoff.Sub(offset)} // minus the row player's shifted payoff
		}
		problem.Constraints = append(problem.Constraints, lp.Constraint{Terms: terms, Bound: number.Int(-1)})
	}
	solution, err := lp.Maximize(ctx, problem, limits)
	if err != nil {
		return Profile{}, err
	}
	return Profile{solution.Primal.Normalized(), solution.Dual.Normalized()}, nil
}
