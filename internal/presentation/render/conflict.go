package render

import (
	"fmt"
	"slices"

	"cluebot/clue"
	"cluebot/internal/reasoning/conflict"
)

// Conflict lists entries that cannot all be true.
func Conflict(v clue.View, c conflict.Conflict) Section {
	section := Section{Heading: "These entries contradict each other"}
	if len(c.Entries) == 1 {
		section.Heading = "This entry contradicts the setup"
	}
	for _, e := range v.Entries {
		if slices.Contains(c.Entries, e.ID) {
			section.Lines = append(section.Lines, Entry(&v.Setup, e))
		}
	}
	if !c.Minimal {
		section.Lines = append(section.Lines, "The search could not narrow this down, so some of them may be innocent.")
	}
	section.Lines = append(section.Lines, "Nothing can be deduced until one is corrected. Recording goes on as usual.")
	return section
}

// Correction says what would change in an entry.
func Correction(v clue.View, c conflict.Correction) string {
	old, _ := v.Entry(c.Entry)
	s, e := &v.Setup, c.Event
	change := Event(s, e)
	switch {
	case c.Void:
		change = "void it."
	case e.Cards != old.Cards && e.Cards&^old.Cards != 0 && old.Cards&^e.Cards != 0:
		change = fmt.Sprintf("it was %s, not %s.", Cards(s, e.Cards&^old.Cards), Cards(s, old.Cards&^e.Cards))
	case e.Kind == clue.Suggestion && e.Shows == old.Shows && old.Passes&^e.Passes != 0:
		change = fmt.Sprintf("%s should not have passed.", Holders(s, old.Passes&^e.Passes))
	case e.Kind == clue.Suggestion:
		change = Answers(s, e)
	}
	return fmt.Sprintf("Entry %s: %s", c.Entry, change)
}
