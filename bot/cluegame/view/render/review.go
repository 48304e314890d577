package render

import (
	"cmp"
	"slices"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/review"
)

// WhoKnew tells when each player could first have known, the earliest first.
func (w Words) WhoKnew(public clue.View, r review.Review) ui.Section {
	var sure []clue.Holder
	var unsure, contradicted, closed clue.HolderSet
	for seat := range public.Seats().All() {
		switch k, published := r.Knew[seat]; {
		case !published:
			closed |= seat.Set()
		case k.Contradicted:
			contradicted |= seat.Set()
		case k.Solved:
			sure = append(sure, seat)
		default:
			unsure |= seat.Set()
		}
	}
	slices.SortStableFunc(sure, func(a, b clue.Holder) int { return cmp.Compare(r.Knew[a].After, r.Knew[b].After) })
	section := ui.Section{Heading: w.Say("Who could have known, and when")}
	for _, seat := range sure {
		section.Lines = append(section.Lines, w.knowing(w.Holder(&public.Setup, seat), r.Knew[seat]))
	}
	if onlooker := r.Knew[clue.Nobody]; onlooker.Solved {
		section.Lines = append(section.Lines, w.knowing(w.Say("An onlooker"), onlooker))
	}
	group := func(sentence i18n.Sentence, seats clue.HolderSet) {
		if seats != 0 {
			section.Lines = append(section.Lines, w.Say(sentence, w.Holders(&public.Setup, seats)))
		}
	}
	group("Could only guess: {who}", unsure)
	group("Entries conflict: {who}", contradicted)
	group("Notebook not published: {who}", closed)
	return section
}

func (w Words) knowing(who string, k review.Knowing) string {
	if k.After == 0 {
		return w.Say("{who}: **from the start**", who)
	}
	return w.Say("{who}: **after entry {entry}**", who, k.After)
}

// Lessons tells which suggestions taught most.
func (w Words) Lessons(public clue.View, r review.Review) ui.Section {
	best := ui.Section{Heading: w.Say("The best suggestions")}
	for _, lesson := range r.Best {
		best.Lines = append(best.Lines, w.Brief(&public.Setup, lesson.Turn))
	}
	return best
}
