package view

import (
	"context"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/advisor"
	"cluebot/solver"
)

// Notebook draws the copy of a notebook that is kept up to date.
func (s Studio) Notebook(ctx context.Context, printer *i18n.Printer, own Scene) (chat.Message, error) {
	return s.Painter(ctx, printer, own).NotebookPage(1)
}

// newest is the entry that a notebook leads with: the last in play, or the turn of a card just shown.
func newest(v clue.View) clue.EntryID {
	if len(v.Entries) == 0 {
		return 0
	}
	last := v.Entries[len(v.Entries)-1]
	if last.Kind == clue.Shown {
		return last.After
	}
	return last.ID
}

// NotebookPage draws one page of the reader's notebook. Its content names no card, since a notification previews that.
func (p Painter) NotebookPage(page int) (chat.Message, error) {
	doc := p.Doc(p.status()).As(ui.Notebook, p.Say("Your notebook"))
	if p.Display == stored.Grid {
		doc.Name = "" // the grid takes the whole screen
	}
	err := p.WithTable(doc, p.ReaderSees, func(t *solver.Table) error {
		urgent := p.urgentLines(t)
		switch {
		case p.showsPictures() && len(urgent) == 0:
			doc.Aside(p.latestLines(t)...)
		case p.showsPictures() && p.hasTallTable():
			doc.Aside(urgent...)
		default:
			doc.Add(ui.Say(urgent...))
		}
		return p.AddTable(doc, t)
	})
	second := p.notebookButtons()
	if len(doc.Rows) > 0 { // nothing can be supposed of entries that conflict
		second, doc.Rows = append(doc.Rows[0].Buttons, second[:min(1, len(second))]...), nil
	}
	rows := slices.Concat(ui.Rows(p.Mode.underNotebook(p)...), ui.Rows(second...))
	turnTo := func(page int) chat.ControlID {
		return action.Notebook.With(p, action.NotebookArgs{PageArgs: action.PageArgs{Page: page}})
	}
	return p.PageOfText(doc, page, turnTo, rows...), err
}

// urgentLines are what the reader must do or must not miss.
func (p Painter) urgentLines(t *solver.Table) []string {
	_, hasHand := p.View.Hand()
	urgent := slices.Concat(p.Mode.reminders(p), p.CardToShow().Lines)
	switch {
	case p.ReaderSees != stored.PlainSheet && p.isSolved(t):
		urgent = slices.Concat(urgent, p.EnvelopeLines(p.View, t, false), p.ProofLines())
	case !hasHand && p.View.Viewer.IsSeat() && !p.Over:
		urgent = append(urgent, p.Say("Press My hand to enter your cards."))
	}
	return urgent
}

// latestLines are the last turn and what it proved, or the last two.
func (p Painter) latestLines(t *solver.Table) []string {
	if p.ReaderSees == stored.PlainSheet || p.hasTallTable() {
		return p.Mode.recent(p, p.turnsThatFit())
	}
	return append(p.Mode.recent(p, 1), p.news(newest(p.View), t)...)
}

// Clues lists what the notebook's picture has drawn into it.
func (p Painter) Clues(page int) (chat.Reply, error) {
	doc := p.Doc(p.Say("Your open clues")).As(ui.Notebook, "")
	err := p.WithTable(doc, p.ReaderSees, func(t *solver.Table) error {
		clauses := p.Clauses(p.View, t)
		if len(clauses.Lines) == 0 {
			clauses = p.Line("No unseen card is left to place.")
		}
		doc.Add(p.shortlist(t), clauses, p.Seen(p.View))
		return nil
	})
	turnTo := func(page int) chat.ControlID { return action.Clues.With(p, action.PageArgs{Page: page}) }
	return ui.Just(p.Page(doc, page, turnTo, ui.Rows(p.Button(action.Notebook.On(p), "Notebook"))...)), err
}

// notebookButtons are what only a notebook offers.
func (p Painter) notebookButtons() (buttons []chat.Button) {
	if p.Over {
		return nil
	}
	if p.ReaderSees == stored.PlainSheet || len(p.Pencil) > 0 {
		buttons = append(buttons, p.Button(action.Mark.On(p), "Mark"))
	}
	buttons = append(buttons, p.Button(action.Clues.On(p), "Clues"))
	if p.ReaderSees == stored.Odds {
		buttons = append(buttons, p.Button(action.Tells.On(p), "Tells"))
	}
	if p.ReaderSees != stored.PlainSheet {
		buttons = append(buttons, p.Button(action.WhatIf.On(p), "What if"))
	}
	return buttons
}

func (p Painter) dmButton() []chat.Button {
	id := action.Notebook.With(p, action.NotebookArgs{DM: new(!p.DM)})
	switch {
	case p.IsSolo() || p.Over:
		return nil
	case p.DM:
		return []chat.Button{p.Button(id, "Stop DMs")}
	}
	return []chat.Button{p.Button(id, "DM me my notebook")}
}

// CardToShow advises a reader who has yet to note their answer to the latest suggestion.
func (p Painter) CardToShow() ui.Section {
	for _, turn := range slices.Backward(p.View.Entries) {
		if !turn.IsTurn() {
			continue
		}
		if UnnotedShows(p.View, turn).Has(p.View.Viewer) {
			return p.CardFor(turn)
		}
		break
	}
	return ui.Section{}
}

// CardFor says which card the reader should show for a suggestion, if they have a choice.
func (p Painter) CardFor(turn clue.Entry) ui.Section {
	hand, _ := p.View.Hand()
	if p.ReaderSees != stored.Odds || p.Over || turn.Holder == p.View.Viewer || (hand&turn.Cards).Len() < 2 {
		return ui.Section{}
	}
	choice, err := advisor.Show(p.ctx, p.View, turn)
	if err != nil {
		return ui.Section{} // a view that allows no advice still gets its message
	}
	return ui.Say(p.ShowAdvice(p.View, turn, choice))
}

// UnnotedShows returns the seats whose card the viewer saw in a turn and has yet to note.
func UnnotedShows(v clue.View, turn clue.Entry) clue.HolderSet {
	seen := turn.Shows
	if turn.Holder != v.Viewer {
		seen &= v.Viewer.Set()
	}
	for _, e := range v.Entries {
		if e.Kind == clue.Shown && e.After == turn.ID {
			seen &^= e.Holder.Set()
		}
	}
	return seen
}

// Advised sends advice with its menu. Where the bot takes the moves, one tap follows it.
func (p Painter) Advised(doc *ui.Doc, advice advisor.Advice, menu chat.Row) chat.Reply {
	return p.Reply(doc, append([]chat.Row{menu}, p.afterHint(p.Mode.followHint(p, advice)...)...)...)
}

// afterHint puts the button that follows a hint before the usual ones, in the place of any that does the same.
func (p Painter) afterHint(follow ...chat.Button) []chat.Row {
	others := slices.DeleteFunc(p.Mode.quick(p), func(b chat.Button) bool {
		return b.ID == action.Hint.On(p) || len(follow) > 0 && b.Label == follow[0].Label
	})
	return ui.OneRow(ui.Leading(append(follow, others...)...)...)
}
