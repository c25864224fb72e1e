package read_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/saddle-solver/saddle/matrix/read"
)

func ExampleFile() {
	file := strings.NewReader(";Left;Right\nUp;0,1;-3\nDown;-2,5;11\n")
	reading, err := read.File(context.Background(), file, read.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reading.Game.Labels, reading.Game.Row.At(0, 0))
	fmt.Println(strings.Join(reading.How, "; "))
	// Output:
	// [[Up Down] [Left Right]] 1/10
	// semicolons between cells; row and column labels; decimal commas
}
