package connect4

import (
	"math"

	"github.com/saddle-solver/saddle/game"
)

// What the estimate gives for each thing. An open line that lacks two stones is worth 1.
const (
	decided     = 1e6 // a finished game; half of it for one whose end is in sight
	anyThreat   = 2   // a cell that would complete a line
	timelyExtra = 6   // a threat that falls to its owner when the other columns are full
	stackExtra  = 12  // a threat right above another, so that both cannot be blocked
)

// survey is what the lines that only one side holds come to.
type survey struct {
	weight  [game.O + 1]float64
	threats [game.O + 1][MaxSide]uint16 // for each column, a bit for each row
}

// Estimate weighs the open lines and the threats of each side, after playing out any forced blocks.
func (g *Game) Estimate(p game.Position) (float64, error) {
	grid, err := g.decode(p)
	if err != nil {
		return 0, err
	}
	if grid.hasLine(grid.turn.Opponent().Stone()) {
		return -decided, nil
	}
	return grid.estimate(), nil
}

func (g *grid) estimate() float64 {
	s, me, them := g.survey(), g.turn.Stone(), g.turn.Opponent().Stone()
	blocks, forced := 0, 0
	for column := range g.width {
		next := uint16(1) << g.level(column)
		if s.threats[me][column]&next != 0 {
			return decided / 2
		}
		if s.threats[them][column]&next != 0 {
			blocks, forced = blocks+1, column
		}
	}
	switch blocks {
	case 0:
		return s.weight[me] + g.threatWorth(&s, g.turn) - s.weight[them] - g.threatWorth(&s, g.turn.Opponent())
	case 1:
		g.drop(forced)
		return -g.estimate()
	}
	return -decided / 2
}

func (g *grid) survey() (s survey) {
	for _, d := range directions {
		for column := range g.width - (g.k-1)*d.right {
			for row := max(0, -(g.k-1)*d.up); row < min(g.height, g.height-(g.k-1)*d.up); row++ {
				g.surveyLine(&s, column*g.height+row, d.right*g.height+d.up)
			}
		}
	}
	return s
}

func (g *grid) surveyLine(s *survey, first, step int) {
	var counts [game.O + 1]int
	gap := 0
	for i := range g.k {
		stone := g.cells[first+i*step]
		if counts[stone]++; stone == game.Empty {
			gap = first + i*step
		}
	}
	for _, stone := range [...]game.Stone{game.X, game.O} {
		switch lacks := counts[game.Empty]; {
		case counts[stone]+lacks < g.k:
		case lacks == 1:
			s.threats[stone][gap/g.height] |= 1 << (gap % g.height)
		case lacks < g.k:
			s.weight[stone] += math.Ldexp(1, 2*(2-lacks))
		}
	}
}

// threatWorth values a side's threats, none of which can be played at once.
func (g *grid) threatWorth(s *survey, side game.Player) (worth float64) {
	for column, mine := range s.threats[side.Stone()][:g.width] {
		theirs := s.threats[side.Opponent().Stone()][column]
		for row := 1; mine>>row != 0; row++ {
			if mine>>row&1 == 0 || theirs>>(row-1)&1 != 0 { // play never gets past their threat below
				continue
			}
			worth += anyThreat
			if movesBefore := (g.width-1)*g.height + row; game.Player(movesBefore&1) == side {
				worth += timelyExtra
			}
			if mine>>(row-1)&1 != 0 {
				worth += stackExtra
			}
		}
	}
	return worth
}
