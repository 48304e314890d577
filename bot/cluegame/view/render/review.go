package render

import (
	"math"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/review"
)

// Review tells when each player could have known, and which suggestions taught most.
func (w Words) Review(public clue.View, r review.Review) []ui.Section {
	knew := ui.Section{Heading: w.Say("Who could have known, and when")}
	for seat := range public.Seats().All() {
		who := w.Holder(&public.Setup, seat)
		line := w.Say("{who}: has not published their notebook", who)
		if k, published := r.Knew[seat]; published {
			line = w.knowing(who, k)
		}
		knew.Lines = append(knew.Lines, line)
	}
	knew.Lines = append(knew.Lines, w.knowing(w.Say("An onlooker"), r.Knew[clue.Nobody]))

	best := ui.Section{Heading: w.Say("The most informative suggestions")}
	for _, lesson := range r.Best {
		times := w.Decimal(math.Exp2(lesson.Bits), 2)
		gain := w.Say("For an onlooker, that made the field {factor} times narrower.", times)
		if lesson.For != clue.Nobody {
			gain = w.Say("For {who}, that made the field {factor} times narrower.",
				w.Holder(&public.Setup, lesson.For), times)
		}
		best.Lines = append(best.Lines, sentences(w.Entry(&public.Setup, lesson.Turn), gain))
	}
	return []ui.Section{knew, best}
}

func (w Words) knowing(who string, k review.Knowing) string {
	switch {
	case k.Contradicted:
		return w.Say("{who}: cannot be said, as the entries contradict each other", who)
	case !k.Solved:
		return w.Say("{who}: could not yet have been sure", who)
	case k.After == 0:
		return w.Say("{who}: **from the start**", who)
	}
	return w.Say("{who}: **after entry {entry}**", who, k.After)
}
