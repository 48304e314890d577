package bot

import (
	"fmt"
	"strconv"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/rules/dealer"
)

// stepOption ties a control to one moment of a game that the bot referees.
const stepOption = "t"

const errMomentPassed clue.InputError = "The game has moved on since that button was made, so nothing was changed. Use the newest buttons."

// moveControl offers a move, with the cards chosen so far. It goes stale when the game moves on.
func (g *game) moveControl(act dealer.Act, cards clue.CardSet, options ...string) chat.ControlID {
	return g.control(doMove, append(options, "act", string(act), "c", fmt.Sprintf("%x", uint64(cards)), stepOption, strconv.Itoa(g.progress().Step))...)
}

// mayMove rests on public facts alone.
func (c *call) mayMove(g *game, act dealer.Act) error {
	if err := g.progress().Allows(g.setup(), c.seat(g), act); err != nil {
		return err
	}
	if c.given(stepOption) && c.index(stepOption) != g.progress().Step {
		return errMomentPassed
	}
	return nil
}

// typedMove is /clue suggest or /clue accuse in a dealt game.
func (c *call) typedMove(act dealer.Act) (chat.Reply, error) {
	for _, option := range []string{"by", "shown_by", "passed", "card", "correct"} {
		if c.given(option) {
			return chat.Reply{}, refuse("The bot referees this game, so leave out %s. You move for yourself, and it deals with the answers.", option)
		}
	}
	if err := c.mayMove(c.game, act); err != nil {
		return chat.Reply{}, err
	}
	if !c.given("cards") {
		return c.movePanel(act, 0), nil
	}
	// A question about a card must not carry the move over to a later turn.
	c.Options[stepOption] = strconv.Itoa(c.game.progress().Step)
	cards, err := c.oneOfEach("cards")
	if err != nil {
		return chat.Reply{}, err
	}
	return c.submitMove(act, cards)
}

// move is any control of a dealt game's turn.
func (c *call) move() (chat.Reply, error) {
	act, deck := dealer.Act(c.Options["act"]), c.game.Clue.Deck
	bits, err := strconv.ParseUint(c.Options["c"], 16, 64)
	if err != nil {
		return chat.Reply{}, errStale
	}
	if err := c.mayMove(c.game, act); err != nil {
		return chat.Reply{}, err
	}
	cards := clue.CardSet(bits) & deck.Cards()
	switch {
	case act == dealer.Show && cards == 0:
		return c.turnReply("Show a card"), nil
	case act == dealer.Show, act == dealer.EndTurn, c.isTrue("go"):
		return c.submitMove(act, cards)
	}
	return c.movePanel(act, withPicked(deck, cards, c.Values)), nil
}

// movePanel picks the cards of a suggestion or an accusation.
func (c *call) movePanel(act dealer.Act, cards clue.CardSet) chat.Reply {
	g, deck := c.game, c.game.Clue.Deck
	v := g.Clue.View(c.User.ID)
	hand, _ := v.Hand()
	rows := categoryMenus(deck, cards, chat.MaxRows-1, func(category string) chat.ControlID { return g.moveControl(act, cards, "n", category) })
	title, label := "Your suggestion", "Make the suggestion"
	if act == dealer.Accuse {
		title, label = "Your accusation", "Make the accusation"
	}
	submit := styled(chat.Primary, button(label, g.moveControl(act, cards, "go", "true")))
	submit.Disabled = cards.Len() < len(deck.Groups())
	buttons := []chat.Button{submit, button("Notebook", g.control(doNotebook))}
	if len(rows) < len(deck.Groups()) {
		buttons = append(buttons, button("Clear cards", g.moveControl(act, 0)))
	}
	rows = append(rows, chat.Row{Buttons: buttons})
	doc := g.doc(title, render.Say("Pick one card of each kind.", handLine(&v.Setup, hand)))
	if cards != 0 {
		doc.Add(render.Say("Picked: **" + render.Cards(&v.Setup, cards) + "**"))
	}
	return reply(doc, rows[:min(len(rows), chat.MaxRows)]...)
}

func (c *call) submitMove(act dealer.Act, cards clue.CardSet) (chat.Reply, error) {
	if act == dealer.Accuse && !c.isTrue("sure") {
		return c.confirmAccusation(cards)
	}
	err := c.change(func(g *game) error {
		if err := c.mayMove(g, act); err != nil {
			return err
		}
		g.Dealt.Mover, g.Dealt.Missed, g.Dealt.Late = c.User.ID, 0, 0
		return c.play(g, dealer.Move{Act: act, Seat: c.seat(g), Cards: cards})
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.letComputersMove()
	return c.turnReply("Your move is made"), nil
}

func (c *call) confirmAccusation(cards clue.CardSet) (chat.Reply, error) {
	g := c.game
	if err := g.Clue.CheckEvent(clue.Event{Kind: clue.Accusation, Holder: c.seat(g), Cards: cards}); err != nil {
		return chat.Reply{}, err
	}
	text := fmt.Sprintf("Accuse **%s**? If that is wrong, you take no more turns. It cannot be undone.", render.Cards(g.setup(), cards))
	return c.say(text, buttonRows(
		styled(chat.Danger, button("Yes, accuse", g.moveControl(dealer.Accuse, cards, "go", "true", "sure", "true"))),
		button("Not yet", g.control(doNotebook)))...), nil
}

// letComputersMove brings the call's game up to the next person's move. If that fails, the timer tries again.
func (c *call) letComputersMove() {
	g, err := c.advance(c.ctx, c.game.ID)
	if err != nil {
		c.log.Warn("the computers could not move", "game", c.game.ID, "error", err)
		return
	}
	c.game = g
}

// turnReply shows the caller where a dealt game stands. A move is on disk by now, so it is confirmed even if the analysis fails.
func (c *call) turnReply(title string) chat.Reply {
	g, v := c.game, c.game.Clue.View(c.User.ID)
	doc, err := c.notebookDoc(c.ctx, g, v, newest(v))
	if err != nil {
		c.log.Warn("could not analyse a move", "error", err)
	}
	doc.Title, doc.Sections = title, append(g.dealtLead(v), doc.Sections...)
	return replyWith(g.page(doc, 1, doNotebook, g.ownPanel(v)...))
}

// resume restarts the timers of a game that paused itself.
func (c *call) resume() (chat.Reply, error) {
	err := c.change(func(g *game) error {
		if !g.Dealt.Paused {
			return refuse("The game is not paused, so nothing was changed.")
		}
		g.Dealt.Missed = 0
		c.setTimer(g)
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return c.turnReply("The game goes on"), nil
}
