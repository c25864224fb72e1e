package nash

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/saddle-solver/saddle/internal/number"
	"github.com/saddle-solver/saddle/work"
)

func TestBadlyScaledGamesOfEverySign(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	signs := map[int]int{}
	for k := range 400 {
		exponents := [2][]int{random.Perm(25)[:2+random.IntN(5)], random.Perm(25)[:2+random.IntN(5)]}
		g := Game{make([][]number.Value, len(exponents[0])), make([][]number.Value, len(exponents[1]))}
		for r, rowExponent := range exponents[0] {
			for c, columnExponent := range exponents[1] {
				payoff, err := number.ParseValue(fmt.Sprintf("%de%d", random.IntN(5)-2, rowExponent+columnExponent-24))
				if err != nil {
					t.Fatal(err)
				}
				g[0][r], g[1][c] = append(g[0][r], payoff), append(g[1][c], number.Int(int64(k%3)).Sub(payoff))
			}
		}
		if len(g.PureEquilibria()) > 0 || !g.findScales().differWidely() {
			continue
		}
		profile, err := g.AsConstantSum().Optimal(t.Context(), work.Limits{})
		if err != nil {
			t.Fatalf("%v: %v", g, err)
		}
		verdict, err := g.Verify(t.Context(), profile)
		if err != nil {
			t.Fatalf("%v: %v", g, err)
		}
		signs[verdict.Payoffs[0].Sign()]++
	}
	if len(signs) != 3 {
		t.Errorf("the signs of the values were %v", signs)
	}
}
