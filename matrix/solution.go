package matrix

import (
	"math/big"
	"slices"
)

// Solution is what [Solve] has proved. Its amounts are in the terms of the game's entries, so costs under Minimize.
type Solution struct {
	Rows         int      `json:"rows"`
	Columns      int      `json:"columns"`
	RowLabels    []string `json:"row_labels,omitempty"`
	ColumnLabels []string `json:"column_labels,omitempty"`
	ConstantSum  bool     `json:"constant_sum"`
	// Value is the row player's payoff under optimal play, and nil unless the sum is constant.
	Value *big.Rat `json:"value"`
	// Maximin is the least that the row player's payoff can be if both keep to the safest pure strategies,
	// and Minimax the most. They are nil unless the sum is constant.
	Maximin *big.Rat `json:"maximin"`
	Minimax *big.Rat `json:"minimax"`
	// SaddlePoints are the pure equilibria if the sum is constant. Cells are [row, column], counted from 1.
	SaddlePoints   [][2]int `json:"saddle_points"`
	PureEquilibria [][2]int `json:"pure_equilibria"`
	// Complete says that Equilibria holds every extreme equilibrium, each once.
	Complete   bool          `json:"complete"`
	Equilibria []Equilibrium `json:"equilibria"`
	// Continua are given only with a complete list. An equilibrium in none of them is isolated.
	Continua []Continuum `json:"continua,omitempty"`
	// Stopped says that a limit ended the work early.
	Stopped bool `json:"stopped,omitempty"`
}

// Equilibrium is a pair of mixed strategies, each a best reply to the other.
type Equilibrium struct {
	Row     []*big.Rat  `json:"row"`
	Column  []*big.Rat  `json:"column"`
	Payoffs [2]*big.Rat `json:"payoffs"`
}

// Strategy returns a player's probabilities.
func (e Equilibrium) Strategy(p Player) []*big.Rat {
	if p == Row {
		return e.Row
	}
	return e.Column
}

// Support returns the strategies that a player uses, counted from 0.
func (e Equilibrium) Support(p Player) (strategies []int) {
	for s, probability := range e.Strategy(p) {
		if probability.Sign() > 0 {
			strategies = append(strategies, s)
		}
	}
	return strategies
}

// Continuum is a connected, infinite set of equilibria. It names extreme equilibria by their places in the solution, from 1.
type Continuum struct {
	Equilibria []int `json:"equilibria"`
	// Pieces are its maximal convex parts. Any mix of a piece's row strategies,
	// with any mix of the same piece's column strategies, is an equilibrium.
	Pieces [][]int `json:"pieces"`
}

// sortEquilibria puts those that use fewer strategies first, and then those that lean to earlier ones.
func sortEquilibria(equilibria []Equilibrium) {
	used := func(e Equilibrium) int { return len(e.Support(Row)) + len(e.Support(Column)) }
	slices.SortFunc(equilibria, func(a, b Equilibrium) int {
		if more := used(a) - used(b); more != 0 {
			return more
		}
		if order := slices.CompareFunc(b.Row, a.Row, (*big.Rat).Cmp); order != 0 {
			return order
		}
		return slices.CompareFunc(b.Column, a.Column, (*big.Rat).Cmp)
	})
}
