package engine

// Proof-number search decides whether one side, the attacker, wins. It is best first: it always expands the leaf
// that looks cheapest to prove. Threat sequences settle the leaves, and leave the defender few moves.

// cost estimates the work left to prove a node. The estimates only guide the search.
type cost uint32

const (
	proved    cost = 0
	disproved cost = 1 << 30
	leafCost  cost = 16 // of a node that is not yet expanded
	replyCost cost = 8  // of a move of the defender's that is not yet tried

	// The cost of a move rises as its replies are looked into, even where it wins. So once manyReplies have been,
	// the search stays with the move until it costs loyalty times as much as another.
	manyReplies = 8
	loyalty     = 3
)

// proofKey is a position and the attacker's side of it.
type proofKey[S set] struct {
	position[S]
	attacker int
}

type proofNode[S set] struct {
	proofKey[S]
	cost     cost
	plies    int16 // of a proved node: the most moves, of both players, that the win takes
	visitors int16 // threads at work here or below
	expanded bool
	archived bool     // settled, and the archive has had its chance to hear of that
	current  int16    // of an attack: the place of the move that the search last went into
	visits   uint32   // counted only with an archive
	moves    []uint16 // the likeliest first
	// children has a node for each of the first few moves.
	children []*proofNode[S]
}

func (n *proofNode[S]) settled() bool { return n.cost == proved || n.cost == disproved }

// review brings an expanded node up to date with its children, and returns the place of the move to look into next.
func (n *proofNode[S]) review() int {
	if n.attacker == mover {
		return n.reviewAttack()
	}
	return n.reviewDefence()
}

// reviewAttack takes the cheapest move. A move costs more the later it comes in the order, so the search
// stays with a good one, and tries a new one only when those before it have turned out dear.
func (n *proofNode[S]) reviewAttack() int {
	next := len(n.children)
	if n.cost = disproved; next < len(n.moves) {
		n.cost = leafCost + cost(8*next+next*next/2)
	}
	least := n.cost
	for i, child := range n.children {
		if child.cost == proved {
			n.cost, n.plies = proved, child.plies+1
			return i
		}
		c := cost(min(uint64(child.cost)*uint64(8+i)/8, uint64(disproved-1)))
		rank := c
		if i == int(n.current) && len(child.children) >= manyReplies {
			rank = c / loyalty
		}
		if child.visitors > 0 && !child.expanded {
			rank = disproved - 1
		}
		if child.cost != disproved && rank <= least {
			n.cost, least, next = c, rank, i
		}
	}
	if next < len(n.children) && n.children[next].expanded {
		n.current = int16(next)
	}
	return next
}

// reviewDefence adds up the moves, which must all be beaten, and takes the dearest one that no other thread is on.
func (n *proofNode[S]) reviewDefence() int {
	next, dearest := len(n.children), cost(0)
	if n.cost = replyCost * cost(len(n.moves)-next); n.cost > 0 {
		dearest = replyCost
	}
	for i, child := range n.children {
		if child.cost == disproved {
			n.cost = disproved
			return i
		}
		n.cost, n.plies = min(n.cost+child.cost, disproved-1), max(n.plies, child.plies+1)
		c := child.cost
		if child.visitors > 0 {
			c = min(c, 1)
		}
		if c > dearest {
			dearest, next = c, i
		}
	}
	return next
}
