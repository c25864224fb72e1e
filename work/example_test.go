package work_test

import (
	"fmt"
	"log"

	"github.com/saddle-solver/saddle/work"
)

func ExampleLimits() {
	limits, err := work.Limits{
		Threads:  2,
		Progress: func(p work.Progress) { fmt.Printf("%s: %d %s\n", p.Stage, p.Done, p.Unit) },
	}.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(limits.Threads, "threads and", limits.Memory>>30, "GiB")
	limits.Report(work.Progress{Stage: "proving who wins", Done: 4096, Unit: "nodes"})
	// Output:
	// 2 threads and 2 GiB
	// proving who wins: 4096 nodes
}
