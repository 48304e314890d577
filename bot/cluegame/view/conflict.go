package view

import (
	"cmp"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/conflict"
	"cluebot/reasoning/slips"
)

var errNoConflict = i18n.ToNotebook.Refuse("The entries fit together now, so there is nothing to correct.")

// FindSlip is the button that leads from a line about a conflict to the first question.
func (p Painter) FindSlip() chat.Button { return p.Button(action.FindSlip.On(p), "Find the mistake") }

// NoteConflict marks a document whose odds allow for a slip.
func (p Painter) NoteConflict(doc *ui.Doc, several bool) {
	doc.Look, doc.Rows = ui.Trouble, ui.Rows(p.FindSlip())
	doc.Title += "\n" + p.ConflictLine(several)
}

// slipQuestion is the question that best settles a conflict, after some that have been passed over.
func (p Painter) slipQuestion(passed int) (NextStep, error) {
	const mostAnswers = 2*chat.MaxRowButtons - 4 // the buttons that move on share the two rows
	questions, err := slips.Questions(p.ctx, p.odds, p.View)
	allFixes := p.Button(action.Corrections.On(p), "All fixes")
	if err != nil || passed >= len(questions) {
		return NextStep{
			Question: p.Line("No question is left. You can play on: the odds allow for the slip."),
			Buttons:  []chat.Button{allFixes},
		}, err
	}
	q := questions[passed]
	var answers []chat.Button
	for _, c := range q.Answers[:min(len(q.Answers), mostAnswers)] {
		label := LabelOf(p.Printer, func(w render.Words) string { return w.Answer(p.View, q.Kind, c) })
		answers = append(answers, ui.Labelled(p.correctionID(c), label))
	}
	next := func(recalled bool) chat.ControlID {
		return action.FindSlip.With(p, action.SlipArgs{Passed: uint(passed + 1), Recalled: recalled})
	}
	if q.Kind == slips.OwnHand {
		answers = []chat.Button{p.Button(action.Hand.On(p), "My hand")}
	}
	return NextStep{
		Question: p.SlipQuestion(p.View, q.Topic),
		Buttons: append(answers,
			p.Button(next(true), "It is right"), p.Button(next(false), "Don't remember"), allFixes),
	}, nil
}

// AskAboutSlip makes a document the next question about a conflict.
func (p Painter) AskAboutSlip(doc *ui.Doc, passed int) error {
	if !p.odds.Contradicts(p.ctx, p.View) {
		return errNoConflict
	}
	question, err := p.slipQuestion(passed)
	doc.Lead(question.Question)
	doc.As(ui.Trouble, p.Say("The entries conflict")).Rows = ui.Rows(question.Buttons...)
	return err
}

// AddCorrections names the entries that cannot all be true, and offers a stretch of the ways out.
func (p Painter) AddCorrections(doc *ui.Doc, first, count int) error {
	found, err := conflict.Diagnose(p.ctx, p.odds, p.View)
	if err != nil || len(found.Entries) == 0 {
		return cmp.Or(err, errNoConflict)
	}
	doc.Look = ui.Trouble
	doc.Add(p.Line("No deal fits {entries}.", p.Entries(found.Entries)))
	all := found.Corrections
	if len(all) == 0 {
		doc.Add(p.Line("No single change makes everything fit. Correct them one by one with /clue fix."))
		return nil
	}
	list := ui.Section{Heading: p.Say("Any one of these would make it all fit, likeliest first")}
	var buttons []chat.Button
	first = min(first, len(all)-1)
	for i, c := range all[first:min(first+count, len(all))] {
		button := p.Button(p.correctionID(c), "Fix {n}", first+i+1)
		list.Lines = append(list.Lines, "`"+button.Label+"` "+p.Correction(p.View, c))
		buttons = append(buttons, button)
	}
	if first+count < len(all) {
		more := action.Corrections.With(p, action.CorrectionArgs{From: uint(first + count)})
		buttons = append(buttons, p.Button(more, "More fixes"))
	}
	doc.Add(list)
	doc.Aside(p.Say("The whole table is told of a change to a public entry."))
	doc.Rows = ui.Rows(buttons...)
	return nil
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

// ProofLines say what a solution rests on, where people typed the log and the reader may yet accuse.
func (p Painter) ProofLines() []string {
	if !p.IsTyped() || p.Over || p.View.Winner() != clue.Nobody {
		return nil
	}
	proof, err := slips.CheckProof(p.ctx, p.odds, p.View)
	if err != nil || proof.Cards == 0 {
		return nil // the solution is worth showing without it
	}
	return []string{p.RestsOn(proof)}
}

// IsTyped reports whether people recorded the log, which may then hold a slip.
func (s Scene) IsTyped() bool {
	_, atTable := s.Mode.(AtTable)
	return atTable
}
