package cluegame

import (
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

const rubOut = "erase"

func signChoices(c *Call) []chat.Choice {
	return []chat.Choice{
		ui.Choice(c.Label("Does not have"), stored.Cross).SelectedIf(true),
		ui.Choice(c.Label("Has"), stored.Tick),
		ui.Choice(c.Label("Perhaps has"), stored.Hunch),
		ui.Choice(c.Label("Rub out"), rubOut),
	}
}

func columns(s *clue.Setup) clue.HolderSet { return s.Holders() &^ clue.FaceUp.Set() }

// mark opens the form in which the caller pencils cells of their sheet, and reads it.
func mark(c *Call, a action.MarkArgs) (chat.Reply, error) {
	s := c.Game.Setup()
	if c.How != chat.Submit {
		return markForm(c, s), nil
	}
	sign, err := ui.Chosen[stored.Sign]([]string{a.Sign}, signChoices(c))
	if err != nil {
		return chat.Reply{}, err
	}
	if sign == rubOut {
		sign = ""
	}
	holders, cards := view.Picked(strings.Split(a.Holders, ","), columns(s)), view.Picked(a.Values(), s.Deck.Cards())
	if holders == 0 || cards == 0 {
		return chat.Reply{}, engine.Leading(i18n.Refuse("Pick at least one column and one card to mark."),
			c.Button(action.Mark.On(c), "Mark"))
	}
	return pencil(c, holders, sign, cards)
}

func markForm(c *Call, s *clue.Setup) chat.Reply {
	var holders []chat.Choice
	for h := range columns(s).All() {
		label := labelOf(c.Printer, func(w render.Words) string { return w.Holder(s, h) })
		holders = append(holders, ui.Choice(label, strconv.Itoa(int(h))))
	}
	who := view.ChoiceField("holders", c.Label("Whose column"), holders)
	who.Max = len(holders)
	cards := view.CardFields(c.Screen, s.Deck, 0, true)
	if len(cards) > chat.MaxFields-2 {
		cards = nil
		for part := range slices.Chunk(view.CardChoices(s.Deck, s.Deck.Cards(), 0), chat.MaxChoices) {
			label := chat.Clip(part[0].Label+" … "+part[len(part)-1].Label, chat.MaxFormLabel)
			cards = append(cards,
				chat.Field{Name: "c" + strconv.Itoa(len(cards)), Label: label, Choices: part, Max: len(part)})
		}
	}
	fields := append([]chat.Field{who, view.ChoiceField("sign", c.Label("Your mark"), signChoices(c))}, cards...)
	return view.Form(action.Mark.WithSeats(c, action.MarkArgs{}),
		c.Say("Mark your sheet"), c.Label("Mark them"), fields...)
}

var factSigns = map[clue.Kind]stored.Sign{clue.Has: stored.Tick, clue.Lacks: stored.Cross, clue.OneOf: stored.Hunch}

// markTyped is /clue note in a dealt game, where only the dealer knows facts.
func markTyped(c *Call, a action.NoteArgs) (chat.Reply, error) {
	if a.Public || !c.Game.HasPlainSheet() {
		return chat.Reply{}, atTable(c.Caller, c.Game)
	}
	e, err := readFact(c, a.FactArgs)
	if err == nil {
		err = c.Game.Clue.CheckEvent(e)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return pencil(c, e.Holder.Set(), factSigns[e.Kind], e.Cards)
}

func pencil(c *Call, holders clue.HolderSet, sign stored.Sign, cards clue.CardSet) (chat.Reply, error) {
	err := c.Change(func(g *Game) error {
		for h := range holders.All() {
			g.Mark(c.User.ID, stored.Pencilled{Holder: h, Sign: sign, Cards: cards})
		}
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return showNotebook(c, action.NotebookArgs{})
}
