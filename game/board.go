package game

// Boarded is a game of stones on a grid. Its first player is X and its second is O.
type Boarded interface {
	Game
	Board(p Position) (Board, error)
}

// Board is a position as the terminal, a picture or a page shows it.
type Board struct {
	Width, Height, Layers int
	// Gravity marks a board whose stones fall, so that its columns are numbered and its rows have no names.
	// Otherwise columns are lettered from a, and rows numbered from 1 at the top.
	Gravity bool
	// Cells runs layer by layer, each row by row from the top left.
	Cells []Cell
}

// Cell is one place on a [Board].
type Cell struct {
	Stone Stone
	// Move names the legal move that puts a stone here, if there is one.
	Move string
	// InLine marks the stones of the line that ended the game.
	InLine bool
}

// Stone is what a cell holds.
type Stone uint8

// The contents of a cell.
const (
	Empty Stone = iota
	X
	O
)

// Stone returns the stones that p plays with.
func (p Player) Stone() Stone { return X + Stone(p&1) }

// String returns "X", "O" or ".".
func (s Stone) String() string {
	switch s {
	case X:
		return "X"
	case O:
		return "O"
	}
	return "."
}
