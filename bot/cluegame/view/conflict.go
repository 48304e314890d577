package view

import (
	"cmp"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/conflict"
)

// firstCorrections leaves room in their row for the button that shows more.
const firstCorrections = chat.MaxRowButtons - 1

// AddConflict names the entries that cannot all be true, and offers the likeliest ways out.
func (p Painter) AddConflict(doc *ui.Doc) error {
	return p.AddCorrections(doc, 0, firstCorrections)
}

// AddCorrections is [Painter.AddConflict] with any stretch of the list.
func (p Painter) AddCorrections(doc *ui.Doc, first, count int) error {
	found, err := conflict.Diagnose(p.ctx, p.odds, p.View)
	if err != nil {
		return err
	}
	if len(found.Entries) == 0 {
		return i18n.ToNotebook.Refuse("The entries fit together now, so there is nothing to correct.")
	}
	lines, buttons := p.corrections(found.Corrections, first, count)
	list := ui.Say(lines...)
	if len(buttons) > 0 {
		list.Heading = p.Say("Any one of these would make it all fit, likeliest first")
	}
	doc.Add(p.Conflict(p.View, found.Conflict), list)
	doc.Title = cmp.Or(doc.Title, p.Say("The entries conflict."))
	doc.Look, doc.Rows = ui.Trouble, ui.Rows(buttons...)
	return nil
}

func (p Painter) corrections(all []conflict.Correction, first, count int) (lines []string, buttons []chat.Button) {
	switch {
	case p.Over && !p.Decided:
		return nil, nil
	case len(all) == 0:
		return []string{p.Say("No single change makes everything fit. Correct them one by one with /clue fix.")}, nil
	}
	first = min(first, len(all)-1)
	for i, c := range all[first:min(first+count, len(all))] {
		button := p.Button(p.correctionID(c), "Fix {n}", first+i+1)
		lines, buttons = append(lines, "`"+button.Label+"` "+p.Correction(p.View, c)), append(buttons, button)
	}
	public := !slices.ContainsFunc(p.View.Entries, func(e clue.Entry) bool { return e.ID.IsPrivate() })
	if next := first + count; next < len(all) {
		buttons = append(buttons,
			p.Button(action.Corrections.With(p, action.CorrectionArgs{From: uint(next), Public: public}), "More fixes"))
	}
	if !public {
		lines = append(lines, p.Say("The whole table is told of a change to a public entry."))
	}
	return lines, buttons
}

// correctionID carries the whole change, so what a press does to the
// public log cannot depend on the private log of whoever presses.
func (p Painter) correctionID(c conflict.Correction) chat.ControlID {
	if c.Void {
		return action.Undo.With(p, action.UndoArgs{Entry: c.Entry, Fix: true})
	}
	old, _ := p.View.Entry(c.Entry)
	return action.Replacing(p.setup(), old, c.Event).Control(p, action.Correct)
}
