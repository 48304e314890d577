package render

import (
	"slices"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/conflict"
	"cluebot/reasoning/slips"
)

// Conflict lists entries that cannot all be true.
func (w Words) Conflict(v clue.View, c conflict.Conflict) ui.Section {
	section := ui.Section{Heading: w.Say("These entries contradict each other")}
	if len(c.Entries) == 1 {
		section.Heading = w.Say("This entry contradicts the setup")
	}
	for _, e := range v.Entries {
		if slices.Contains(c.Entries, e.ID) {
			section.Lines = append(section.Lines, w.Entry(&v.Setup, e))
		}
	}
	if !c.Minimal {
		section.Lines = append(section.Lines,
			w.Say("The search could not narrow this down, so some of them may be innocent."))
	}
	return section
}

// Correction says what would change in an entry.
func (w Words) Correction(v clue.View, c conflict.Correction) string {
	old, _ := v.Entry(c.Entry)
	s, e := &v.Setup, c.Event
	change := w.Event(s, e)
	switch {
	case c.Void:
		return w.Say("Entry {entry}: void it.", c.Entry)
	case e.Cards != old.Cards && e.Cards&^old.Cards != 0 && old.Cards&^e.Cards != 0:
		return w.Say("Entry {entry}: it was {right}, not {wrong}.", c.Entry,
			Cards(s, e.Cards&^old.Cards), Cards(s, old.Cards&^e.Cards))
	case e.Holder != old.Holder:
	case e.Kind == clue.Suggestion && e.Shows == old.Shows && old.Passes&^e.Passes != 0:
		wrong := old.Passes &^ e.Passes
		return w.Say("Entry {entry}: {players} {n|should|should} not have passed.",
			c.Entry, w.Holders(s, wrong), wrong.Len())
	case e.Kind == clue.Suggestion:
		change = w.Answers(s, e)
	}
	return w.Say("Entry {entry}: {correction}", c.Entry, change)
}

// ConflictLine says that what follows allows for a slip, or for several.
func (w Words) ConflictLine(several bool) string {
	if several {
		return w.Say("Several entries are wrong, so this is only a rough guide.")
	}
	return w.Say("An entry is wrong. This allows for it.")
}

// SlipQuestion asks about one entry, and then quotes it.
func (w Words) SlipQuestion(v clue.View, t slips.Topic) ui.Section {
	e, _ := v.Entry(t.Entry)
	question := w.Say("**Is entry {n} right?**", t.Entry)
	switch t.Kind {
	case slips.WhoShowed:
		question = w.Say("**Turn {n}: who showed?**", t.Turn)
	case slips.WhichCards:
		question = w.Say("**Turn {n}: which cards were named?**", t.Turn)
	case slips.WhoAsked:
		question = w.Say("**Turn {n}: whose turn was it?**", t.Turn)
	case slips.LookAgain:
		question = w.Say("**Ask {who} to look at turn {n} again.**", w.Holder(&v.Setup, t.Seat), t.Turn)
	case slips.OwnHand:
		return ui.Say(w.Say("**Is this your hand?**"), w.List(&v.Setup, e.Cards))
	case slips.CardSeen:
		question = w.Say("**Turn {n}: which card was shown?**", t.Turn)
	case slips.IsItRight:
	}
	return ui.Say(question, w.Entry(&v.Setup, e))
}

// Answer is a correction in as few words as answer its question.
func (w Words) Answer(v clue.View, asked slips.Kind, c conflict.Correction) string {
	old, _ := v.Entry(c.Entry)
	s, e := &v.Setup, c.Event
	switch {
	case c.Void:
		return w.Say("Void it")
	case e.Cards != old.Cards:
		return w.Say("{right}, not {wrong}", w.shortCards(s, e.Cards&^old.Cards), w.shortCards(s, old.Cards&^e.Cards))
	case asked == slips.WhoAsked:
		return w.Holder(s, e.Holder)
	case asked == slips.LookAgain:
		return w.Say("{who} had one", w.Holders(s, old.Passes&^e.Passes))
	case e.Correct:
		return w.Say("The accusation was right")
	case e.Kind == clue.Accusation:
		return w.Say("The accusation was wrong")
	case e.Shows == 0:
		return w.Say("Nobody")
	}
	return w.Holders(s, e.Shows)
}

// RestsOn says how far a proved envelope can be trusted.
func (w Words) RestsOn(p slips.Proof) string {
	const worthChecking = 3
	switch {
	case p.Holds:
		return w.Say("That holds even if any one entry is wrong.")
	case len(p.Check) == 0:
		return w.Say("That holds if every entry is right.")
	}
	return w.Say("Before you accuse, check {entries} first.", w.Entries(p.Check[:min(len(p.Check), worthChecking)]))
}
