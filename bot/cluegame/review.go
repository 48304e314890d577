package cluegame

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

var errNothingToReview = i18n.ToBoard.Refuse(
	"No game has ended here yet. A review comes after a right accusation, or /clue end.")

func isReviewable(g *Game) bool { return g != nil && g.IsOver() && g.Clue != nil }

// showReview looks back over a game that has ended.
func showReview(c *Call, a action.OddsArgs) (chat.Reply, error) {
	if c.How == chat.Run {
		c.Detach()
		if err := c.Find(isReviewable); err != nil {
			return chat.Reply{}, err
		}
	}
	if !isReviewable(c.Game) {
		return chat.Reply{}, errNothingToReview
	}
	p := sharedPainter(c)
	outsider := engine.Insider(c.Caller, c.Game)
	if a.Public && outsider != nil {
		return chat.Reply{}, outsider
	}
	if a.Public {
		p = channelPainter(c)
	}
	doc, err := p.LookBack(c.Game.Ended())
	if err != nil {
		return chat.Reply{}, err
	}
	buttons, posted := p.Afterword()
	turnTo := func(page int) chat.ControlID {
		return action.Review.With(c, action.OddsArgs{PageArgs: action.PageArgs{Page: page}})
	}
	if a.Public {
		c.Post(ui.Just(p.Page(doc, 1, turnTo, ui.Rows(posted...)...)))
		return c.Notice(c.Say("Posting the review to the channel.")), nil
	}
	if !c.IsSolo() && outsider == nil {
		buttons = append(buttons, c.Button(action.Review.With(c,
			action.OddsArgs{Public: true}), "Post the review"))
	}
	return ui.Just(c.Page(doc, a.Page, turnTo, ui.Rows(buttons...)...)), nil
}

// publish opens the caller's notebook to the review, once they have agreed.
func publish(c *Call, a ui.Confirmed) (chat.Reply, error) {
	if !c.Game.IsOver() {
		return chat.Reply{}, errNothingToReview
	}
	if !a.Sure {
		question := c.Say("Let the review use your hand, the cards you saw and your notes? " +
			"Everyone can read the review, and this cannot be undone.")
		return c.Notice(question, ui.Rows(ui.Danger(c.Button(action.Publish.With(c, ui.Agreed), "Publish")))...), nil
	}
	var id clue.EntryID
	err := c.Change(func(g *Game) (err error) {
		if !g.IsOver() {
			return errNothingToReview
		}
		id, err = g.Clue.Publish(c.User.ID)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.Announce(func(s ui.Screen) chat.Reply {
		return s.Notice(channelPainter(c).EntryLine(id), ui.Rows(s.Button(action.Review.On(s), "Review"))...)
	})
	return showReview(c, action.OddsArgs{})
}
