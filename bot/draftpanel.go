package bot

import (
	"fmt"
	"strconv"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// A draftPart is what one menu of a draft sets, or which menu a button brings up.
type draftPart string

const (
	partCards  draftPart = "cards"
	partPlayer draftPart = "by"
	partShows  draftPart = "shows"
	partPasses draftPart = "passes"
	partResult draftPart = "result"
)

// nobodyValue is the choice of no seat in a menu of seats.
const nobodyValue = "nobody"

func (c *call) editDraft() (chat.Reply, error) {
	d, err := c.decodeDraft()
	if err != nil {
		return chat.Reply{}, err
	}
	s := c.game.setup()
	seats := picked(c.Values, s.Seats())
	switch draftPart(c.Options["set"]) {
	case partCards:
		d.Cards = withPicked(s.Deck, d.Cards, c.Values)
	case partPlayer:
		if seats != 0 && seats.First() != d.Holder {
			d.Event = clue.Event{Kind: d.Kind, Holder: seats.First(), Cards: d.Cards}
			d.answered, d.literal = false, false
		}
	case partShows:
		d.Shows, d.Passes, d.answered = seats, d.Passes&^seats, true
	case partPasses:
		d.Passes, d.literal, d.answered = seats&^d.Shows, true, true
	case partResult:
		d.Correct, d.answered = len(c.Values) == 1 && c.Values[0] == "true", true
	}
	return c.draftPanel(d, draftPart(c.Options["open"])), nil
}

// withPicked puts the card chosen in a menu in the place of any other of its category.
func withPicked(deck *clue.Deck, cards clue.CardSet, values []string) clue.CardSet {
	for card := range picked(values, deck.Cards()).All() {
		cards = cards&^deck.Groups()[deck.CategoryOf(card)] | card.Set()
	}
	return cards
}

// draftPanel shows a draft's menus, or the one that a button asked to open.
func (c *call) draftPanel(d draft, open draftPart) chat.Reply {
	g, s := c.game, c.game.setup()
	var menus []chat.Row
	switch open {
	case partPlayer:
		menus = append(menus, pickOne(g.draftControl(doDraft, d, "set", string(partPlayer)), "Whose turn is it?", seatChoices(s, s.Seats(), 0)))
	case partPasses:
		choices := answerChoices(s, d.Holder, d.Shows, d.event(s).Passes, false)
		menus = append(menus, pickSome(g.draftControl(doDraft, d, "set", string(partPasses)), "Who passed?", choices, 1, clue.MaxSeats))
	default:
		menus = g.draftMenus(d)
	}
	doc := g.doc(d.title(), render.Say(d.summary(s)))
	return reply(doc, append(menus, buttonRows(g.draftButtons(d, open)...)...)...)
}

func (d draft) title() string {
	switch {
	case d.insert:
		return "Insert a turn before entry " + d.target.String()
	case d.target != 0:
		return "Edit entry " + d.target.String()
	}
	return "Record a turn"
}

// summary echoes the draft so far, inferred passes included.
func (d draft) summary(s *clue.Setup) string {
	if d.isComplete(s) {
		return render.Event(s, d.event(s))
	}
	verb := "suggests"
	if d.Kind == clue.Accusation {
		verb = "accuses"
	}
	text := fmt.Sprintf("**%s** %s %s…", render.Holder(s, d.Holder), verb, render.Cards(s, d.Cards))
	if d.answered && d.Kind == clue.Suggestion {
		text += " " + render.Answers(s, d.event(s))
	}
	return text
}

// categoryMenus has a menu for each category. Where they outnumber the rows left for them, those already filled in make way.
func categoryMenus(deck *clue.Deck, cards clue.CardSet, rows int, control func(category string) chat.ControlID) (menus []chat.Row) {
	surplus := len(deck.Groups()) - rows
	for i, group := range deck.Groups() {
		if surplus > 0 && cards&group != 0 {
			surplus--
			continue
		}
		menus = append(menus, pickOne(control(strconv.Itoa(i)), deck.Categories()[i].Name, cardChoices(deck, group, cards)))
	}
	return menus
}

// draftMenus has the menus for the cards and, once there is room, one for the answer.
func (g *game) draftMenus(d draft) []chat.Row {
	const room = chat.MaxRows - 1
	menus := categoryMenus(g.setup().Deck, d.Cards, room-1, func(category string) chat.ControlID {
		return g.draftControl(doDraft, d, "set", string(partCards), "n", category)
	})
	menus = append(menus, g.answerMenu(d))
	return menus[:min(room, len(menus))]
}

func (g *game) answerMenu(d draft) chat.Row {
	s := g.setup()
	if d.Kind == clue.Accusation {
		return pickOne(g.draftControl(doDraft, d, "set", string(partResult)), "Was it right?", []chat.Choice{
			{Label: "Right", Value: "true", Selected: d.answered && d.Correct},
			{Label: "Wrong", Value: "false", Selected: d.answered && !d.Correct},
		})
	}
	most := max(1, d.Shows.Len())
	if s.Rule == clue.AllAnswer {
		most = clue.MaxSeats
	}
	choices := answerChoices(s, d.Holder, 0, d.Shows, d.answered && d.Shows == 0)
	return pickSome(g.draftControl(doDraft, d, "set", string(partShows)), "Who showed a card?", choices, 1, most)
}

func (g *game) draftButtons(d draft, open draftPart) []chat.Button {
	if open != "" {
		return []chat.Button{button("Back", g.draftControl(doDraft, d))}
	}
	record := styled(chat.Primary, button("Record", g.draftControl(doRecord, d)))
	record.Disabled = !d.isComplete(g.setup())
	buttons := []chat.Button{record, button("Other player", g.draftControl(doDraft, d, "open", string(partPlayer)))}

	other := d
	other.Event, other.answered, other.literal = clue.Event{Kind: clue.Suggestion, Holder: d.Holder, Cards: d.Cards}, false, false
	label := "Suggestion"
	if d.Kind == clue.Suggestion {
		other.Kind, label = clue.Accusation, "Accusation"
		buttons = append(buttons, button("Passes", g.draftControl(doDraft, d, "open", string(partPasses))))
	}
	buttons = append(buttons, button(label, g.draftControl(doDraft, other)))
	if len(g.setup().Deck.Groups()) >= chat.MaxRows-1 && d.Cards != 0 {
		cleared := d
		cleared.Cards = 0
		buttons = append(buttons, button("Clear cards", g.draftControl(doDraft, cleared)))
	}
	return buttons
}

func cardChoices(deck *clue.Deck, cards, selected clue.CardSet) (choices []chat.Choice) {
	for card := range cards.All() {
		choices = append(choices, chat.Choice{Label: deck.Name(card), Value: strconv.Itoa(int(card)), Selected: selected.Has(card)})
	}
	return choices
}

func seatChoices(s *clue.Setup, seats, selected clue.HolderSet) (choices []chat.Choice) {
	for seat := range seats.All() {
		choices = append(choices, chat.Choice{Label: s.HolderName(seat), Value: strconv.Itoa(int(seat)), Selected: selected.Has(seat)})
	}
	return choices
}

// answerChoices lists those who answer a seat, in their order, and then Nobody.
func answerChoices(s *clue.Setup, by clue.Holder, except, selected clue.HolderSet, nobodySelected bool) (choices []chat.Choice) {
	for seat := range s.After(by) {
		choices = append(choices, seatChoices(s, seat.Set()&^except, selected)...)
	}
	return append(choices, chat.Choice{Label: "Nobody", Value: nobodyValue, Selected: nobodySelected})
}
