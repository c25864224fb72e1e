package game

// Nameless is a game that lists its moves faster when it need not name them.
type Nameless interface {
	Game
	// NamelessState is [Game.State], the same moves in the same order, but their names may be empty.
	NamelessState(p Position) (State, error)
}

// NamelessState returns the state of p for a caller that does not read the names of moves.
func NamelessState(g Game, p Position) (State, error) {
	if nameless, ok := g.(Nameless); ok {
		return nameless.NamelessState(p)
	}
	return g.State(p)
}
