package saddle_test

import (
	"context"
	"fmt"
	"log"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/games/lines"
	"github.com/saddle-solver/saddle/work"
)

func ExampleAnalyze() {
	g, err := lines.NewGrid(3, 3, 3, false)
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := saddle.Analyze(context.Background(), g, g.Start(), work.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(analysis.Outcome, analysis.Positions, analysis.UpToSymmetry, analysis.Games)
	// Output: draw 5478 765 255168
}

func ExampleTabulate() {
	g, err := lines.NewGrid(3, 1, 2, false)
	if err != nil {
		log.Fatal(err)
	}
	err = saddle.Tabulate(context.Background(), g, g.Start(), work.Limits{}, func(e saddle.Entry) error {
		if e.Ply < 2 {
			fmt.Println(g.FormatPosition(e.Position), e.Outcome, e.Best)
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// ... win [b1]
	// X.. draw [b1]
	// .X. loss [a1 c1]
	// ..X draw [b1]
}
