package draw_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/saddle-solver/saddle/matrix"
	"github.com/saddle-solver/saddle/matrix/draw"
)

func ExampleSVG() {
	payoffs, _ := matrix.Ints([][]int64{{9, 7}, {5, 11}})
	g := &matrix.Game{Row: payoffs}
	result, _ := matrix.Solve(context.Background(), g, matrix.Options{})
	var picture strings.Builder
	if err := draw.SVG(&picture, g, result); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(picture.String(), "value 8"))
	// Output: true
}
