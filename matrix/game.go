package matrix

import (
	"math/big"
	"strconv"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/internal/text"
	"github.com/saddle-solver/saddle/matrix/internal/nash"
)

// Player is one of the two sides. It indexes every pair in this package.
type Player int

// The players.
const (
	Row Player = iota
	Column
)

// Opponent returns the other side.
func (p Player) Opponent() Player { return 1 - p }

// String returns "row" or "column".
func (p Player) String() string {
	if p == Row {
		return "row"
	}
	return "column"
}

// Game is a two-player game in strategic form. Only Row is required.
type Game struct {
	// Row and Column hold each player's payoffs, in tables of one shape.
	// Without Column the game is zero-sum: the column player loses what the row player gains.
	Row, Column *Table
	// Minimize reads the entries as costs, which each player wants small.
	Minimize bool

	Title   string
	Players [2]string
	// Labels name the rows and the columns.
	Labels [2][]string
}

// Size returns the numbers of rows and columns.
func (g *Game) Size() (rows, columns int) { return g.Row.Size() }

// Strategies returns how many pure strategies a player has.
func (g *Game) Strategies(p Player) int {
	rows, columns := g.Size()
	return [2]int{rows, columns}[p]
}

// Label returns the name of a strategy, counted from 0. Unnamed ones are R1, R2, ... and C1, C2, ...
func (g *Game) Label(p Player, strategy int) string {
	if strategy < len(g.Labels[p]) && g.Labels[p][strategy] != "" {
		return g.Labels[p][strategy]
	}
	return [2]string{"R", "C"}[p] + strconv.Itoa(strategy+1)
}

// Payoff returns a player's payoff, or cost, in a cell counted from 0.
func (g *Game) Payoff(p Player, row, column int) *big.Rat {
	if p == Column && g.Column != nil {
		return g.Column.At(row, column)
	}
	payoff := g.Row.At(row, column)
	if p == Column {
		payoff.Neg(payoff)
	}
	return payoff
}

// Validate reports whether the game's parts fit together.
func (g *Game) Validate() error {
	if g == nil || g.Strategies(Row) == 0 {
		return fault.Input("the game has no payoffs")
	}
	rows, columns := g.Size()
	if height, width := g.Column.Size(); g.Column != nil && (height != rows || width != columns) {
		return fault.Input("the row player's payoffs are %dx%d, but the column player's are %dx%d: both need the same shape",
			rows, columns, height, width)
	}
	for p, labels := range g.Labels {
		if count := g.Strategies(Player(p)); len(labels) != 0 && len(labels) != count {
			return fault.Input("%s for %s", text.Count(len(labels), "label"), text.Count(count, Player(p).String()))
		}
	}
	return nil
}

// maximizing returns the game in the solvers' terms.
func (g *Game) maximizing() nash.Game {
	if g.Column == nil {
		return nash.Game{g.Row.view(false, g.Minimize), g.Row.view(true, !g.Minimize)}
	}
	return nash.Game{g.Row.view(false, g.Minimize), g.Column.view(true, g.Minimize)}
}

// asEntered turns an amount that a player maximises back into the terms of the game's entries, in place.
func (g *Game) asEntered(amount *big.Rat) *big.Rat {
	if g.Minimize {
		amount.Neg(amount)
	}
	return amount
}
