package write_test

import (
	"log"
	"os"

	"github.com/saddle-solver/saddle/matrix"
	"github.com/saddle-solver/saddle/matrix/write"
)

func ExampleCSV() {
	payoffs, _ := matrix.Ints([][]int64{{9, 7}, {5, 11}})
	if err := write.CSV(os.Stdout, &matrix.Game{Row: payoffs, Labels: [2][]string{{"Up", "=Down"}}}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ,C1,C2
	// Up,9,7
	// '=Down,5,11
}
