package oneword

// key is the part of a position that its value depends on. Positions that differ only in stones that no longer
// count, or in how their spare moves are spread over columns, get one key.
//
// Each side's half holds its live stones and its threats, and both hold the playable cell of each live column.
// No stone is in both halves, so the lowest cell that is tells how high the column stands. From that, the
// open lines of both sides can be read off again: equal keys are the same game.
type key struct{ mover, other bitboard }

// liveKey returns the key of a position in which no threat is playable, and the empty cells of its dead columns.
func (l *layout) liveKey(p *position) (k key, dead bitboard) {
	// Play never gets past a cell that wins for both sides, or past two threats of one side, one upon the other.
	ends := p.moverThreats.and(p.otherThreats)
	ends = ends.or(p.moverThreats.and(p.moverThreats.up(1))).or(p.otherThreats.and(p.otherThreats.up(1)))
	empty := l.empty(p)
	reachable := empty.and(l.upTo(ends))

	// A line through a threat of its own side adds nothing to that threat. A stone in no other open line is dead.
	moverThreats, otherThreats := p.moverThreats.and(reachable), p.otherThreats.and(reachable)
	mover := l.inLines(p.mover.or(reachable.xor(moverThreats))).or(moverThreats)
	other := l.inLines(p.other.or(reachable.xor(otherThreats))).or(otherThreats)

	// In a column where no empty cell counts, a move only passes the turn.
	live := l.columnsOf(mover.or(other).and(reachable))
	marks := l.playable(p).and(live)
	return key{mover.and(p.mover).or(moverThreats).or(marks), other.and(p.other).or(otherThreats).or(marks)}, empty.without(live)
}

// plainKey returns a key for any position: the mover's stones and the columns' heights, and a half that no live key has.
func (l *layout) plainKey(p *position) key {
	return key{p.mover.or(p.mover.or(p.other).plus(l.bottom)), l.cells.or(l.spare)}
}

// passCounts returns, for each number of passing moves, its binary digits laid along the spare rows of a key.
// It returns nil for a board too narrow to hold them.
func (l *layout) passCounts() []key {
	counts := make([]key, l.width*l.height+1)
	if uint64(len(counts)) > 1<<(2*l.width) {
		return nil
	}
	for count := range counts {
		for column := range l.width {
			if count>>(2*column)&1 != 0 {
				counts[count].mover = counts[count].mover.or(l.cell(column, l.height))
			}
			if count>>(2*column)&2 != 0 {
				counts[count].other = counts[count].other.or(l.cell(column, l.height))
			}
		}
	}
	return counts
}

// lesserImage returns k or its mirror image, the same one for both.
func (l *layout) lesserImage(k key) key {
	image := key{l.mirror(k.mover), l.mirror(k.other)}
	if image.mover.less(k.mover) || image.mover == k.mover && image.other.less(k.other) {
		return image
	}
	return k
}
