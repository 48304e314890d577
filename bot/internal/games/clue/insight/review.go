package insight

import (
	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
)

var errNothingToReview = text.Refuse("No game has ended here yet. A review comes after a right accusation, or /clue end.")

func isReviewable(g *state.Game) bool { return g != nil && g.IsOver() && g.Clue != nil }

// Review looks back over a game that has ended.
func Review(c *state.Call, a action.ReviewArgs) (chat.Reply, error) {
	if c.How == chat.Run {
		if err := c.FindEnded(isReviewable); err != nil {
			return chat.Reply{}, err
		}
	}
	if !isReviewable(c.Game) {
		return chat.Reply{}, errNothingToReview
	}
	p := state.Shared(c)
	outsider := host.Insider(c.Caller, c.Game)
	if a.Public && outsider != nil {
		return chat.Reply{}, outsider
	}
	if a.Public {
		p = state.Channel(c)
	}
	doc, err := p.LookBack(c.Game.Ended())
	if err != nil {
		return chat.Reply{}, err
	}
	buttons, posted := p.Afterword()
	if a.Public {
		c.Post(p.Reply(doc, screen.Rows(posted...)...))
		return c.Notice(c.Say("Posting the review to the channel.")), nil
	}
	if !c.IsSolo() && outsider == nil {
		buttons = append(buttons, c.Button(action.Review.With(c, action.ReviewArgs{OddsArgs: action.OddsArgs{Public: true}}), "Post the review"))
	}
	return c.Reply(doc, screen.Rows(buttons...)...), nil
}

// Publish opens the caller's notebook to the review, once they have agreed.
func Publish(c *state.Call, a route.Confirmed) (chat.Reply, error) {
	if !c.Game.IsOver() {
		return chat.Reply{}, errNothingToReview
	}
	if !a.Sure {
		question := c.Say("Let the review use your hand, the cards you saw and your notes? Everyone can read the review, and this cannot be undone.")
		return c.Notice(question, screen.Rows(screen.Danger(c.Button(action.Publish.With(c, route.Agreed), "Publish")))...), nil
	}
	var id clue.EntryID
	err := c.Change(func(g *state.Game) (err error) {
		if !g.IsOver() {
			return errNothingToReview
		}
		id, err = g.Clue.Publish(c.User.ID)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.Announce(func(s screen.Screen) chat.Reply {
		return s.Notice(state.Channel(c).EntryLine(id), screen.Rows(s.Button(action.Review.On(s), "Review"))...)
	})
	return Review(c, action.ReviewArgs{})
}
