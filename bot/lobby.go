package bot

import (
	"fmt"
	"slices"

	"cluebot/clue"
	"cluebot/internal/chat"
	"cluebot/internal/render"
)

// A lobby is a setup that is still being made.
type lobby struct {
	clue.Setup
	// Hands is the list of hand sizes as typed, read once the seats are known.
	Hands string `json:"hands,omitempty"`
	// StatedLeftovers overrides the edition's own face-down cards.
	StatedLeftovers bool `json:"stated_leftovers,omitempty"`
}

// settled returns the setup with which the game would start now.
func (l *lobby) settled() (clue.Setup, error) {
	setup := l.Setup
	setup.Players = slices.Clone(l.Players)
	if l.Hands != "" {
		if err := handSizes(l.Hands, setup.Players); err != nil {
			return setup, err
		}
	}
	if edition, err := clue.FindEdition(l.Edition); err == nil && !l.StatedLeftovers && len(l.Players) >= clue.MinSeats {
		setup.FaceDown = edition.Setup(setup.Players).FaceDown
	}
	return setup, setup.Check()
}

// begin turns the lobby into a game.
func (g *game) begin() error {
	setup, err := g.Lobby.settled()
	if err != nil {
		return err
	}
	g.Lobby = nil
	g.Clue, err = clue.NewGame(setup)
	return err
}

func (c *call) start() (chat.Reply, error) {
	if err := c.change((*game).begin); err != nil {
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
	doc := g.doc("Clue lobby", seats, g.setupSection())
	return reply(doc, g.lobbyButtons()...).Messages[0]
}

func (g *game) lobbyButtons() []chat.Row {
	return []chat.Row{
		{Buttons: []chat.Button{
			styled(chat.Primary, button("Join", g.control(doJoin))),
			button("Leave", g.control(doLeave)),
			button("Start", g.control(doStart)),
		}},
		{Buttons: []chat.Button{
			button("Guests", g.control(doGuests)),
			button("Seat order", g.control(doSeating)),
			button("Edition and hands", g.control(doSettings)),
		}},
	}
}
