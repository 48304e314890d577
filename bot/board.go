package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// boardMessage is the live message in a game's channel. For a solo game that is the notebook.
func (b *Bot) boardMessage(ctx context.Context, g *game) (chat.Message, error) {
	switch {
	case g.Pentago != nil:
		return g.pentagoMessage(ctx)
	case g.Lobby != nil:
		return g.lobbyMessage(), nil
	case g.isSolo():
		return b.liveNotebook(ctx, g, g.Host)
	}
	doc, err := b.boardDoc(ctx, g)
	if err != nil {
		return chat.Message{}, err
	}
	return g.page(doc, 1, doPage, g.panel()...), nil
}

func (b *Bot) boardDoc(ctx context.Context, g *game) (*render.Doc, error) {
	v := g.Clue.PublicView()
	doc := g.doc("Clue board", g.status(v))
	if len(v.History) == 0 {
		doc.Add(render.Setup(&v.Setup))
	}
	doc.Add(g.latestEntries(v))
	if !g.isDealt() {
		return doc, b.addDeductions(ctx, g, doc, v, latestPublic(v), g.Level)
	}
	var err error
	if !g.isOver() && g.Level != showLog {
		err = b.addDeductions(ctx, g, doc, v, latestPublic(v), g.Level)
	}
	doc.Add(g.dealtFooter()...)
	return doc, err
}

// latestEntries lists the end of the public log, and its newest entry wherever that was inserted.
func (g *game) latestEntries(v clue.View) render.Section {
	shown := 3
	if g.isDealt() {
		shown = max(shown, len(v.Players)) // computers play a round in a moment
	}
	section := render.Section{Heading: "Latest entries"}
	for i, e := range v.Entries {
		if i >= len(v.Entries)-shown || e.ID == latestPublic(v) {
			section.Lines = append(section.Lines, g.entryText(e))
		}
	}
	return section
}

// latestPublic is the newest public entry in force, or 0.
func latestPublic(v clue.View) (latest clue.EntryID) {
	for _, e := range v.Entries {
		latest = max(latest, e.ID)
	}
	return latest
}

// status says whose turn it is, or how the game ended.
func (g *game) status(v clue.View) render.Section {
	var status string
	switch {
	case v.Winner() != clue.Nobody:
		status = fmt.Sprintf("**%s solved the case.**", render.Holder(&v.Setup, v.Winner()))
	case g.isDealt() && g.Ending == endedByPlay:
		status = "**The case stays unsolved.**"
	case g.isOver():
		status = "**The game has ended.**"
	case g.isDealt():
		status = g.dealtStatus()
	default:
		status = fmt.Sprintf("Next to play: **%s**.", render.Holder(&v.Setup, v.NextPlayer()))
	}
	if out := v.Eliminated(); out != 0 && !g.isOver() {
		status += " Out, but still answering: " + render.Holders(&v.Setup, out) + "."
	}
	return render.Say(status)
}

// addDeductions writes the body of a board or a notebook: what an entry newly
// proved, the envelope, the table and the open clauses.
func (b *Bot) addDeductions(ctx context.Context, g *game, doc *render.Doc, v clue.View, newest clue.EntryID, shown level) error {
	if shown == showLog {
		if contradicts(ctx, v) {
			return g.addConflict(ctx, doc, v)
		}
		return nil
	}
	now, err := b.reports.Analyze(ctx, v, 0)
	var tooHard clue.InputError
	switch {
	case errors.As(err, &tooHard):
		doc.Add(render.Say(render.Escape(tooHard.Error())))
		return nil
	case err != nil:
		return err
	case !now.Consistent:
		return g.addConflict(ctx, doc, v)
	}
	if newest != 0 {
		if before, err := b.reports.Analyze(ctx, v.Without(newest), 0); err == nil {
			doc.Add(render.News(v, "New from entry "+newest.String(), before.Table, now.Table))
		}
	}
	doc.Add(render.Envelope(v, now.Table, shown == showOdds))
	if now.Sampled && shown == showOdds {
		doc.Add(render.Method(now.Table))
	}
	doc.Add(render.Marks(v, now.Table)...)
	doc.Add(render.Clauses(v, now.Table))
	return nil
}

// panel is the buttons from which a game is played. They come with most replies
// too, so nobody need scroll back to the board. They depend on public facts alone.
func (g *game) panel() []chat.Row {
	if g.isDealt() {
		return append(buttonRows(g.moveButtons()...), buttonRows(g.lookButtons()...)...)
	}
	public := g.Clue.PublicView()
	var first, second []chat.Button
	if !g.isOver() {
		first = append(first, styled(chat.Primary, button("Record turn", g.control(doSuggest))))
		if slices.ContainsFunc(public.Entries, func(e clue.Entry) bool { return e.Shows != 0 }) {
			second = append(second, button("Card shown", g.control(doShown)))
		}
		second = append(second, button("My hand", g.control(doHand)), button("Hint", g.control(doHint)), button("Bring board down", g.control(doBoard)))
	} else {
		first = append(first, styled(chat.Primary, button("Review", g.control(doReview))))
	}
	first = append(first,
		button("Notebook", g.control(doNotebook)),
		button("Odds", g.control(doOdds)),
		button("History", g.control(doHistory)))
	if latest := latestPublic(public); latest != 0 && (!g.isOver() || g.Ending == endedByPlay) {
		first = append(first, button("Undo", g.control(doUndo, "ask", entryOption(latest))))
	}
	return append(buttonRows(first...), buttonRows(second...)...)
}

// notice is a short message about the game.
func (g *game) notice(text string, rows ...chat.Row) []chat.Message {
	return reply(g.doc("", render.Say(text)), rows...).Messages
}

func (c *call) boardPage() (chat.Reply, error) {
	doc, err := c.boardDoc(c.ctx, c.game)
	if err != nil {
		return chat.Reply{}, err
	}
	return replyWith(c.game.page(doc, c.pageAsked(1), doPage)), nil
}

func (c *call) repostBoard() (chat.Reply, error) {
	err := c.change(func(g *game) error {
		g.Board.Reposts++
		return nil
	})
	return c.say("The board is being posted again, at the bottom of the game's channel."), err
}
