// Package twowords is package oneword again, for boards that fit two machine words. All but this file is generated.
package twowords

import "math/bits"

// bitboard is a set of cells. A shift is by 1 to 63 bits. As a struct, unlike an array, it stays in registers.
type bitboard struct{ low, high uint64 }

const words = 2

func bit(index int) bitboard {
	if index < 64 {
		return bitboard{low: 1 << index}
	}
	return bitboard{high: 1 << (index - 64)}
}

func (a bitboard) and(b bitboard) bitboard     { return bitboard{a.low & b.low, a.high & b.high} }
func (a bitboard) or(b bitboard) bitboard      { return bitboard{a.low | b.low, a.high | b.high} }
func (a bitboard) xor(b bitboard) bitboard     { return bitboard{a.low ^ b.low, a.high ^ b.high} }
func (a bitboard) without(b bitboard) bitboard { return bitboard{a.low &^ b.low, a.high &^ b.high} }
func (a bitboard) withoutLowest() bitboard     { return a.and(a.minus(bitboard{low: 1})) }
func (a bitboard) isEmpty() bool               { return a.low|a.high == 0 }
func (a bitboard) less(b bitboard) bool        { return a.high < b.high || a.high == b.high && a.low < b.low }
func (a bitboard) count() int                  { return bits.OnesCount64(a.low) + bits.OnesCount64(a.high) }
func (a bitboard) hash() uint64                { return a.low + a.high*0xc2b2ae3d27d4eb4f }
func (a bitboard) put(words []uint64)          { words[0], words[1] = a.low, a.high }

func (a bitboard) plus(b bitboard) bitboard {
	low, carry := bits.Add64(a.low, b.low, 0)
	return bitboard{low, a.high + b.high + carry}
}

func (a bitboard) minus(b bitboard) bitboard {
	low, borrow := bits.Sub64(a.low, b.low, 0)
	return bitboard{low, a.high - b.high - borrow}
}

func (a bitboard) up(n uint) bitboard {
	return bitboard{a.low << (n & 63), a.high<<(n&63) | a.low>>(-n&63)}
}

func (a bitboard) down(n uint) bitboard {
	return bitboard{a.low>>(n&63) | a.high<<(-n&63), a.high >> (n & 63)}
}
