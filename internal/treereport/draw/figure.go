// Package draw draws a tree for a terminal, as Graphviz's DOT, and as a tidy SVG picture that needs no other program.
package draw

import (
	"fmt"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/gametree"
	"github.com/saddle-solver/saddle/internal/number"
	"github.com/saddle-solver/saddle/internal/text"
	"github.com/saddle-solver/saddle/internal/treereport"
	"github.com/saddle-solver/saddle/tree"
)

// The largest tree that is drawn.
const (
	MaxNodes  = 2_000
	MaxHeight = 200
)

const (
	tallestSketch = 16  // lines
	longestLabel  = 100 // columns
	longestNumber = 24  // characters; a longer one is rounded and marked ≈
)

// Figure is a tree that is ready to be drawn.
type Figure struct {
	title   string
	players []string
	root    *tree.Tree[mark]
}

// mark is all that is drawn for one node. Its texts are printable.
type mark struct {
	role     gametree.Role // empty for an absent child, which only takes up room
	player   int
	label    string
	edge     string   // the move that leads here, with its probability
	payoffs  []string // one, unless the players' interests are not opposed
	window   string   // alpha and beta on arrival
	set      *gametree.Decision
	setName  string
	board    *game.Board
	sketch   []string // the game's own drawing, if it has no board and takes several lines
	position string   // on one line

	played, chosen, pruned, cut bool
}

// Labels returns the figure of a plain tree. A tree past [MaxNodes] or [MaxHeight] is an error.
func Labels(t *tree.Tree[string], title string) (*Figure, error) {
	if t == nil {
		return nil, fault.Input("there is no tree to draw")
	}
	if err := checkSize(t.Shape()); err != nil {
		return nil, err
	}
	root := tree.Map(t, func(label string) mark { return mark{role: gametree.Plain, label: shown(label)} })
	return newFigure(title, nil, root), nil
}

// Solution returns the figure of a solved tree. A tree past [MaxNodes] or [MaxHeight] is an error that suggests a depth.
func Solution(s gametree.Solution) (*Figure, error) {
	if err := checkSize(s.Shape); err != nil {
		depth, nodes := depthWithin(s.Game.Root.Widths())
		return nil, fmt.Errorf("%w; cut it with --depth %d, which leaves %s", err, depth, text.Count(nodes, "node"))
	}
	notes := s.Tree()
	if notes == nil {
		return nil, fault.Input("there is no tree to draw")
	}
	windows := map[int]string{}
	for _, step := range s.Steps {
		if step.Kind == gametree.Enter && step.Role != gametree.Lottery {
			windows[step.Node] = treereport.Window(step)
		}
	}
	root := tree.Map(notes, func(note gametree.Note) mark { return markOf(s, note, windows[note.ID]) })
	if s.Game.Rules != nil {
		if err := addPositions(s.Game.Rules, s.Game.Start, notes, root); err != nil {
			return nil, err
		}
	}
	players := make([]string, len(s.Players))
	for i := range players {
		players[i] = shown(s.Game.PlayerName(i))
	}
	title := ""
	if len(players) > 0 {
		title = treereport.Headline(s)
	}
	return newFigure(title, players, root), nil
}

func newFigure(title string, players []string, root *tree.Tree[mark]) *Figure {
	for visit := range root.Walk() {
		node := visit.Node
		node.Value.cut = node.IsLeaf() && node.Value.decides()
		for i, child := range node.Children {
			if child == nil {
				node.Children[i] = new(tree.Tree[mark])
			}
		}
	}
	return &Figure{shown(title), players, root}
}

func checkSize(shape tree.Shape) error {
	if shape.Nodes <= MaxNodes && shape.Height <= MaxHeight {
		return nil
	}
	return fault.Input("the tree is too large to draw: it has %s and height %d, and the limits are %s and height %d",
		text.Count(shape.Nodes, "node"), shape.Height, text.Count(MaxNodes, "node"), MaxHeight)
}

// depthWithin suggests a depth at which a tree is small enough to take in at a glance, or failing that to draw at all.
func depthWithin(widths []int) (depth, nodes int) {
	const glance = 100
	for nodes = 1; depth+1 < len(widths); depth++ {
		next := nodes + widths[depth+1]
		if next > MaxNodes || next > glance && depth > 0 {
			break
		}
		nodes = next
	}
	return depth, nodes
}

