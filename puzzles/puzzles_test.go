package puzzles_test

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/puzzles"
)

// solve reads a line such as "finders-keepers 20 5 7 misere=true".
func solve(line string) (puzzles.Solution, error) {
	var arguments []string
	words, options := strings.Fields(line), map[string]string{}
	for _, word := range words[1:] {
		if name, value, isOption := strings.Cut(word, "="); isOption {
			options[name] = value
		} else {
			arguments = append(arguments, word)
		}
	}
	all := puzzles.All()
	return all[slices.IndexFunc(all, func(p puzzles.Puzzle) bool { return p.Name == words[0] })].Solve(strings.Join(arguments, " "), options)
}

func TestKnownAnswers(t *testing.T) {
	for line, want := range map[string]string{
		// Published solutions get these wrong.
		"digit-sum 1": "1", "finders-keepers 5 2 2": "first", "pawns 1 1 2 1": "second", "grid-fill 1 2": "1",
		"grid-fill 1 9": "2", "mod4-pick 1 2 3": "first", "mod4-pick 3 3": "first",

		"card-shuffle 2 2 3 8 nth=18": "100", "dice-players 3662123 6": "5", "dice-players 1,2,3,4 2 2 3 2": "4",
		"penalty 1 2 10 11": "11/21", "digit-sum 10,000,000": "1", "split-piles 4, 4": "first",

		"digit-sum 9999999": "63", "grid-fill 2^63-1 2^63-1": "4", "differences 2 2^63-1": "first",
		"finders-keepers 2^63-1 2^63-1 2^63-1": "first", "finders-keepers 2^63-1 2^62 2^63-2": "second",
		"card-shuffle 1 2 nth=2^63-1 cards=2^63-1": "9223372036854775806", "ternary-robots -2^63 2^63-1": "no",
		"mod4-pick 2^63-1 2^63-1": "first", "penalty 1 2^63-1 1 2^63-1": "9223372036854775807/18446744073709551613",
	} {
		if got, err := solve(line); err != nil || got.Answer != want {
			t.Errorf("%s: got %q, %v; want %s", line, got.Answer, err, want)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"digit-sum 10^7+1": "10,000,000", "digit-sum x": `N is "x"`, "split-piles 3": "takes M N", "split-piles 0 1": "first pile is 0",
		"penalty 1 0 1 2": "zero denominator", "penalty 3 2 1 2": "3/2", "penalty 0 1 0 1": "neither", "pawns 1 1 9 1": "off the board",
		"pawns 2 2 2 2": "same square", "differences 4 5 4": "4 is repeated", "differences 0": "number 1 is 0",
		"nim-moves 1 -2":     "heap 2 is -2",
		"dice-players 126 6": "end in 6", "dice-players 172 6": "roll 2", "dice-players 12 7": "X is 7", "grid-fill 2^63 1": "2^63-1",
		"card-shuffle 2": "the option nth", "card-shuffle 2 nth=101": "no place 101", "card-shuffle 0 nth=1": "pile count 1 is 0",
		"finders-keepers 9 3 2": "B must be", "mod4-pick": "takes A...", "mod4-pick 1 fast=true": "no option",
	} {
		if _, err := solve(line); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

// plainDigitSum adds any power of ten to every sum so far, until one is a multiple of n.
func plainDigitSum(n int) int {
	powers := map[int]bool{}
	for power := 1 % n; !powers[power]; power = power * 10 % n {
		powers[power] = true
	}
	count := 1
	for sums := powers; !sums[0]; count++ {
		next := map[int]bool{}
		for sum := range sums {
			for power := range powers {
				next[(sum+power)%n] = true
			}
		}
		sums = next
	}
	return count
}

func TestDigitSum(t *testing.T) {
	for n := 1; n <= 400; n++ {
		got, _ := puzzles.DigitSum(int64(n))
		sum, remainder := 0, 0
		for _, digit := range got.Multiple {
			sum, remainder = sum+int(digit-'0'), (10*remainder+int(digit-'0'))%n
		}
		if want := plainDigitSum(n); got.Answer != strconv.Itoa(want) || sum != want || remainder != 0 {
			t.Fatalf("%d: got %+v, want %d", n, got, want)
		}
	}
}

func TestALongMultipleIsASumOfPowers(t *testing.T) {
	const n = 9_999_943
	got, _ := puzzles.DigitSum(n)
	terms, sum := strings.Split(got.Multiple, " + "), new(big.Int)
	for _, term := range terms {
		exponent, _ := strconv.ParseInt(strings.TrimPrefix(term, "10^"), 10, 64)
		sum.Add(sum, new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), big.NewInt(n)))
	}
	if got.Answer != strconv.Itoa(len(terms)) || len(terms) < 2 || sum.Int64()%n != 0 {
		t.Errorf("got %.200v", got)
	}
}

func TestCardShuffle(t *testing.T) {
	for n := range tuples(1, 7) {
		cards, rounds := 2*n[0]+n[1]%2, n[1:]
		var deck []int64
		for card := range cards {
			deck = append(deck, card+1)
		}
		for _, count := range rounds {
			piles := make([][]int64, count)
			for i, card := range deck {
				piles[i%len(piles)] = append(piles[i%len(piles)], card)
			}
			deck = slices.Concat(piles...)
		}
		for i, want := range deck {
			if got, err := puzzles.CardShuffle(cards, int64(i+1), rounds); err != nil || got.Answer != fmt.Sprint(want) {
				t.Fatalf("%d cards, rounds %v, place %d: got %+v, %v; want %d", cards, rounds, i+1, got, err, want)
			}
		}
	}
}

func TestTernaryRobots(t *testing.T) {
	reached := map[[2]int64]bool{}
	var walk func(a, b, step int64)
	walk = func(a, b, step int64) {
		if reached[[2]int64{a, b}] = true; step <= 243 {
			for _, way := range [][2]int64{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				walk(a+way[0]*step, b+way[1]*step, 3*step)
			}
		}
	}
	walk(0, 0, 1)
	for i := range int64(101 * 101) {
		target := [2]int64{i/101 - 50, i%101 - 50}
		got := puzzles.TernaryRobots(target[0], target[1])
		var end [2]int64
		for _, step := range got.Steps {
			by, _ := strconv.ParseInt(step.By, 10, 64)
			end[step.Robot-1] += by
		}
		if (got.Answer == "yes") != reached[target] || reached[target] && end != target {
			t.Fatalf("%v: got %+v", target, got)
		}
	}
	if got := puzzles.TernaryRobots(128, 1000).Ternary; !slices.Equal(got, []string{"1ZZZ1Z", "1101001"}) {
		t.Errorf("got %v", got)
	}
}

func TestDicePlayers(t *testing.T) {
	for repeats := range tuples(0, 2) {
		var turns []string
		for i, count := range repeats {
			turns = append(turns, strings.Repeat("3", int(count))+"1246"[i:i+1])
			got, err := puzzles.DicePlayers(strings.Join(turns, ""), 3)
			if err != nil || got.Answer != fmt.Sprint(i+1) || !slices.Equal(got.Turns, turns) {
				t.Fatalf("%v: got %+v, %v", turns, got, err)
			}
		}
	}
}

func TestPenalty(t *testing.T) {
	for n := range tuples(0, 5) {
		if n[1] == 0 || n[3] == 0 || n[0] > n[1] || n[2] > n[3] || n[0]+n[2] == 0 {
			continue
		}
		want, stillOn := 0.0, 1.0
		for range 300 {
			first, second := float64(n[0])/float64(n[1]), float64(n[2])/float64(n[3])
			want, stillOn = want+stillOn*first, stillOn*(1-first)*(1-second)
		}
		got, _ := puzzles.Penalty(n[0], n[1], n[2], n[3])
		chance, _ := new(big.Rat).SetString(got.Answer)
		if value, _ := chance.Float64(); value < want-1e-12 || value > want+1e-12 {
			t.Fatalf("%v: got %s, want %v", n, got.Answer, want)
		}
	}
}

// fits reports whether the last of these cells differs from each earlier one with which it shares a neighbour.
func fits(cells []int, columns int) bool {
	last := len(cells) - 1
	for i, value := range cells[:last] {
		down, across := last/columns-i/columns, last%columns-i%columns
		if value == cells[last] && down+max(across, -across) == 2 {
			return false
		}
	}
	return true
}

func fills(cells []int, rows, columns, values int) bool {
	for value := 0; value < values && len(cells) < rows*columns; value++ {
		if more := append(slices.Clip(cells), value); fits(more, columns) && fills(more, rows, columns, values) {
			return true
		}
	}
	return len(cells) == rows*columns
}

func TestGridFill(t *testing.T) {
	for i := range 7 * 7 {
		rows, columns := 1+i/7, 1+i%7
		got, _ := puzzles.GridFill(int64(rows), int64(columns))
		values, _ := strconv.Atoi(got.Answer)
		cells := slices.Concat(got.Grid...)
		if len(got.Grid) != rows || len(cells) != rows*columns || slices.Max(cells) != values || fills(nil, rows, columns, values-1) {
			t.Fatalf("%d x %d: got %+v", rows, columns, got)
		}
		for end := range cells {
			if !fits(cells[:end+1], columns) {
				t.Fatalf("%d x %d: cell %d of %v clashes", rows, columns, end, got.Grid)
			}
		}
	}
}
