package nash

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

// int128 is a whole number in two's complement. Its arithmetic is modulo 2^128.
type int128 struct{ low, high uint64 }

func (a int128) mul(b int128) int128 {
	high, low := bits.Mul64(a.low, b.low)
	return int128{low, high + a.low*b.high + a.high*b.low}
}

func (a int128) sub(b int128) int128 {
	low, borrow := bits.Sub64(a.low, b.low, 0)
	high, _ := bits.Sub64(a.high, b.high, borrow)
	return int128{low, high}
}

func (a int128) neg() int128 { return int128{}.sub(a) }

// shiftRight divides by 2^count, for a count below 64.
func (a int128) shiftRight(count uint) int128 {
	count &= 63
	return int128{a.low>>count | a.high<<1<<(63-count), uint64(int64(a.high) >> count)}
}

// inverse returns the x with a·x = 1, for an odd a. Each step of Newton's method doubles the bits that are right.
func (a int128) inverse() int128 {
	x := a
	for right := 3; right < 128; right *= 2 {
		x = x.mul(int128{low: 2}.sub(a.mul(x)))
	}
	return x
}

// float is exact below 2^53, and within a relative 2^-51 above it.
func (a int128) float() float64 {
	return float64(int64(a.high+a.low>>63))*0x1p64 + float64(int64(a.low))
}

// into stores a in z.
func (a int128) into(z *big.Int) *big.Int {
	if int64(a.high) < 0 {
		return z.Neg(a.neg().into(z))
	}
	var bytes [16]byte
	binary.BigEndian.PutUint64(bytes[:], a.high)
	binary.BigEndian.PutUint64(bytes[8:], a.low)
	return z.SetBytes(bytes[:])
}

// toInt128 converts a number of fewer than 128 bits.
func toInt128(z *big.Int) int128 {
	var bytes [16]byte
	z.FillBytes(bytes[:])
	a := int128{binary.BigEndian.Uint64(bytes[8:]), binary.BigEndian.Uint64(bytes[:])}
	if z.Sign() < 0 {
		return a.neg()
	}
	return a
}
