package bot

import (
	"fmt"
	"strconv"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/rules/dealer"
)

// A lobby is a setup that is still being made.
type lobby struct {
	clue.Setup
	// Hands is the list of hand sizes as typed, read once the seats are known.
	Hands string `json:"hands,omitempty"`
	// StatedLeftovers overrides the edition's own face-down cards.
	StatedLeftovers bool `json:"stated_leftovers,omitempty"`
	// Computers take their seats, after the players, when a dealt game starts.
	Computers int `json:"computers,omitempty"`
}

// settled returns the setup with which the game would start now.
func (l *lobby) settled() (clue.Setup, error) {
	setup := l.Setup
	setup.Players = withComputers(l.Players, l.Computers)
	if l.Hands != "" {
		if err := handSizes(l.Hands, setup.Players); err != nil {
			return setup, err
		}
	}
	if edition, err := clue.FindEdition(l.Edition); err == nil && !l.StatedLeftovers && len(setup.Players) >= clue.MinSeats {
		setup.FaceDown = edition.Setup(setup.Players).FaceDown
	}
	return setup, setup.Check()
}

// begin turns the lobby into a game.
func (b *Bot) begin(g *game) error {
	if people := len(g.Lobby.Players); g.Dealt != nil && (people == 0 || people+g.Lobby.Computers < clue.MinSeats) {
		return refuse("A dealt game needs a person, and %d seats in all. Add players, or computers.", clue.MinSeats)
	}
	setup, err := g.Lobby.settled()
	if err != nil {
		return err
	}
	if g.Lobby = nil; g.Dealt != nil {
		return b.deal(g, setup)
	}
	g.Clue, err = clue.NewGame(setup)
	return err
}

func (c *call) start() (chat.Reply, error) {
	if err := c.change(c.begin); err != nil {
		return chat.Reply{}, err
	}
	return c.welcome("The game has started"), nil
}

func (g *game) lobbyMessage() chat.Message {
	if g.isOver() {
		return g.notice("This lobby has closed. Open another with /clue new.")[0]
	}
	seats := render.Section{Heading: "Seats, in the order of play"}
	for seat, player := range g.Lobby.Players {
		line := fmt.Sprintf("%d · %s", seat+1, render.Escape(player.Name))
		if player.User == "" {
			line += " (guest)"
		}
		seats.Lines = append(seats.Lines, line)
	}
	if g.Dealt != nil {
		seats.Lines = append(seats.Lines, fmt.Sprintf("The bot deals, and adds %s at the %s level.", render.Plural(g.Lobby.Computers, "computer"), g.Dealt.Strategy))
	}
	doc := g.doc("Clue lobby", seats, g.setupSection())
	return reply(doc, g.lobbyButtons()...).Messages[0]
}

func (g *game) lobbyButtons() []chat.Row {
	others := button("Guests", g.control(doGuests))
	if g.Dealt != nil {
		others = button("Computers", g.control(doComputers))
	}
	return []chat.Row{
		{Buttons: []chat.Button{
			styled(chat.Primary, button("Join", g.control(doJoin))),
			button("Leave", g.control(doLeave)),
			button("Start", g.control(doStart)),
		}},
		{Buttons: []chat.Button{
			others,
			button("Seat order", g.control(doSeating)),
			button("Edition and hands", g.control(doSettings)),
		}},
	}
}

// computers sets how many computers join a dealt game, and how well they play.
func (c *call) computers() (chat.Reply, error) {
	if c.game.Dealt == nil {
		return chat.Reply{}, errStale
	}
	var strategies []chat.Choice
	for _, s := range dealer.Strategies() {
		strategies = append(strategies, chat.Choice{Label: "At the " + string(s) + " level", Value: string(s)})
	}
	var err error
	switch c.Options["set"] {
	case "count":
		err = c.change(func(g *game) error {
			count, err := c.chosen(g.computerCounts())
			g.Lobby.Computers, _ = strconv.Atoi(count)
			g.Lobby.Hands = ""
			return err
		})
	case "level":
		err = c.change(func(g *game) error {
			strategy, err := c.chosen(strategies)
			g.Dealt.Strategy = dealer.Strategy(strategy)
			return err
		})
	}
	if err != nil {
		return chat.Reply{}, err
	}
	g := c.game
	doc := g.doc("Computers", render.Say("Paper ticks off the cards it sees. A logician deduces perfectly. An advisor also picks its questions."))
	return reply(doc, append([]chat.Row{
		pickOne(g.control(doComputers, "set", "count"), "How many", selecting(g.computerCounts(), strconv.Itoa(g.Lobby.Computers))),
		pickOne(g.control(doComputers, "set", "level"), "How good", selecting(strategies, string(g.Dealt.Strategy))),
	}, g.lobbyButtons()...)...), nil
}

func (g *game) computerCounts() (choices []chat.Choice) {
	for n := range clue.MaxSeats - len(g.Lobby.Players) + 1 {
		choices = append(choices, chat.Choice{Label: render.Plural(n, "computer"), Value: strconv.Itoa(n)})
	}
	return choices
}
