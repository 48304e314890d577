package view

import (
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view/picture"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/slips"
	"cluebot/solver"
)

// table is what the reader is shown at a level of help. Where the entries conflict, it allows for a slip.
func (p Painter) table(level stored.Assistance) (slips.Report, error) {
	if level == stored.PlainSheet {
		return slips.Report{Table: render.SheetTable(p.View), Conflicts: p.odds.Contradicts(p.ctx, p.View)}, nil
	}
	report, err := p.odds.Odds(p.ctx, odds.Query{View: p.View})
	if err == nil && !report.Consistent {
		return slips.Odds(p.ctx, p.odds, p.View)
	}
	return slips.Report{Table: report.Table}, err
}

// WithTable calls add, unless the game is too hard, which it then says.
func (p Painter) WithTable(doc *ui.Doc, level stored.Assistance, add func(*solver.Table) error) error {
	t, err := p.table(level)
	tooHard, refused := p.Refusal(err)
	switch {
	case refused:
		doc.Add(ui.Say(chat.Escape(tooHard)))
		return nil
	case err != nil:
		return err
	case t.Conflicts && level == stored.PlainSheet:
		doc.Look, doc.Rows = ui.Trouble, ui.Rows(p.FindSlip())
		doc.Title += "\n" + p.Say("An entry is wrong.")
	case t.Conflicts:
		p.NoteConflict(doc, t.Several)
	}
	return add(t.Table)
}

func (p Painter) isSolved(t *solver.Table) bool {
	return t.Held(clue.Envelope).Len() == len(p.View.Deck.Groups())
}

func detailAt(level stored.Assistance) picture.Detail {
	if level == stored.Odds {
		return picture.Shaded
	}
	return picture.NoOdds
}

// showsPictures is true unless the reader has chosen text.
func (p Painter) showsPictures() bool { return p.Display != stored.Grid && p.Display != stored.Lists }

// AddTable shows the reader's table as they like it. Around the grid, a picture's stand-in has what is drawn into it.
func (p Painter) AddTable(doc *ui.Doc, t *solver.Table) error {
	v, grid := p.View, p.PencilGrid(p.View, t, p.Pencil)
	switch p.Display {
	case stored.Lists:
		doc.Add(append(p.Lists(v, t, false), p.PencilList(v, t, p.Pencil))...)
		return nil
	case stored.Grid:
		// Without the gaps between categories, the classic deck fits a phone.
		grid[0].Lines = slices.DeleteFunc(grid[0].Lines, func(line string) bool { return line == "" })
		doc.Add(grid...)
		return nil
	default:
		standIn := slices.Concat([]ui.Section{p.shortlist(t)}, grid, []ui.Section{p.Clauses(v, t), p.Seen(v)})
		return p.addHeatMap(doc, t, detailAt(p.ReaderSees), standIn...)
	}
}

// shortlist tells what the envelope may hold, while that is open and the reader is helped.
func (p Painter) shortlist(t *solver.Table) ui.Section {
	if p.ReaderSees == stored.PlainSheet || p.isSolved(t) {
		return ui.Section{}
	}
	return ui.Say(p.EnvelopeLines(p.View, t, p.ReaderSees == stored.Odds)...)
}

func (p Painter) addHeatMap(doc *ui.Doc, t *solver.Table, detail picture.Detail, standIn ...ui.Section) error {
	if t.Sampled && detail != picture.NoOdds {
		doc.Aside(p.Say("Estimated from sampled deals, {margin}.", p.Points(t.Margin)))
	}
	sheet := picture.Sheet{View: p.View, Table: t, Detail: detail, Pencil: p.Pencil, Caption: p.Say("Public")}
	if p.View.Viewer.IsSeat() {
		sheet.Caption = p.Say("Private")
	}
	return ui.AddPicture(p.ctx, doc, func() (chat.File, error) { return picture.HeatMap(p.Printer, sheet) }, standIn...)
}

// Proved is the envelope's cards that the reader's notebook has found. A form cannot wait, so it takes only a glance.
func (p Painter) Proved() clue.CardSet {
	if p.ReaderSees == stored.PlainSheet {
		return 0
	}
	t, found := p.odds.Glance(p.ctx, p.View)
	if !found {
		return 0
	}
	return t.Held(clue.Envelope)
}
