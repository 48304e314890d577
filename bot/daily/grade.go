package daily

import (
	"time"

	"cluebot/reasoning/explain"
)

// A Grade is the least level of rules with which [explain.Envelope] proves a case.
type Grade explain.Level

// The grades, easiest first.
const (
	beginner = Grade(explain.Elimination)
	easy     = Grade(explain.Clauses)
	medium   = Grade(explain.HandSizes)
	tricky   = Grade(explain.Sharing)
	hard     = Grade(explain.Packing)
	fiendish = Grade(explain.Suppositions)
)

// A recipe is a way of playing that often leaves a case of some grade.
type recipe struct {
	grade              Grade
	seats, fewestTurns int
	// yours is the percentage of the turns that you take.
	yours int
	// echo is the percentage of the turns that mostly repeat an earlier one, which makes rivals share cards.
	echo int
	// warm is the percentage of the other picks that go straight to the envelope's card, which shortens a game.
	warm int
}

var week = [...]recipe{
	time.Monday:    {grade: beginner, seats: 3, fewestTurns: 4, yours: 25, warm: 12},
	time.Tuesday:   {grade: easy, seats: 3, fewestTurns: 5, yours: 25, warm: 15},
	time.Wednesday: {grade: easy, seats: 4, fewestTurns: 7, yours: 15, warm: 20},
	time.Thursday:  {grade: medium, seats: 4, fewestTurns: 7, yours: 10, warm: 20},
	time.Friday:    {grade: tricky, seats: 4, fewestTurns: 7, echo: 40, warm: 15},
	time.Saturday:  {grade: hard, seats: 4, fewestTurns: 8, yours: 10, warm: 10},
	time.Sunday:    {grade: fiendish, seats: 4, fewestTurns: 8, warm: 12},
}
