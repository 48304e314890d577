package bot

import (
	"context"
	"slices"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/reasoning/review"
	"cluebot/storage"
)

const errNothingToReview clue.InputError = "No game has ended here yet. A review comes after a right accusation, or /clue end."

func (c *call) review() (chat.Reply, error) {
	if c.Kind == chat.Run {
		if err := c.findEnded(); err != nil {
			return chat.Reply{}, err
		}
	}
	g := c.game
	if g == nil || !g.isOver() || g.Clue == nil {
		return chat.Reply{}, errNothingToReview
	}
	doc, err := g.reviewDoc(c.ctx)
	if err != nil {
		return chat.Reply{}, err
	}
	if c.isTrue("public") {
		c.post(g, reply(doc, buttonRows(g.publishButton()...)...).Messages...)
		return c.say("Posting the review to the channel."), nil
	}
	buttons := append(g.publishButton(), g.rematchButton()...)
	if !g.isSolo() {
		buttons = append(buttons, button("Post the review", g.control(doReview, "public", "true")))
	}
	return reply(doc, buttonRows(buttons...)...), nil
}

// findEnded looks for the newest finished game in the channel or, from a DM, among those the user has visited.
func (c *call) findEnded() error {
	return c.store.View(func(tx *storage.Tx) error {
		ids := tx.GamesAt(c.Channel, clueKind)
		slices.Reverse(ids)
		if c.Guild == "" {
			ids = append(tx.Visited(c.User.ID), ids...)
		}
		for _, id := range ids {
			if g, err := decode(tx.Game(id)); err == nil && g.isOver() && g.Clue != nil {
				c.game = g
				return nil
			}
		}
		return errNothingToReview
	})
}

// openViews returns the views that everybody may read, now that the game is over.
func (g *game) openViews() (views []clue.View) {
	for seat := range g.Clue.Seats().All() {
		if g.isDealt() {
			views = append(views, g.Clue.SeatView(seat))
		} else if g.isSolo() && g.Clue.SeatOf(g.Host) == seat {
			views = append(views, g.Clue.View(g.Host))
		} else if v, published := g.Clue.PublishedView(seat); published {
			views = append(views, v)
		}
	}
	return views
}

func (g *game) reviewDoc(ctx context.Context) (*render.Doc, error) {
	public := g.Clue.PublicView()
	r, err := review.Of(ctx, public, g.openViews())
	if err != nil {
		return nil, err
	}
	outcome := g.status(public)
	for _, e := range public.Entries {
		if e.Correct {
			outcome.Lines = append(outcome.Lines, render.Entry(&public.Setup, e))
		}
	}
	doc := g.doc("Review", outcome)
	if g.isDealt() {
		doc.Add(g.dealtFooter()...)
	}
	doc.Add(render.Review(public, r)...)
	if g.isSolo() {
		return doc, addChart(ctx, doc, g.Clue.View(g.Host))
	}
	return doc, addChart(ctx, doc, public)
}

func (g *game) publishButton() []chat.Button {
	if g.isSolo() || g.isDealt() {
		return nil
	}
	return []chat.Button{button("Publish my notebook", g.control(doPublish))}
}

func (c *call) publish() (chat.Reply, error) {
	if !c.game.isOver() {
		return chat.Reply{}, errNothingToReview
	}
	if !c.isTrue("sure") {
		yes := styled(chat.Danger, button("Publish", c.game.control(doPublish, "sure", "true")))
		return c.say("Let the review use your hand, the cards you saw and your notes? Everyone can read the review, and this cannot be undone.", buttonRows(yes)...), nil
	}
	var id clue.EntryID
	err := c.change(func(g *game) (err error) {
		if !g.isOver() {
			return errNothingToReview
		}
		id, err = g.Clue.Publish(c.User.ID)
		return err
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.announce(c.game, c.told(id), buttonRows(button("Review", c.game.control(doReview)))...)
	return c.review()
}
