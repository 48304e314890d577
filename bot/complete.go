package bot

import (
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// A completer is handed the public view alone, because phones get passed around.
// The view has no deck where there is no game in play.
type completer func(c *call, public clue.View, typed string) []string

func (c *call) completions() []chat.Choice {
	a, _ := c.action(actionName(c.Command))
	var public clue.View
	if _, err := c.locate(clueKind); err == nil && c.game != nil {
		public.Setup = *c.game.setup()
		if c.game.Clue != nil {
			public = c.game.Clue.PublicView()
		}
	}
	var choices []chat.Choice
	for _, o := range a.options {
		if o.Name != c.Focused || o.complete == nil {
			continue
		}
		for _, phrase := range o.complete(c, public, c.Options[o.Name]) {
			// Label and value agree, since Discord may submit either.
			if phrase != "" && render.Length(phrase) <= chat.MaxChoiceText && len(choices) < chat.MaxChoices {
				choices = append(choices, chat.Choice{Label: phrase, Value: phrase})
			}
		}
	}
	return choices
}

// containing keeps the names in which the typed text occurs, those that start with it first.
func containing(typed string, names []string) []string {
	typed = strings.ToLower(strings.TrimSpace(typed))
	var starts, others []string
	for _, name := range names {
		if at := strings.Index(strings.ToLower(name), typed); at == 0 {
			starts = append(starts, name)
		} else if at > 0 {
			others = append(others, name)
		}
	}
	return append(starts, others...)
}

func holderNames(v clue.View, holders clue.HolderSet) (names []string) {
	for h := range holders.All() {
		names = append(names, v.HolderName(h))
	}
	return names
}

func completePlayer(_ *call, v clue.View, typed string) []string {
	return containing(typed, holderNames(v, v.Seats()))
}

func completeHolder(_ *call, v clue.View, typed string) []string {
	return containing(typed, holderNames(v, v.Holders()&^clue.FaceUp.Set()))
}

// completePlayers completes the last name of a list.
func completePlayers(_ *call, v clue.View, typed string) []string {
	cut := strings.LastIndexByte(typed, ',') + 1
	if cut == 0 {
		return containing(typed, append(holderNames(v, v.Seats()), "nobody"))
	}
	phrases := containing(typed[cut:], holderNames(v, v.Seats()))
	for i, name := range phrases {
		phrases[i] = typed[:cut] + " " + name
	}
	return phrases
}

func completeCards(_ *call, v clue.View, typed string) []string {
	if v.Deck == nil {
		return nil
	}
	return v.Deck.Complete(typed, false)
}

func completeOneOfEach(_ *call, v clue.View, typed string) []string {
	if v.Deck == nil {
		return nil
	}
	return v.Deck.Complete(typed, true)
}

// completeShown offers the cards that the same command suggests.
func completeShown(c *call, v clue.View, typed string) []string {
	if v.Deck == nil {
		return nil
	}
	cards, err := v.Deck.ReadOneOfEach(c.Options["cards"])
	if err != nil {
		return completeCard(c, v, typed)
	}
	return containing(typed, v.Deck.Names(cards))
}

func completeCard(_ *call, v clue.View, typed string) []string {
	if v.Deck == nil {
		return nil
	}
	return containing(typed, v.Deck.Names(v.Deck.Cards()))
}

func completeRoom(_ *call, v clue.View, typed string) []string {
	if v.Deck == nil {
		return nil
	}
	return containing(typed, v.Deck.Names(rooms(v.Deck)))
}

func completeEdition(c *call, _ clue.View, typed string) []string {
	var names []string
	for _, box := range c.boxChoices() {
		names = append(names, box.Value)
	}
	return containing(typed, names)
}

// completeEntry lists the public entries, latest first.
func completeEntry(_ *call, v clue.View, typed string) []string {
	var entries []string
	for _, e := range slices.Backward(v.History) {
		entries = append(entries, render.Clip(render.Plain(render.Entry(&v.Setup, e)), chat.MaxChoiceText))
	}
	return containing(typed, entries)
}
