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
