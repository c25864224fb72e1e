package nash

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

const (
	// narrowBits is the longest entry that a narrow grid holds.
	narrowBits = 125
	// roughError bounds the relative error of a product or a quotient of two rounded entries, with room to spare.
	roughError = 0x1p-48
)

// grid is a matrix of whole numbers under fraction-free pivoting (Edmonds, 1967), where every division is exact.
// It is narrow, in 128-bit words, while its entries allow, and otherwise wide, in big.Int.
// Entries are named by row*width + column. One more, after the last row, is the common denominator.
type grid struct {
	height, width int
	isWide        bool
	wide          []big.Int
	narrow        []int128
	rough         []float64 // the narrow entries, rounded
	largest       float64   // the greatest magnitude in rough
	scratch       [6]big.Int
}

func (g *grid) denominator() int { return g.height * g.width }

// entry returns a number that must not be changed. It may be stored in scratch.
func (g *grid) entry(at int, scratch *big.Int) *big.Int {
	if g.isWide {
		return &g.wide[at]
	}
	return g.narrow[at].into(scratch)
}

func (g *grid) sign(at int) int {
	if g.isWide {
		return g.wide[at].Sign()
	}
	return signOf(g.rough[at])
}

func signOf(x float64) int {
	if x > 0 {
		return 1
	}
	if x < 0 {
		return -1
	}
	return 0
}

// leastRatio returns the row, of the first few, where the last column is least for a positive entry in column c.
// The last column must not be negative. It returns -1 unless rounded numbers prove the answer.
func (g *grid) leastRatio(rows, c int) int {
	if g.isWide {
		return -1
	}
	best, least, second := -1, math.MaxFloat64, math.MaxFloat64
	rough, width := g.rough, g.width
	for r := range rows {
		if rate := rough[r*width+c]; rate > 0 {
			if ratio := rough[r*width+width-1] / rate; ratio < least {
				best, least, second = r, ratio, least
			} else if ratio < second {
				second = ratio
			}
		}
	}
	if second-least <= second*2*roughError {
		return -1
	}
	return best
}

// crossSign returns the sign of a·b - c·d. Rounded products serve only where their error bound proves the sign.
func (g *grid) crossSign(a, b, c, d int) int {
	if !g.isWide {
		left, right := g.rough[a]*g.rough[b], g.rough[c]*g.rough[d]
		if size := math.Abs(left) + math.Abs(right); size < 0x1p53 || math.Abs(left-right) > size*roughError {
			return signOf(left - right)
		}
	}
	s := &g.scratch
	return s[0].Mul(g.entry(a, &s[2]), g.entry(b, &s[3])).Cmp(s[1].Mul(g.entry(c, &s[4]), g.entry(d, &s[5])))
}

// bytes estimates the memory that the entries take.
func (g *grid) bytes() int64 {
	each := 24
	if g.isWide {
		each += 64 + g.wide[g.denominator()].BitLen()/4
	}
	return int64(each) * int64(g.denominator())
}

// pivotFrom makes g the result of a pivot on row r and column c of another grid, which it leaves as it is.
func (g *grid) pivotFrom(ctx context.Context, from *grid, r, c int) error {
	g.height, g.width = from.height, from.width
	if !from.isWide {
		divisor := from.narrow[from.denominator()]
		twos := bits.TrailingZeros64(divisor.low)
		// pivotNarrow finds each new entry times 2^twos, and that must fit.
		if twos < 64 && 2*from.largest*from.largest < math.Ldexp(math.Abs(divisor.float()), narrowBits-twos) {
			g.pivotNarrow(from, r, c, uint(twos))
			return ctx.Err()
		}
	}
	return g.pivotWide(ctx, from, r, c)
}

// pivotNarrow divides by multiplying with the inverse of the denominator's odd part, so no product needs its upper half.
func (g *grid) pivotNarrow(from *grid, r, c int, twos uint) {
	g.makeNarrow()
	width, source := g.width, from.narrow[r*g.width:][:g.width]
	divisor := from.narrow[g.denominator()]
	inverse := divisor.shiftRight(twos).inverse()
	pivot := source[c].mul(inverse)
	for i := range g.height {
		old, row := from.narrow[i*width:][:width], g.narrow[i*width:][:width]
		if i == r {
			copy(row, old)
			row[c] = divisor
			continue
		}
		eliminate(row, old, source, pivot, old[c].mul(inverse), twos)
		row[c] = old[c].neg()
	}
	g.narrow[g.denominator()] = source[c]
	g.round()
}

// eliminate is kept out of line, where its loop has the registers to itself.
//
//go:noinline
func eliminate(row, old, source []int128, pivot, factor int128, twos uint) {
	row, old = row[:len(source)], old[:len(source)]
	for j := range source {
		row[j] = old[j].mul(pivot).sub(source[j].mul(factor)).shiftRight(twos)
	}
}

func (g *grid) pivotWide(ctx context.Context, from *grid, r, c int) error {
	g.makeWide()
	old := from.wide
	if !from.isWide {
		old = make([]big.Int, len(from.narrow))
		for at, entry := range from.narrow {
			entry.into(&old[at])
		}
	}
	source, divisor := old[r*g.width:][:g.width], &old[g.denominator()]
	left, right, remainder := &g.scratch[0], &g.scratch[1], &g.scratch[2]
	for i := range g.height {
		if err := ctx.Err(); err != nil {
			return err
		}
		factor := &old[i*g.width+c]
		for j := range source {
			switch at := i*g.width + j; {
			case i == r:
				g.wide[at].Set(&old[at])
			case j == c:
				g.wide[at].Neg(factor)
			default:
				left.Sub(left.Mul(&old[at], &source[c]), right.Mul(factor, &source[j]))
				g.wide[at].QuoRem(left, divisor, remainder)
			}
		}
	}
	g.wide[r*g.width+c].Set(divisor)
	g.wide[g.denominator()].Set(&source[c])
	g.narrowIfShort()
	return nil
}

func (g *grid) makeWide() {
	if g.isWide = true; len(g.wide) != g.denominator()+1 {
		g.wide = make([]big.Int, g.denominator()+1)
	}
}

func (g *grid) makeNarrow() {
	if g.isWide = false; len(g.narrow) != g.denominator()+1 {
		g.narrow, g.rough = make([]int128, g.denominator()+1), make([]float64, g.denominator()+1)
	}
}

// narrowIfShort makes a wide grid narrow if its entries fit.
func (g *grid) narrowIfShort() {
	if slices.ContainsFunc(g.wide, func(entry big.Int) bool { return entry.BitLen() > narrowBits }) {
		return
	}
	g.makeNarrow()
	for at := range g.wide {
		g.narrow[at] = toInt128(&g.wide[at])
	}
	g.round()
}

func (g *grid) round() {
	rough, largest := g.rough[:len(g.narrow)], uint64(0)
	for at, entry := range g.narrow {
		x := entry.float()
		rough[at], largest = x, max(largest, math.Float64bits(x)<<1) // without their sign, floats are ordered as their bits are
	}
	g.largest = math.Float64frombits(largest >> 1)
}
