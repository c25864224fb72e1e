package number

import "math/big"

// Vector is a list of fractions over one positive denominator, not in lowest terms. Arithmetic on it needs no gcd.
type Vector struct {
	Num []big.Int
	Den *big.Int
}

// NewVector returns a vector of zeros.
func NewVector(length int) Vector { return Vector{make([]big.Int, length), big.NewInt(1)} }

// At returns one entry in lowest terms.
func (v Vector) At(i int) *big.Rat { return new(big.Rat).SetFrac(&v.Num[i], v.Den) }

// Rats returns every entry in lowest terms.
func (v Vector) Rats() []*big.Rat {
	rats := make([]*big.Rat, len(v.Num))
	for i := range rats {
		rats[i] = v.At(i)
	}
	return rats
}

// Normalized returns v scaled to a sum of 1. It shares v's numerators, whose sum must be positive.
func (v Vector) Normalized() Vector {
	sum := new(big.Int)
	for i := range v.Num {
		sum.Add(sum, &v.Num[i])
	}
	return Vector{v.Num, sum}
}

// Multiplier adds products to sums, and reuses its working space.
type Multiplier struct{ factor, product big.Int }

// AddProduct adds a*b to sum. The factor a must be a whole number.
func (m *Multiplier) AddProduct(sum *big.Int, a Value, b *big.Int) {
	if b.Sign() != 0 {
		sum.Add(sum, m.product.Mul(a.Num(&m.factor), b))
	}
}

// Denominator finds the least common denominator of numbers. Its zero value stands for 1.
type Denominator struct{ lessOne Value }

// Include makes d a multiple of v's denominator.
func (d *Denominator) Include(v Value) {
	if v.IsInt() {
		return
	}
	if common, _, ok := d.Value().Small(); ok && v.big == nil && common%(v.denLessOne+1) == 0 {
		return
	}
	missing := new(big.Rat).SetInt(v.Mul(d.Value()).view().Denom())
	d.lessOne = d.Value().Mul(adopt(missing)).Sub(Int(1))
}

// Value returns the common denominator.
func (d *Denominator) Value() Value { return d.lessOne.Add(Value{num: 1}) }
