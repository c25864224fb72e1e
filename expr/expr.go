// Package expr reads, prints and exactly evaluates arithmetic expressions.
//
// An expression is a tree, and its infix, prefix and postfix forms are the tree's three traversals.
// The operators are + - * / // % ^ and unary minus, which prefix and postfix write as neg.
package expr

import (
	"math/big"
	"slices"
	"strings"

	"github.com/saddle-solver/saddle/tree"
)

// The limits on an expression.
const (
	// MaxBytes bounds the text. There is no other limit on depth.
	MaxBytes = 1 << 20
	// MaxDigits bounds the numerator and the denominator of every value on the way, powers included.
	MaxDigits = 100_000
	// MaxSteps is the most operations that are shown one by one.
	MaxSteps = 1_000
)

const negate = "neg"

// Expression is a well-formed expression.
type Expression struct {
	source string
	root   *tree.Tree[term]
}

// term is a number, or an operator whose operands are its node's children.
type term struct {
	text   string
	value  *big.Rat // nil for an operator
	offset int      // in the source
}

// Tree returns the expression's tree: operators on the inner nodes, and numbers as typed on the leaves.
func (e *Expression) Tree() *tree.Tree[string] {
	return tree.Map(e.root, func(t term) string { return t.text })
}

// Prefix writes each operator before its operands: "* + 1 2 3".
func (e *Expression) Prefix() string { return strings.Join(slices.Collect(e.Tree().PreOrder()), " ") }

// Postfix writes each operator after its operands: "1 2 + 3 *".
func (e *Expression) Postfix() string { return strings.Join(slices.Collect(e.Tree().PostOrder()), " ") }

// Infix writes each operator between its operands, and brackets round each operation: "((1+2)*3)".
func (e *Expression) Infix() string { return infix(e.root) }

func infix(root *tree.Tree[term]) string {
	var written strings.Builder
	for visit := range root.Walk() {
		if !visit.Leaving && visit.Index == 1 {
			written.WriteString(visit.Parent.Value.text)
		}
		switch t := visit.Node.Value; {
		case visit.Leaving && t.value == nil:
			written.WriteString(")")
		case visit.Leaving:
		case t.value != nil:
			written.WriteString(t.text)
		case t.text == negate:
			written.WriteString("(-")
		default:
			written.WriteString("(")
		}
	}
	return written.String()
}

func arity(operator string) int {
	if operator == negate {
		return 1
	}
	return 2
}
