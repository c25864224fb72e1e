package oneword

import (
	"github.com/saddle-solver/saddle/game"
)

// brood holds the children of one position, a lane for each move, field by field as vector code wants them.
type brood struct {
	moves                      [maxColumns + batch]bitboard //nolint:unused // working space for assembly
	mover, other               [maxColumns]bitboard
	moverThreats, otherThreats [maxColumns]bitboard
	moverKey, otherKey         [maxColumns]bitboard
	dead                       [maxColumns]bitboard // as liveKey returns it
	plies                      [maxColumns]uint64
}

// batch is how many moves are valued between looks for a cut-off: the lanes of a vector register.
const batch = 4

// breeder fills a brood with the children of parent that may yet reach target, and ranks them. It returns a bound as
// [hook.View.Expand] does. The parent has this many empty cells, and the options fill the lanes from the centre outwards.
type breeder func(parent *position, options bitboard, empty int, b *brood, target game.Value) (ranking, game.Value)

// vectorBreeder, where a processor has one, returns a faster twin of layout.breed, or nil for a board that it cannot serve.
var vectorBreeder func(*layout) breeder

func (b *brood) position(lane uint64) position {
	lane %= maxColumns
	return position{b.mover[lane], b.other[lane], b.moverThreats[lane], b.otherThreats[lane]}
}

func (b *brood) setPosition(lane int, p *position) {
	b.mover[lane], b.other[lane], b.moverThreats[lane], b.otherThreats[lane] = p.mover, p.other, p.moverThreats, p.otherThreats
}

// breed is the plain breeder.
func (l *layout) breed(parent *position, options bitboard, _ int, b *brood, target game.Value) (ranked ranking, bound game.Value) {
	bound = game.Lost
	lane := -1
	for _, column := range l.byCentre {
		if options.and(column).isEmpty() {
			continue
		}
		if lane++; bound >= target && lane%batch == 0 {
			break
		}
		child, move := *parent, options.and(column)
		l.play(&child, move)
		urgency := l.urgencyOf(parent, &child, move)
		forced, stuck := l.playForced(&child)

		switch least, most := l.worth(&child, 1+forced, stuck); {
		case least >= target:
			bound = max(bound, least)
		case most < target:
			bound = max(bound, most)
		case bound < target:
			ranked |= rank(urgency, lane)
			b.setPosition(lane, &child)
			k, dead := l.liveKey(&child)
			b.moverKey[lane], b.otherKey[lane], b.dead[lane], b.plies[lane] = k.mover, k.other, dead, uint64(1+forced)
		}
	}
	if bound >= target {
		return 0, bound
	}
	return ranked, bound
}

// worth bounds the value of a child to the player who moved this many plies before it.
func (l *layout) worth(child *position, plies int, stuck bool) (least, most game.Value) {
	switch {
	case !stuck:
		least, most = game.LossIn(4), l.bestCase(child)
	case !l.empty(child).isEmpty():
		least, most = game.LossIn(2), game.LossIn(2)
	}
	if plies%2 == 1 {
		least, most = -most, -least
	}
	return least.Earlier(plies), most.Earlier(plies)
}
