package render

import (
	"fmt"
	"math"

	"cluebot/clue"
	"cluebot/internal/reasoning/review"
)

// Review tells when each player could have known, and which suggestions taught most.
func Review(public clue.View, r review.Review) []Section {
	knew := Section{Heading: "Who could have known, and when"}
	for seat := range public.Seats().All() {
		text := "has not published their notebook"
		if k, published := r.Knew[seat]; published {
			text = knowing(k)
		}
		knew.Lines = append(knew.Lines, Holder(&public.Setup, seat)+": "+text)
	}
	knew.Lines = append(knew.Lines, "An onlooker: "+knowing(r.Knew[clue.Nobody]))

	best := Section{Heading: "The most informative suggestions"}
	for _, lesson := range r.Best {
		learner := "an onlooker"
		if lesson.For != clue.Nobody {
			learner = Holder(&public.Setup, lesson.For)
		}
		best.Lines = append(best.Lines, fmt.Sprintf("%s For %s, that made the field %.2f times narrower.",
			Entry(&public.Setup, lesson.Turn), learner, math.Exp2(lesson.Bits)))
	}
	return []Section{knew, best}
}

func knowing(k review.Knowing) string {
	switch {
	case k.Contradicted:
		return "cannot be said, as the entries contradict each other"
	case !k.Solved:
		return "could not yet have been sure"
	case k.After == 0:
		return "**from the start**"
	}
	return fmt.Sprintf("**after entry %s**", k.After)
}
