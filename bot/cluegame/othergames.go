package cluegame

import (
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// pieceColours name guests without typing.
var pieceColours = []i18n.Sentence{
	"Red", "Yellow", "White", "Green", "Blue", "Purple", "Orange", "Pink", "Grey", "Brown",
}

// guests seats and unseats people who play at the board and not on Discord.
func guests(c *Call, a action.GuestArgs) (_ chat.Reply, err error) {
	switch {
	case a.Add:
		err = addGuests(c, c.Picked)
	case a.Remove:
		err = c.Change(func(g *Game) error {
			seat := view.Picked(c.Picked, view.Unclaimed(g.Setup()))
			if seat == 0 {
				return ui.ErrStale
			}
			g.Vacate(seat.First())
			return nil
		})
	}
	return guestPanel(c), err
}

// guestNames opens the form for guests' names, and reads it.
func guestNames(c *Call, a action.GuestArgs) (chat.Reply, error) {
	if c.How != chat.Submit {
		field := chat.Field{Name: "names", Label: c.Say("Their names, with commas between"), Required: true}
		return chat.Reply{
			Form: &chat.Form{ID: action.GuestNames.On(c), Title: c.Say("Add guests"), Fields: []chat.Field{field}},
		}, nil
	}
	err := addGuests(c, engine.SplitNames(a.Names))
	return guestPanel(c), err
}

func addGuests(c *Call, names []string) error {
	return c.Change(func(g *Game) error {
		if g.Dealt != nil {
			return engine.Leading(i18n.Refuse("A dealt game has no guests. Fill seats with Computers."),
				g.Plan().FillSeats(c.Screen))
		}
		if err := engine.CheckPeople(strings.Join(names, ",")); err != nil {
			return err
		}
		players := g.Lobby.Players
		for _, name := range names {
			players = append(players, clue.Player{Name: name})
		}
		return addSeats(g, players)
	})
}

func guestPanel(c *Call) chat.Reply {
	s := c.Game.Setup()
	var colours []chat.Choice
	for _, colour := range pieceColours {
		// The name is for the whole table, so it is in the game's language.
		if name := c.Game.Printer().Say(colour); !slices.ContainsFunc(s.Players,
			func(p clue.Player) bool { return strings.EqualFold(p.Name, name) }) {
			colours = append(colours, chat.Choice{Label: name, English: string(colour), Value: name})
		}
	}
	var rows []chat.Row
	if room := clue.MaxSeats - len(s.Players); room > 0 {
		rows = append(rows, ui.PickSome(action.Guests.With(c, action.GuestArgs{Add: true}),
			c.Label("Add guests by the colour of their piece"), colours, 1, room))
	}
	if guests := view.Unclaimed(s); guests != 0 {
		rows = append(rows, ui.PickOne(action.Guests.WithSeats(c, action.GuestArgs{Remove: true}),
			c.Label("Remove a guest"), view.SeatChoices(s, guests, 0)))
	}
	body := c.Line("A guest plays at the table without the bot, and can claim the seat later with /clue join.")
	if c.IsSolo() {
		body = ui.Say(wordsFor(c).Holders(s, s.Seats()))
	}
	return c.Reply(c.Doc(c.Say("Guests"), body), slices.Concat(rows,
		ui.Rows(c.Button(action.GuestNames.On(c), "Type names")), backToLobby(c))...)
}

// backToLobby is Start or, where the lobby is not a message of its own, all its buttons.
func backToLobby(c *Call) []chat.Row {
	if c.Muted {
		return c.Game.Plan().Buttons(c.Screen)
	}
	return ui.Rows(ui.Primary(c.Button(action.Start.On(c), "Start")))
}

// computers sets how many computers join a dealt game, and how well they play.
func computers(c *Call, a action.ComputersArgs) (_ chat.Reply, err error) {
	var strategies []chat.Choice
	for _, s := range dealer.Strategies() {
		strategies = append(strategies,
			ui.Choice(c.Label("At the {level} level", view.StrategyName(s)), s))
	}
	counts := func(g *Game) (choices []chat.Choice) {
		for n := range max(0, g.Plan().MaxSeats()-len(g.Lobby.Players)) + 1 {
			choices = append(choices,
				ui.Choice(c.Label("{n} {n|computer|computers}", n), strconv.Itoa(n)).SelectedIf(n == g.Lobby.Computers))
		}
		return choices
	}
	switch {
	case c.Game.Dealt == nil:
		err = ui.ErrStale
	case a.Which == action.CountSetting:
		err = c.Change(func(g *Game) error {
			if g.Dealt == nil {
				return ui.ErrStale
			}
			count, err := ui.Chosen[string](c.Picked, counts(g))
			g.Lobby.Computers, _ = strconv.Atoi(count)
			g.Lobby.Hands = ""
			return err
		})
	case a.Which == action.LevelSetting:
		err = c.Change(func(g *Game) (err error) {
			if g.Dealt == nil {
				return ui.ErrStale
			}
			g.Dealt.Strategy, err = ui.Chosen[dealer.Strategy](c.Picked, strategies)
			return err
		})
	}
	if err != nil {
		return chat.Reply{}, err
	}
	id := func(which action.Setting) chat.ControlID {
		return action.Computers.With(c, action.ComputersArgs{Which: which})
	}
	doc := c.Doc(c.Say("Computers"),
		c.Line("Paper ticks off the cards it sees. A logician deduces perfectly. An advisor also picks its questions."))
	return c.Reply(doc, append([]chat.Row{
		ui.PickOne(id(action.CountSetting), c.Label("How many"), counts(c.Game)),
		ui.PickOne(id(action.LevelSetting), c.Label("How good"), ui.Selecting(strategies, c.Game.Dealt.Strategy)),
	}, backToLobby(c)...)...), nil
}