func markOf(s gametree.Solution, note gametree.Note, window string) mark {
	m := mark{
		role: note.Role, edge: shown(note.Move), window: window,
		played: note.Played, chosen: note.Chosen, pruned: note.Pruned,
	}
	if note.Name != note.Move {
		m.label = shown(note.Name)
	}
	if note.Probability != nil {
		probability := number.Short(note.Probability.Rat(), longestNumber)
		if m.edge += ": " + probability; note.Move == "" {
			m.edge = probability
		}
	}
	for i, payoff := range note.Payoffs {
		if i == 0 || !s.ConstantSum {
			m.payoffs = append(m.payoffs, number.Short(payoff.Rat(), longestNumber))
		}
	}
	if set := note.Decision; set != nil {
		m.player = set.Player
		if set.Player != gametree.Chance && (set.Hidden || set.Number > 0 && note.Payoffs == nil) {
			m.set, m.setName = set, fmt.Sprintf("%d:%d", set.Player+1, set.Number)
		}
	}
	return m
}

// addPositions replays the moves, since a large tree could not afford to keep a position in each node.
func addPositions(rules game.Game, p game.Position, notes *tree.Tree[gametree.Note], marks *tree.Tree[mark]) error {
	if err := marks.Value.show(rules, p); err != nil {
		return err
	}
	for i, child := range notes.Children {
		next, err := game.Play(rules, p, child.Value.Move)
		if err == nil {
			err = addPositions(rules, next, child, marks.Children[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *mark) show(rules game.Game, p game.Position) error {
	_, written := rules.(game.Notation)
	drawer, drawn := rules.(game.Drawer)
	if written || drawn {
		m.position = "[" + shown(game.Describe(rules, p)) + "]"
	}
	if boarded, ok := rules.(game.Boarded); ok {
		board, err := boarded.Board(p)
		m.board = &board
		return err
	}
	if !drawn {
		return nil
	}
	drawing, err := drawer.Draw(p)
	if lines := strings.Split(strings.Trim(drawing, "\n"), "\n"); len(lines) > 1 && len(lines) <= tallestSketch {
		widest := 0
		for _, line := range lines {
			widest = max(widest, runewidth.StringWidth(shown(line)))
		}
		for _, line := range lines {
			m.sketch = append(m.sketch, runewidth.FillRight(shown(line), widest))
		}
	}
	return err
}

func shown(label string) string {
	return runewidth.Truncate(text.Printable(label), longestLabel, "…")
}

func (m mark) absent() bool { return m.role == "" }

// decides reports whether a player or chance moves here.
func (m mark) decides() bool {
	return !m.absent() && m.role != gametree.Plain && m.role != gametree.End
}

// value writes the payoffs on one line.
func (m mark) value() string {
	if len(m.payoffs) > 1 {
		return "(" + strings.Join(m.payoffs, ", ") + ")"
	}
	return strings.Join(m.payoffs, "")
}

// caption names the node: by its label and information set, or by its position where that is not drawn as a board.
func (m mark) caption() string {
	if m.board == nil && m.sketch == nil && m.position != "" {
		return words(m.label, m.position)
	}
	return words(m.label, m.setName)
}

// boardRows writes the board with a character for each cell, and its layers side by side.
func (m mark) boardRows() []string {
	if m.board == nil {
		return m.sketch
	}
	rows := make([]string, m.board.Height)
	for i, cell := range m.board.Cells {
		row := i / m.board.Width % m.board.Height
		if i%m.board.Width == 0 && rows[row] != "" {
			rows[row] += " "
		}
		rows[row] += cell.Stone.String()
	}
	return rows
}

// words joins the texts that are not empty.
func words(texts ...string) string { return strings.Join(present(texts...), " ") }

func present(texts ...string) []string {
	var kept []string
	for _, text := range texts {
		if text != "" {
			kept = append(kept, text)
		}
	}
	return kept
}

// has reports whether any node passes the test.
func (f *Figure) has(test func(mark) bool) bool {
	for m := range f.root.PreOrder() {
		if test(m) {
			return true
		}
	}
	return false
}

// sideName says what a triangle stands for: "X maximises", or just "MAX" where that is the player's name.
func (f *Figure) sideName(player int) string {
	if name := f.players[player]; name == "MAX" || name == "MIN" {
		return name
	}
	return f.players[player] + [...]string{" maximises", " minimises"}[player]
}
