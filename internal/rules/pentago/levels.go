package pentago

import "time"

// A Level is how well the engine plays.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Limits returns a level's search, and false if there is no such level.
func (l Level) Limits() (Limits, bool) {
	switch l {
	case Easy:
		return Limits{Depth: 1, Playouts: 8}, true
	case Medium:
		return Limits{Depth: 2}, true
	case Hard:
		// The nodes usually run out first, and then the seed alone decides the move.
		return Limits{Nodes: 70_000_000, Time: 1900 * time.Millisecond}, true
	}
	return Limits{}, false
}
