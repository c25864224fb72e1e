package tree_test

import (
	"fmt"
	"slices"

	"github.com/saddle-solver/saddle/tree"
)

func Example() {
	t := tree.New("d", tree.New("c", tree.New("a"), tree.New("b")), tree.New("e"))
	fmt.Println(t.Nodes(), t.Leaves(), t.Height())
	fmt.Println(slices.Collect(t.PreOrder()))
	fmt.Println(slices.Collect(t.PostOrder()))
	fmt.Println(slices.Collect(t.LevelOrder()))
	// Output:
	// 5 3 2
	// [d c a b e]
	// [a b c e d]
	// [d c e a b]
}

func ExampleTree_InOrder() {
	values, _ := tree.New(2, tree.New(1), tree.New(3, nil, tree.New(4))).InOrder()
	fmt.Println(slices.Collect(values))

	_, err := tree.New(0, tree.New(1), tree.New(2), tree.New(3)).InOrder()
	fmt.Println(err)
	// Output:
	// [1 2 3 4]
	// in-order needs a binary tree, with at most two children to a node, but "0" at depth 0 has 3
}

// Square every value.
func ExampleMap() {
	t := tree.New(1, tree.New(2, tree.New(3)), tree.New(4))
	squares := tree.Map(t, func(n int) int { return n * n })
	fmt.Println(slices.Collect(squares.PreOrder()))
	// Output: [1 4 9 16]
}

// Keep the even values. The 4 moves up to take the place of the 3.
func ExampleFilter() {
	t := tree.New(2, tree.New(3, tree.New(4), tree.New(5)), tree.New(6))
	for _, even := range tree.Filter(t, func(n int) bool { return n%2 == 0 }) {
		fmt.Println(slices.Collect(even.PreOrder()), "of height", even.Height())
	}
	// Output: [2 4 6] of height 1
}

// Nodes, leaves and height are all folds.
func ExampleFold() {
	t := tree.New("d", tree.New("c", tree.New("a"), tree.New("b")), tree.New("e"))
	sum := func(counts []int) (total int) {
		for _, count := range counts {
			total += count
		}
		return total
	}
	nodes := tree.Fold(t, func(_ string, below []int) int { return 1 + sum(below) })
	leaves := tree.Fold(t, func(_ string, below []int) int { return max(1, sum(below)) })
	height := tree.Fold(t, func(_ string, below []int) int { return 1 + slices.Max(append(below, -1)) })
	fmt.Println(nodes, leaves, height)
	// Output: 5 3 2
}
