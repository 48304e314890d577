package insight

import (
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/menu"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
)

const rubOut = "erase"

func signChoices(c *state.Call) []chat.Choice {
	return []chat.Choice{
		{Label: c.Say("Does not have"), Value: string(render.Cross), Selected: true},
		{Label: c.Say("Has"), Value: string(render.Tick)},
		{Label: c.Say("Perhaps has"), Value: string(render.Hunch)},
		{Label: c.Say("Rub out"), Value: rubOut},
	}
}

func columns(s *clue.Setup) clue.HolderSet { return s.Holders() &^ clue.FaceUp.Set() }

// Mark opens the form in which the caller pencils cells of their sheet, and reads it.
func Mark(c *state.Call, a action.MarkArgs) (chat.Reply, error) {
	s := c.Game.Setup()
	if c.How != chat.Submit {
		return markForm(c, s), nil
	}
	sign, err := screen.Chosen[render.Sign]([]string{a.Sign}, signChoices(c))
	if err != nil {
		return chat.Reply{}, err
	}
	if sign == rubOut {
		sign = ""
	}
	holders, cards := menu.Picked(strings.Split(a.Holders, ","), columns(s)), menu.Picked(a.Values(), s.Deck.Cards())
	if holders == 0 || cards == 0 {
		return chat.Reply{}, host.Leading(text.Refuse("Pick at least one column and one card to mark."), c.Button(action.Mark.On(c), "Mark"))
	}
	return pencil(c, holders, sign, cards)
}

func markForm(c *state.Call, s *clue.Setup) chat.Reply {
	var holders []chat.Choice
	for h := range columns(s).All() {
		holders = append(holders, chat.Choice{Label: render.Plain(c.Holder(s, h)), Value: strconv.Itoa(int(h))})
	}
	who := menu.One("holders", c.Say("Whose column"), holders)
	who.Max = len(holders)
	cards := menu.Fields(c.Screen, s.Deck, 0, true)
	if len(cards) > chat.MaxFields-2 {
		cards = nil
		for part := range slices.Chunk(menu.Cards(s.Deck, s.Deck.Cards(), 0), chat.MaxChoices) {
			label := render.Clip(part[0].Label+" … "+part[len(part)-1].Label, chat.MaxFormLabel)
			cards = append(cards, chat.Field{Name: "c" + strconv.Itoa(len(cards)), Label: label, Choices: part, Max: len(part)})
		}
	}
	fields := append([]chat.Field{who, menu.One("sign", c.Say("Your mark"), signChoices(c))}, cards...)
	return menu.Form(action.Mark.WithSeats(c, action.MarkArgs{}), c.Say("Mark your sheet"), c.Say("Mark them"), fields...)
}

var factSigns = map[clue.Kind]render.Sign{clue.Has: render.Tick, clue.Lacks: render.Cross, clue.OneOf: render.Hunch}

// MarkTyped is /clue note in a dealt game, where only the dealer knows facts.
func MarkTyped(c *state.Call, a action.NoteArgs) (chat.Reply, error) {
	if a.Public || !c.Game.HasPlainSheet() {
		return chat.Reply{}, state.Tracked(c.Caller, c.Game)
	}
	e, err := typed.Fact(c, a.FactArgs)
	if err == nil {
		err = c.Game.Clue.CheckEvent(e)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return pencil(c, e.Holder.Set(), factSigns[e.Kind], e.Cards)
}

func pencil(c *state.Call, holders clue.HolderSet, sign render.Sign, cards clue.CardSet) (chat.Reply, error) {
	err := c.Change(func(g *state.Game) error {
		for h := range holders.All() {
			g.Mark(c.User.ID, render.Pencilled{Holder: h, Sign: sign, Cards: cards})
		}
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return Notebook(c, action.NotebookArgs{})
}
