package saddle

import (
	"context"

	"github.com/saddle-solver/saddle/game"
	"github.com/saddle-solver/saddle/internal/search"
)

// findOutcome narrows the inquiry into p until it says who wins.
func (m *searchMethod) findOutcome(ctx context.Context, _ game.Position, inquiry *search.Inquiry) error {
	return inquiry.FindOutcome(ctx, search.Unlimited)
}

// test spends about budget nodes on whether p is worth at least target.
func (m *searchMethod) test(ctx context.Context, _ game.Position, inquiry *search.Inquiry, target game.Value, budget int64) error {
	return inquiry.Test(ctx, target, budget)
}
