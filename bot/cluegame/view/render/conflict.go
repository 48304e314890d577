package render

import (
	"slices"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/conflict"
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
	section.Lines = append(section.Lines,
		w.Say("Nothing can be deduced until one is corrected. Recording goes on as usual."))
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
