package view

import (
	"context"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
)

// Board draws the live message in a game's channel, from the public scene.
func (s Studio) Board(ctx context.Context, printer *i18n.Printer, public Scene) (chat.Message, error) {
	public.Head = public.Head.SeenIn(public.Head.Channel)
	p := s.Painter(ctx, printer, public)
	return p.Board(p.Panel()...)
}

// Board is whose turn it is, one picture, and the last turn or two.
func (p Painter) Board(rows ...chat.Row) (chat.Message, error) {
	doc := p.Doc(p.status()).As(ui.Board, p.Say("Clue board"))
	if len(p.View.History) == 0 && !p.IsMansion() {
		doc.Game = "" // the setup names the players
		doc.Add(p.Setup(p.setup()))
		if p.IsTyped() {
			doc.Add(p.Line("First press **My hand**. Your hand and the cards you see stay private."))
		}
	}
	err := p.addBoardPicture(doc)
	addUnderPicture(doc, p.Mode.recent(p, p.turnsThatFit())...)
	doc.Aside(p.whoIsOut())
	rows = withinRows(doc, rows)
	return p.Reply(doc, rows...).Messages[0], err
}

// withinRows moves a document's own buttons to the head of the last of two rows, so that no third is needed.
func withinRows(doc *ui.Doc, rows []chat.Row) []chat.Row {
	if len(doc.Rows) == 0 || len(rows) != 2 {
		return rows
	}
	last := ui.OneRow(slices.Concat(doc.Rows[0].Buttons, rows[1].Buttons)...)
	doc.Rows = nil
	return append(rows[:1:1], last...)
}

// addUnderPicture makes small print of some lines, if the document has a picture to make room for.
func addUnderPicture(doc *ui.Doc, lines ...string) {
	if doc.Picture.Name == "" {
		doc.Sections = slices.Insert(doc.Sections, 0, ui.Say(lines...))
		return
	}
	doc.Aside(lines...)
}

// hasTallTable is true where the table's picture leaves room only for small print.
func (p Painter) hasTallTable() bool {
	const classicCards = 21
	return p.View.Deck.Len() > classicCards
}

// turnsThatFit under a picture of the table.
func (p Painter) turnsThatFit() int {
	if p.hasTallTable() {
		return 1
	}
	return 2
}

func (p Painter) addBoardPicture(doc *ui.Doc) error {
	switch d, _ := p.Mode.(Dealt); {
	case p.View.Winner() != clue.Nobody:
		return p.addReveal(doc, p.View.Solution())
	case d.Board.Exists():
		return d.addMap(p, doc)
	case len(p.View.Entries) == 0:
		return nil
	}
	return p.WithTable(doc, p.ChannelSees, func(t *solver.Table) error { return p.addPublicTable(doc, t) })
}

// addPublicTable keeps quiet once the log proves the solution, since whoever reads the board first would win.
func (p Painter) addPublicTable(doc *ui.Doc, t *solver.Table) error {
	switch {
	case p.ChannelSees == stored.PlainSheet:
		return nil
	case p.isSolved(t) && !p.Over:
		doc.Add(p.Line("The solution now follows from these entries. It is in your notebook, if you want it."))
		return nil
	}
	envelope := ui.Say(p.EnvelopeLines(p.View, t, p.ChannelSees == stored.Odds)...)
	standIn := slices.Concat([]ui.Section{envelope}, p.Words.Known(p.View, t), []ui.Section{p.Clauses(p.View, t)})
	return p.addHeatMap(doc, t, detailAt(p.ChannelSees), standIn...)
}
