package fault_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/saddle-solver/saddle/fault"
)

func Example() {
	for _, err := range []error{fault.Input("no such move"), fault.Budget("out of memory"), context.DeadlineExceeded} {
		switch {
		case fault.Stopped(err):
			fmt.Println("use what was proved:", err)
		case errors.Is(err, fault.ErrInput):
			fmt.Println("mend the input:", err)
		}
	}
	// Output:
	// mend the input: no such move
	// use what was proved: out of memory
	// use what was proved: context deadline exceeded
}
