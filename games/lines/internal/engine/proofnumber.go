package engine

import (
	"runtime"
	"sync"
	"unsafe"
)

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

	// canonicalStones is the most stones at which symmetric positions meet often enough to be worth merging.
	canonicalStones = 8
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
	current  int16    // of an attack: the place of the move that the search last went into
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

// proofTree holds the nodes, which transpositions share. A node learns of a change below it when it is next on a path.
// Threads walk the tree under its lock, and expand leaves, which is most of the work, outside it.
type proofTree[S set] struct {
	*board[S]
	mu            sync.Mutex
	nodes         map[proofKey[S]]*proofNode[S]
	bytes, memory int64
	turned        []S
}

func (t *proofTree[S]) full() bool { return t.bytes > t.memory }

func (t *proofTree[S]) node(p position[S], attacker int) *proofNode[S] {
	key := proofKey[S]{p, attacker}
	if size(p.mover)+size(p.waiter) <= canonicalStones {
		key.position = t.canonical(p, t.turned)
	}
	n := t.nodes[key]
	if n == nil {
		n = &proofNode[S]{proofKey: proofKey[S]{p, attacker}, cost: leafCost}
		t.nodes[key] = n
		t.bytes += overhead * int64(unsafe.Sizeof(*n)+unsafe.Sizeof(key))
	}
	return n
}

// grow works on root until that is settled, the budget is spent or the tree is full.
func (t *proofTree[S]) grow(root *proofNode[S], e *expander[S], budget *budget) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for !root.settled() && !budget.spent() && !t.full() {
		e.path = t.descend(root, e.path[:0])
		if leaf := e.path[len(e.path)-1]; !leaf.settled() {
			t.expand(leaf, e, budget)
		}
		for i := len(e.path) - 1; i >= 0; i-- {
			n := e.path[i]
			if n.visitors--; n.expanded && !n.settled() {
				n.review()
			}
		}
	}
}

// descend returns the path to a leaf, or to a node that turns out to be settled.
func (t *proofTree[S]) descend(n *proofNode[S], path []*proofNode[S]) []*proofNode[S] {
	for {
		n.visitors++
		if path = append(path, n); !n.expanded || n.settled() {
			return path
		}
		next := n.review()
		if n.settled() {
			return path
		}
		if next == len(n.children) {
			n.children = append(n.children, t.node(n.after(int(n.moves[next])), 1-n.attacker))
		}
		n = n.children[next]
	}
}

// expand lists a leaf's moves, unless another thread is doing so. It gives up the lock meanwhile.
func (t *proofTree[S]) expand(leaf *proofNode[S], e *expander[S], budget *budget) {
	taken := leaf.visitors > 1
	t.mu.Unlock()
	if taken {
		runtime.Gosched()
		t.mu.Lock()
		return
	}
	budget.spend()
	found := e.expand(leaf.proofKey)
	t.mu.Lock()
	if leaf.expanded, leaf.moves, leaf.plies = true, found.moves, int16(found.plies); found.safe {
		leaf.cost = disproved
	}
	t.bytes += overhead * int64(len(found.moves))
}
