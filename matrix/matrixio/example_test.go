package matrixio_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/saddle-solver/saddle/matrix"
	"github.com/saddle-solver/saddle/matrix/matrixio"
)

func ExampleRead() {
	file := strings.NewReader(";Left;Right\nUp;0,1;-3\nDown;-2,5;11\n")
	reading, err := matrixio.Read(context.Background(), file, matrixio.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reading.Game.Labels, reading.Game.Row.At(0, 0))
	fmt.Println(strings.Join(reading.How, "; "))
	// Output:
	// [[Up Down] [Left Right]] 1/10
	// semicolons between cells; row and column labels; decimal commas
}

func ExampleWriteCSV() {
	payoffs, _ := matrix.FromInts([][]int64{{9, 7}, {5, 11}})
	if err := matrixio.WriteCSV(os.Stdout, &matrix.Game{Row: payoffs, Labels: [2][]string{{"Up", "=Down"}}}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ,C1,C2
	// Up,9,7
	// '=Down,5,11
}
