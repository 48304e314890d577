package pentago

import "context"

// standsBetter reports whether the search favours a side, in a game that goes on.
func standsBetter(ctx context.Context, p Position, side Side) (bool, error) {
	// A count of lines flatters whoever moved last, so each side gets to be that one.
	var total Score
	for _, depth := range []int{3, 4} {
		found, err := Search(ctx, p, Limits{Depth: depth}, 0)
		if err != nil {
			return false, err
		}
		total += found.Score
		if depth >= p.Empty().Len() { // it saw to the end of the game
			total = found.Score
			break
		}
	}
	if side != p.Mover() {
		total = -total
	}
	return total > 0, nil
}
