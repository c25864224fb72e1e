package lp

import (
	"context"
	"math/big"
	"slices"

	"github.com/saddle-solver/saddle/internal/number"
	"github.com/saddle-solver/saddle/work"
)

// patience is how many pivots in a row may stay on one vertex before Bland's rule, which cannot cycle, takes over.
const patience = 20

// solveFrom runs the primal simplex method in exact arithmetic, from any basis, even a singular or infeasible one.
// While the basis is infeasible, the objective is to shrink the sum of the violations.
func (m *model) solveFrom(ctx context.Context, isBasic []bool) (*Solution, error) {
	b, err := m.newBasis(ctx, isBasic, newField(firstPrime))
	if err == nil && b.byRow.singular() {
		b, err = m.newBasis(ctx, b.repaired(), newField(firstPrime))
	}
	if err != nil {
		return nil, err
	}
	for pivots, stalled := 0, 0; ; pivots++ {
		m.limits.Report(work.Progress{Stage: "solving exactly", Done: int64(pivots), Unit: "pivots"})
		values, err := b.values(ctx, m.bounds)
		if err != nil {
			return nil, err
		}
		gains, feasible := m.objective(values)
		rates, err := b.rates(ctx, gains)
		if err != nil {
			return nil, err
		}
		entering := m.entering(rates, stalled > patience)
		if entering < 0 && !feasible {
			return nil, ErrInfeasible
		}
		if entering < 0 {
			solution := m.solution(values, rates)
			solution.ExactPivots = pivots
			return solution, nil
		}
		leaving, err := b.leaving(ctx, values, entering, rates.Num[entering].Sign())
		if err != nil {
			return nil, err
		}
		if stalled++; values.Num[leaving].Sign() != 0 {
			stalled = 0
		}
		if b, err = b.exchange(ctx, entering, leaving); err != nil {
			return nil, err
		}
	}
}

// violation returns the sign of a value that lies outside its variable's domain, and 0 for one inside.
func (m *model) violation(variable int, value *big.Int) int {
	switch m.domains[variable] {
	case zero:
		return value.Sign()
	case nonNegative:
		return min(value.Sign(), 0)
	}
	return 0
}

// objective returns the true gains if the values are feasible, and otherwise gains that reward smaller violations.
func (m *model) objective(values number.Vector) (gains []number.Value, feasible bool) {
	gains, feasible = make([]number.Value, len(m.gains)), true
	for variable := range values.Num {
		sign := int64(m.violation(variable, &values.Num[variable]))
		if sign == 0 {
			continue
		}
		feasible = false
		if variable < len(gains) {
			gains[variable] = number.Int(-sign)
			continue
		}
		for _, term := range m.rows[variable-len(gains)] {
			gains[term.Variable] = gains[term.Variable].Add(term.Coefficient.Mul(number.Int(sign)))
		}
	}
	if feasible {
		return m.gains, true
	}
	return gains, false
}

// entering returns the variable that improves the objective fastest, or else the first that improves it, or -1.
func (m *model) entering(rates number.Vector, first bool) int {
	best := -1
	for variable, domain := range m.domains {
		rate := &rates.Num[variable]
		if improves := domain == free && rate.Sign() != 0 || domain == nonNegative && rate.Sign() > 0; !improves {
			continue
		}
		if first {
			return variable
		}
		if best < 0 || rate.CmpAbs(&rates.Num[best]) > 0 {
			best = variable
		}
	}
	return best
}

// leaving returns the first basic variable to reach zero as the entering one moves in a direction, 1 or -1.
func (b *basis) leaving(ctx context.Context, values number.Vector, entering, direction int) (int, error) {
	falls, err := b.values(ctx, b.column(entering))
	if err != nil {
		return 0, err
	}
	best := -1
	var left, right big.Int
	for variable, domain := range b.domains {
		value, fall := &values.Num[variable], &falls.Num[variable]
		side, falling := value.Sign(), fall.Sign()*direction
		if domain == nonNegative && side == 0 {
			side = 1
		}
		if domain == free || falling == 0 || side == -falling {
			continue
		}
		if best < 0 || left.Mul(value, &falls.Num[best]).CmpAbs(right.Mul(&values.Num[best], fall)) < 0 {
			best = variable
		}
	}
	if best < 0 {
		return 0, ErrUnbounded
	}
	return best, nil
}

// column returns a variable's coefficient in each row.
func (m *model) column(variable int) []number.Value {
	column := make([]number.Value, len(m.rows))
	if variable >= len(m.gains) {
		column[variable-len(m.gains)] = number.Int(1)
		return column
	}
	for i, row := range m.rows {
		if k := slices.IndexFunc(row, func(t Term) bool { return t.Variable == variable }); k >= 0 {
			column[i] = row[k].Coefficient
		}
	}
	return column
}

// exchange returns the basis after a pivot. That is never singular, though it may look so modulo a few primes.
func (b *basis) exchange(ctx context.Context, entering, leaving int) (*basis, error) {
	isBasic := slices.Clone(b.isBasic)
	isBasic[entering], isBasic[leaving] = true, false
	for f := b.byRow.field; ; f = f.next() {
		if next, err := b.newBasis(ctx, isBasic, f); err != nil || !next.byRow.singular() {
			return next, err
		}
	}
}
