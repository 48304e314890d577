package view

import (
	"cmp"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/solver"
)

// Standing shows where a dealt game stands. What the reader must do comes first, and if that is
// nothing, the title does. The reply is whole even beside an error.
func (p Painter) Standing(title i18n.Sentence) (chat.Reply, error) {
	d := p.Mode.(Dealt)
	doc, rows := p.Doc(p.status()), ui.OneRow(d.quick(p)...)
	awaited := d.awaits(p.View.Viewer)
	if title != "" && !awaited && !p.Over {
		doc.Title = p.Say(title) + ". " + doc.Title
	}
	var err error
	switch {
	case awaited && d.Phase == dealer.Answering:
		doc.Add(ui.Say(p.Suggested(p.setup(), d.Asked.Event)), p.CardToShow())
	case awaited && d.Phase == dealer.Moving:
		looks := d.quick(p)
		rows = append(d.destinations(p), ui.Rows(looks[1:len(looks)-1]...)...) // the rooms take the room of the rest
		err = d.addWhereTo(p, doc)
	case awaited && d.Phase == dealer.Opening && d.showsOwnMap(p):
		err = d.addMap(p, doc)
		addUnderPicture(doc, d.recent(p, len(p.View.Players)-1)...)
	default:
		err = d.addOutcome(p, doc)
	}
	return p.Reply(doc, rows...), err
}

// showsOwnMap is true of a solo mansion, which has no board in a channel, if a round's turns fit under the map.
func (d Dealt) showsOwnMap(p Painter) bool {
	return d.Board.Exists() && p.IsSolo() && len(p.View.Players)-1 <= p.turnsThatFit()
}

// addWhereTo shows the rooms in reach and, with help, which of them the envelope may hold.
func (d Dealt) addWhereTo(p Painter, doc *ui.Doc) error {
	err := p.WithTable(doc, p.ReaderSees, func(t *solver.Table) error {
		if p.ReaderSees != stored.PlainSheet {
			doc.Aside(p.RoomsInDoubt(p.View, t))
		}
		return nil
	})
	return cmp.Or(err, d.addMap(p, doc))
}

// addOutcome tells what the latest turns brought the reader. With a plain sheet, that is the sheet.
func (d Dealt) addOutcome(p Painter, doc *ui.Doc) error {
	turns := 1
	if p.IsSolo() && d.YetToSuggest() || p.Over {
		turns = max(2, len(p.View.Players)-1) // computers have played a round in a moment
	}
	reminders := d.reminders(p)
	doc.Add(ui.Say(reminders...))
	if p.ReaderSees == stored.PlainSheet && d.Phase == dealer.Closing && d.Turn == p.View.Viewer && p.showsPictures() {
		if len(reminders) == 0 {
			doc.Aside(d.recent(p, 1)...)
		}
		return p.AddTable(doc.As(ui.Notebook, ""), render.SheetTable(p.View))
	}
	doc.Add(ui.Say(d.recent(p, turns)...))
	return p.addFindings(doc, newest(p.View))
}
