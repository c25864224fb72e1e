package oneword

import "github.com/saddle-solver/saddle/game"

// bestCase returns an upper bound on the value of a position in which the mover has options and no threat is playable.
//
// It lets the other player follow up, that is, always answer in the same column, and so take every second cell
// (Allis's claimeven). Where such a cell is playable already it is loose: the mover may take it, and the answer is
// then another loose cell. So the strategy needs an even number of loose cells, and gives the mover at most its
// own half of the cells and the loose ones. If no line lies in those, the mover cannot win; and if one lies
// in the follower's half, the mover loses. This holds for every width, height and k.
func (l *layout) bestCase(p *position) game.Value {
	empty := l.empty(p)
	followed := l.followersCells(p, empty)

	// A threat in the follower's half ends the game, so nothing above it is played.
	stops := p.otherThreats.and(followed)
	reachable := empty.and(l.upTo(stops))
	movers := reachable.without(followed).or(l.playable(p))
	if l.hasLine(p.mover.or(movers)) {
		return game.WinIn(3)
	}
	if !l.hasLine(p.other.or(reachable.without(movers))) {
		return 0
	}
	// At the slowest the mover fills all else, and then plays below one of the threats.
	spared := stops.and(reachable).withoutLowest()
	return game.LossIn(reachable.without(spared.or(spared.down(1))).count())
}

// followersCells returns the half of the board that the other player can take by following up, if there is one.
//
// A column must end with the follower's move, so its half is the top row's parity. The loose cells are then even in
// number exactly when the empty cells are. If they are odd, a threat of the opposite parity mends that: the
// follower takes that parity in the threat's column, which still ends with its move, the winning one.
func (l *layout) followersCells(p *position, empty bitboard) bitboard {
	if empty.count()%2 == 0 {
		return l.topParity
	}
	opposite := p.otherThreats.without(l.topParity)
	if opposite.isEmpty() {
		return opposite
	}
	return l.topParity.xor(l.columnsOf(opposite.xor(opposite.withoutLowest())))
}
