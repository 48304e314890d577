package view

import (
	"context"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view/picture"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/review"
)

// An Ended game may be looked back on by anyone.
type Ended struct {
	Public Scene
	// Open holds the views that everybody may now read, and Charted is the one whose odds are drawn.
	Open    []clue.View
	Charted clue.View
}

// Finale draws the end of a dealt game: the reveal, then who could have known when.
func (s Studio) Finale(ctx context.Context, printer *i18n.Printer, e Ended) (chat.Message, error) {
	e.Public.Head = e.Public.Head.SeenIn(e.Public.Head.Channel)
	p := s.Painter(ctx, printer, e.Public)
	r, err := review.Of(ctx, p.odds, p.View, e.Open)
	if err != nil {
		return chat.Message{}, err
	}
	doc := p.Doc(p.status(), p.WhoKnew(p.View, r))
	err = p.addReveal(doc, p.Mode.(Dealt).Reveal.Deal[clue.Envelope])
	return p.Reply(doc, p.Panel()...).Messages[0], err
}

// addReveal opens the envelope.
func (p Painter) addReveal(doc *ui.Doc, envelope clue.CardSet) error {
	doc.As(ui.Ending, "").Title += " " + p.Verdict(p.setup(), envelope)
	draw := func() (chat.File, error) { return picture.Reveal(p.Printer, p.setup(), envelope, p.View.Winner()) }
	return ui.AddPicture(p.ctx, doc, draw)
}

// LookBack writes the review.
func (p Painter) LookBack(e Ended) (*ui.Doc, error) {
	r, err := review.Of(p.ctx, p.odds, p.View, e.Open)
	if err != nil {
		return nil, err
	}
	doc := p.Doc(p.status(), p.WhoKnew(p.View, r), p.Lessons(p.View, r)).As(ui.Ending, p.Say("Review"))
	if d, dealt := p.Mode.(Dealt); dealt {
		doc.Add(p.Hands(p.setup(), d.Reveal.Deal))
	}
	if r.Shortlisted {
		doc.Add(p.Line("In a game this large, only the most promising suggestions were weighed."))
	}
	if r.MaybeSooner {
		doc.Add(p.Line(
			"This game is too tangled to search in full, so the case may have been provable sooner than is said here."))
	}
	e.Charted.Deck = p.View.Deck
	return doc, p.AddChart(doc, e.Charted)
}

// Afterword is the buttons under a review: a private one, and one that is posted.
func (p Painter) Afterword() (private, posted []chat.Button) {
	return p.Mode.afterword(p, false), p.Mode.afterword(p, true)
}
