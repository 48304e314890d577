package cluegame

import (
	"cmp"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// rematch starts another game with the same people, box and settings.
func rematch(c *Call, _ ui.None) (chat.Reply, error) {
	old := c.Game
	if !old.IsOver() || old.Superseded {
		return chat.Reply{}, i18n.ToBoard.Refuse("A game has been started here since, so that button is out of date.")
	}
	g := c.NewSequel()
	g.Host, g.ChannelSees, g.PlayersSee = cmp.Or(old.Host, c.User.ID), old.ChannelSees, old.PlayersSee
	setUp := g.setUpAgain
	if old.IsDealt() {
		setUp = g.dealAgain
	}
	if err := setUp(old); err != nil {
		return chat.Reply{}, err
	}
	g.Unaided = g.givesNoHelp()
	if err := c.Start(g); err != nil {
		return chat.Reply{}, err
	}
	reply, err := welcome(c, "Rematch")
	if !old.IsDealt() && old.Clue.FaceUp != 0 {
		reply.Messages[0].Content += "\n" + c.Say(
			"The leftover cards count as face down until you name them in the settings.",
		)
	}
	return reply, err
}

// setUpAgain keeps nothing that depends on how the cards fall.
func (g *Game) setUpAgain(old *Game) (err error) {
	setup := old.Clue.Setup
	setup.Players = nil
	for seat := range (old.Clue.Seats() &^ old.Clue.PublicView().Departed()).All() {
		setup.Players = append(setup.Players, old.Clue.Players[seat])
	}
	forgetSizes(&setup)
	setup.FaceUp, setup.FaceDown = 0, setup.FaceDown+setup.FaceUp.Len()
	g.Clue, err = clue.NewGame(setup)
	return err
}

// dealAgain begins with the next person after whoever began the old game.
func (g *Game) dealAgain(old *Game) error {
	var people []clue.Player
	for _, seat := range append(slices.Collect(old.Clue.After(old.Dealt.Opener)), old.Dealt.Opener) {
		if old.PeopleSeated().Has(seat) {
			people = append(people, old.Clue.Players[seat])
		}
	}
	if len(people) == 0 {
		return i18n.ToNewGame.Refuse("Everyone has left that table.")
	}
	setup := old.Clue.Setup
	setup.Players = stored.WithComputers(old.Printer(), people, len(setup.Players)-len(people))
	for seat, player := range old.Clue.Players {
		setup.Players[seat].HandSize = player.HandSize
	}
	g.Dealt = &Dealt{Dealing: old.Dealt.Dealing}
	return g.Deal(setup, true)
}
