package gametree

// MaxSteps is the longest trace of alpha-beta.
const MaxSteps = 100_000

// StepKind is what happens in a [Step].
type StepKind string

// The kinds of step.
const (
	Enter    StepKind = "enter"    // the search comes to an inner node, with a window
	Evaluate StepKind = "evaluate" // it reads the Value of a leaf
	Narrow   StepKind = "narrow"   // a child's Value raises the node's alpha or lowers its beta
	CutOff   StepKind = "cutoff"   // a child's Value reaches the window's far side, so the other children are skipped
	Return   StepKind = "return"   // the node hands its Value up
)

// Bound says how a returned value stands to the node's minimax value.
type Bound string

// The bounds. A value that is no bound is exact.
const (
	AtLeast Bound = "at least"
	AtMost  Bound = "at most"
)

// Step is one event in a left-to-right alpha-beta search. All values are the first player's, who maximises.
type Step struct {
	Kind StepKind `json:"kind"`
	// Node is the node's [Note.ID], and Name its label, its letter, or the moves that lead to it.
	Node  int    `json:"node"`
	Name  string `json:"name,omitempty"`
	Depth int    `json:"depth"`
	Role  Role   `json:"role"`
	// Alpha and Beta are the node's window after the step. Nil is infinite.
	Alpha *Number `json:"alpha"`
	Beta  *Number `json:"beta"`
	Value *Number `json:"value,omitempty"`
	Bound Bound   `json:"bound,omitempty"`

	// Skipped has the IDs of the children that a cut-off skips, and SkippedLeaves counts the leaves under them.
	Skipped       []int `json:"skipped,omitempty"`
	SkippedLeaves int   `json:"skipped_leaves,omitempty"`
	// Because names the ancestor at which the opponent already has a choice as good.
	Because string `json:"because,omitempty"`
}

// Role is a node's part in the game.
type Role string

// The roles. Max and Min go with a constant-sum game of two, and Decider with any other.
const (
	Plain   Role = "plain" // a node of a tree that is no game
	Max     Role = "max"
	Min     Role = "min"
	Decider Role = "player"
	Lottery Role = "chance"
	End     Role = "end"
)

func (s *Solution) role(node Node) Role {
	switch {
	case len(s.Players) == 0:
		return Plain
	case node.Decision == nil:
		return End
	case node.Decision.Player == Chance:
		return Lottery
	case !s.ConstantSum:
		return Decider
	case node.Decision.Player == 0:
		return Max
	}
	return Min
}
