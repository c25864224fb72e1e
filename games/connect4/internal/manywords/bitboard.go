// Package manywords is package oneword again, for boards of up to 16x16. All but this file is generated.
package manywords

import (
	"math/bits"
	"slices"
)

// bitboard is a set of cells, with the low word first. A shift is by 1 to 63 bits.
type bitboard [words]uint64

const words = 5

func bit(index int) (a bitboard) {
	a[index/64] = 1 << (index % 64)
	return a
}

func (a bitboard) without(b bitboard) bitboard { return a.xor(a.and(b)) }
func (a bitboard) withoutLowest() bitboard     { return a.and(a.minus(bitboard{1})) }
func (a bitboard) isEmpty() bool               { return a == bitboard{} }
func (a bitboard) less(b bitboard) bool        { return slices.Compare(a[:], b[:]) < 0 }
func (a bitboard) put(words []uint64)          { copy(words, a[:]) }

func (a bitboard) and(b bitboard) bitboard {
	return bitboard{a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3], a[4] & b[4]}
}

func (a bitboard) or(b bitboard) bitboard {
	return bitboard{a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3], a[4] | b[4]}
}

func (a bitboard) xor(b bitboard) bitboard {
	return bitboard{a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3], a[4] ^ b[4]}
}

func (a bitboard) plus(b bitboard) bitboard {
	var carry uint64
	for i := range a {
		a[i], carry = bits.Add64(a[i], b[i], carry)
	}
	return a
}

func (a bitboard) minus(b bitboard) bitboard {
	var borrow uint64
	for i := range a {
		a[i], borrow = bits.Sub64(a[i], b[i], borrow)
	}
	return a
}

func (a bitboard) up(n uint) bitboard {
	for i := words - 1; i > 0; i-- {
		a[i] = a[i]<<(n&63) | a[i-1]>>(-n&63)
	}
	a[0] <<= n & 63
	return a
}

func (a bitboard) down(n uint) bitboard {
	for i := range words - 1 {
		a[i] = a[i]>>(n&63) | a[i+1]<<(-n&63)
	}
	a[words-1] >>= n & 63
	return a
}

func (a bitboard) count() (n int) {
	for _, word := range a {
		n += bits.OnesCount64(word)
	}
	return n
}

func (a bitboard) hash() (h uint64) {
	for _, word := range a {
		h = bits.RotateLeft64(h, 29)*0xc2b2ae3d27d4eb4f + word
	}
	return h
}
