// Package heaps solves games that are played on heaps of tokens, by the theory of Sprague and Grundy.
//
// The Grundy value of a heap is the least number that is not the value of anything it can be moved to, and the value
// of several heaps is the nim-sum, the XOR, of theirs. The player to move loses exactly when that is 0.
//
// [Parse] knows Nim, subtraction games, octal games and Grundy's game, and [New] takes any other. The [Rules] that they
// return answer for a sum of heaps, list values and prove periods. No answer rests on a pattern that is only observed.
package heaps
