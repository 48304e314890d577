package solver

import "context"

type capKey struct{}

// Capped returns a context in which no search, and no sampler's tuning, spends more than so many units.
func Capped(ctx context.Context, units int) context.Context {
	return context.WithValue(ctx, capKey{}, units)
}

// Budget is the usual one, or the context's cap if that is lower.
func Budget(ctx context.Context, usual int) int {
	if units, ok := ctx.Value(capKey{}).(int); ok {
		return min(units, usual)
	}
	return usual
}

type briefKey struct{}

// briefShare is how many times smaller the budgets are in a brief attempt.
const briefShare = 16

// Briefly returns a context in which a question takes little time and memory. The answer
// is either the usual one, or [ErrTooLarge] or [ErrUndecided], which then any deck can cause.
// It is not for [Deduce], which answers with what it has when its budget ends.
func Briefly(ctx context.Context) context.Context { return context.WithValue(ctx, briefKey{}, true) }

func isBrief(ctx context.Context) bool { return ctx.Value(briefKey{}) != nil }

// allowed is the part of a budget that the context may spend.
func allowed(ctx context.Context, budget int) int {
	if isBrief(ctx) {
		return budget / briefShare
	}
	return budget
}
