package lobby

import (
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/menu"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/roster"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
	"cluebot/internal/rules/dealer"
)

// pieceColours name guests without typing.
var pieceColours = []text.Sentence{"Red", "Yellow", "White", "Green", "Blue", "Purple", "Orange", "Pink", "Grey", "Brown"}

// Guests seats and unseats people who play at the board and not on Discord.
func Guests(c *state.Call, a action.GuestArgs) (_ chat.Reply, err error) {
	switch {
	case a.Add:
		err = addGuests(c, c.Picked)
	case a.Remove:
		err = c.Change(func(g *state.Game) error {
			seat := menu.Picked(c.Picked, scene.Unclaimed(g.Setup()))
			if seat == 0 {
				return route.ErrStale
			}
			g.Vacate(seat.First())
			return nil
		})
	}
	return guestPanel(c), err
}

// GuestNames opens the form for guests' names, and reads it.
func GuestNames(c *state.Call, a action.GuestArgs) (chat.Reply, error) {
	if c.How != chat.Submit {
		field := chat.Field{Name: "names", Label: c.Say("Their names, with commas between"), Required: true}
		return chat.Reply{Form: &chat.Form{ID: action.GuestNames.On(c), Title: c.Say("Add guests"), Fields: []chat.Field{field}}}, nil
	}
	err := addGuests(c, roster.Split(a.Names))
	return guestPanel(c), err
}

func addGuests(c *state.Call, names []string) error {
	return c.Change(func(g *state.Game) error {
		if g.Dealt != nil {
			return host.Leading(text.Refuse("A dealt game has no guests. Fill seats with Computers."), g.Plan().FillSeats(c.Screen))
		}
		if err := roster.CheckPeople(strings.Join(names, ",")); err != nil {
			return err
		}
		players := g.Lobby.Players
		for _, name := range names {
			players = append(players, clue.Player{Name: name})
		}
		return addSeats(g, players)
	})
}

func guestPanel(c *state.Call) chat.Reply {
	s := c.Game.Setup()
	var colours []chat.Choice
	for _, colour := range pieceColours {
		// The name is for the whole table, so it is in the game's language.
		if name := c.Game.Printer().Say(colour); !slices.ContainsFunc(s.Players, func(p clue.Player) bool { return strings.EqualFold(p.Name, name) }) {
			colours = append(colours, chat.Choice{Label: name, Value: name})
		}
	}
	var rows []chat.Row
	if room := clue.MaxSeats - len(s.Players); room > 0 {
		rows = append(rows, screen.PickSome(action.Guests.With(c, action.GuestArgs{Add: true}), c.Say("Add guests by the colour of their piece"), colours, 1, room))
	}
	if guests := scene.Unclaimed(s); guests != 0 {
		rows = append(rows, screen.PickOne(action.Guests.WithSeats(c, action.GuestArgs{Remove: true}), c.Say("Remove a guest"), menu.Seats(s, guests, 0)))
	}
	body := c.Line("A guest plays at the table without the bot, and can claim the seat later with /clue join.")
	if c.IsSolo() {
		body = render.Say(c.Holders(s, s.Seats()))
	}
	return c.Reply(c.Doc(c.Say("Guests"), body), slices.Concat(rows, screen.Rows(c.Button(action.GuestNames.On(c), "Type names")), c.Game.Plan().Buttons(c.Screen))...)
}

// Computers sets how many computers join a dealt game, and how well they play.
func Computers(c *state.Call, a action.ComputersArgs) (_ chat.Reply, err error) {
	var strategies []chat.Choice
	for _, s := range dealer.Strategies() {
		strategies = append(strategies, chat.Choice{Label: c.Say("At the {level} level", scene.StrategyName(s)), Value: string(s)})
	}
	counts := func(g *state.Game) (choices []chat.Choice) {
		for n := range max(0, g.Plan().MaxSeats()-len(g.Lobby.Players)) + 1 {
			choices = append(choices, chat.Choice{Label: c.Say("{n} {n|computer|computers}", n), Value: strconv.Itoa(n), Selected: n == g.Lobby.Computers})
		}
		return choices
	}
	switch {
	case c.Game.Dealt == nil:
		err = route.ErrStale
	case a.Which == action.CountSetting:
		err = c.Change(func(g *state.Game) error {
			if g.Dealt == nil {
				return route.ErrStale
			}
			count, err := screen.Chosen[string](c.Picked, counts(g))
			g.Lobby.Computers, _ = strconv.Atoi(count)
			g.Lobby.Hands = ""
			return err
		})
	case a.Which == action.LevelSetting:
		err = c.Change(func(g *state.Game) (err error) {
			if g.Dealt == nil {
				return route.ErrStale
			}
			g.Dealt.Strategy, err = screen.Chosen[dealer.Strategy](c.Picked, strategies)
			return err
		})
	}
	if err != nil {
		return chat.Reply{}, err
	}
	id := func(which action.Setting) chat.ControlID {
		return action.Computers.With(c, action.ComputersArgs{Which: which})
	}
	doc := c.Doc(c.Say("Computers"), c.Line("Paper ticks off the cards it sees. A logician deduces perfectly. An advisor also picks its questions."))
	return c.Reply(doc, append([]chat.Row{
		screen.PickOne(id(action.CountSetting), c.Say("How many"), counts(c.Game)),
		screen.PickOne(id(action.LevelSetting), c.Say("How good"), screen.Selecting(strategies, c.Game.Dealt.Strategy)),
	}, c.Game.Plan().Buttons(c.Screen)...)...), nil
}
