package heaps

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/big"

	"github.com/dustin/go-humanize"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/heaps/internal/octal"
	"github.com/saddle-solver/saddle/internal/text"
)

// Question is any of the three things that can be asked of a heap game.
type Question struct {
	// Heaps, if there are any, asks who wins their sum.
	Heaps  []*big.Int
	Misere bool
	// Upto, if set, asks for the values up to this heap.
	Upto *int
	// Period asks for a proved period.
	Period bool
}

// Report answers a [Question]. The parts that were not asked for are nil.
type Report struct {
	Game string `json:"game"`
	*Answer
	*Period
	*Table
	// Stopped marks a report that was cut short. What it does say is proved.
	Stopped bool `json:"stopped,omitempty"`
}

// Ask answers a question. With an error that [fault.Stopped] knows, the report holds what was proved.
func (r *Rules) Ask(ctx context.Context, question Question, options Options) (Report, error) {
	if question.Misere && (question.Upto != nil || question.Period) {
		return Report{}, fault.Input("Grundy values and their period belong to normal play; for misère play give heaps only")
	}
	report := Report{Game: r.name}
	var stop error
	// A part that is stopped leaves the others to say what they can.
	failed := func(err error) bool {
		if err != nil && (stop == nil || !fault.Stopped(err)) {
			stop = err
		}
		return stop != nil && !fault.Stopped(stop)
	}
	if question.Upto != nil {
		values, err := r.Values(ctx, *question.Upto, options)
		if report.Table = &values; failed(err) {
			return Report{}, err
		}
	}
	if len(question.Heaps) > 0 {
		answer, err := r.solve(ctx, question.Heaps, question.Misere, options)
		if report.Answer = &answer; failed(err) {
			return Report{}, err
		}
	}
	// Heaps that were out of reach get an account of how far the values went.
	_, isTable := r.kind.(*table)
	if question.Period || isTable && report.Answer != nil && !question.Misere && report.Outcome == game.Unknown {
		period, err := r.Period(ctx, options)
		if report.Period = &period; failed(err) {
			return Report{}, err
		}
		if report.Table != nil && period.Proved {
			report.period = octal.Period{Length: *period.Length, Start: *period.Start}
		}
	}
	report.Stopped = stop != nil
	return report, stop
}

// WriteText gives the report in words, the answer first.
func (r Report) WriteText(w io.Writer) error {
	out, name := bufio.NewWriter(w), text.Printable(r.Game)
	gap := ""
	part := func(write func()) {
		fmt.Fprint(out, gap)
		write()
		gap = "\n"
	}
	if r.Answer != nil {
		part(func() { r.Answer.explain(out, r.Stopped) })
	}
	if r.Period != nil {
		part(func() { r.Period.explain(out, name) })
	}
	if r.Table != nil {
		part(func() { r.Table.explain(out, name) })
	}
	return out.Flush()
}

func (p *Period) explain(out io.Writer, name string) {
	switch {
	case p.Proved:
		fmt.Fprintf(out, "The values of %s have period %s from heap %s on.\n", name, comma(*p.Length), comma(*p.Start))
	case p.Why != "":
		fmt.Fprintf(out, "The values of %s have no period.\n", name)
	default:
		fmt.Fprintf(out, "No period of %s is proved by the values of the heaps up to %s.\n", name, comma(p.Searched))
	}
	if p.Why != "" {
		fmt.Fprintf(out, "\n%s\n", text.Wrap(p.Why))
	}
}

func proofInWords(rules octal.Rules, p octal.Period) string {
	checked := fmt.Sprintf("G(n+%d) = G(n) for every n from %d to %d. ", p.Length, p.Start, p.Checked)
	if !rules.Splits() {
		return checked + fmt.Sprintf("A move takes at most %s, so each value depends only on a window of that many before it. "+
			"One such window has come twice, and so all that follows repeats.", text.Count(rules.MostTaken(), "token"))
	}
	theorem := "the theorem of Guy and Smith"
	if rules.Unequal {
		theorem = "the argument of Guy and Smith"
	}
	return checked + fmt.Sprintf("By %s that is enough: past it, the larger part of every split lies where "+
		"the values already repeat, so heaps n and n+%d have moves to the same values.", theorem, p.Length)
}

func comma(n int) string { return humanize.Comma(int64(n)) }
