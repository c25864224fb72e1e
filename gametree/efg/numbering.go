package efg

// numbering finds things by the numbers that a file gives them. Those are nearly always 1, 2, 3 and so on,
// for which a slice takes a fraction of a map's memory.
type numbering[T any] struct {
	inTurn []*T
	others map[int]*T
}

func (n *numbering[T]) find(number int) *T {
	if 1 <= number && number <= len(n.inTurn) {
		return n.inTurn[number-1]
	}
	return n.others[number]
}

func (n *numbering[T]) add(number int, thing *T) {
	if number == len(n.inTurn)+1 {
		n.inTurn = append(n.inTurn, thing)
		return
	}
	if n.others == nil {
		n.others = map[int]*T{}
	}
	n.others[number] = thing
}
