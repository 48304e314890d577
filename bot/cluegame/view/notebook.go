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

// AddTable shows a table as the reader likes it, with or without its odds.
func (p Painter) AddTable(doc *ui.Doc, t *solver.Table, withOdds bool) error {
	switch {
	case p.Display == stored.Lists:
		doc.Add(append(p.Lists(p.View, t, withOdds), p.PencilList(p.View, t, p.Pencil))...)
	case p.Display == stored.Picture && p.ReaderSees == stored.Odds: // the picture shows odds, which a table with less help must not
		return p.AddHeatMap(doc, t)
	case withOdds:
		doc.Add(p.Odds(p.View, t)...)
	default:
		doc.Add(p.PencilGrid(p.View, t, p.Pencil)...)
	}
	return nil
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

func (p Painter) notebookPageID(page int) chat.ControlID {
	return action.Notebook.With(p, action.NotebookArgs{PageArgs: action.PageArgs{Page: page}})
}

// NotebookPage draws one page of the reader's notebook. Its content names no card, since a notification previews that.
func (p Painter) NotebookPage(page int) (chat.Message, error) {
	v, lead := p.View, p.Mode.lead(p)
	doc := p.Doc(p.Say("Your notebook")+" · "+lead[1].Lines[0],
		ui.Say(slices.Concat(lead[0].Lines, lead[1].Lines[1:])...))
	if _, known := v.Hand(); !known && v.Viewer != clue.Nobody && !p.Over {
		doc.Add(p.Line("Press My hand and enter your cards, and the notebook will prove much more."))
	}
	if p.ReaderSees == stored.Odds && !p.Over {
		doc.Add(p.CardToShow())
	}
	err := p.withTable(doc, p.ReaderSees, func(t *solver.Table) error {
		if p.ReaderSees == stored.PlainSheet {
			return p.AddTable(doc, t, false)
		}
		summary := p.news(newest(v), t)
		if p.Display != stored.Picture || p.ReaderSees != stored.Odds || t.Held(clue.Envelope).Len() == len(v.Deck.Groups()) {
			summary = append(summary, p.EnvelopeLines(v, t, p.ReaderSees == stored.Odds)...)
		}
		doc.Add(ui.Say(summary...))
		if t.Sampled && p.ReaderSees == stored.Odds {
			doc.Add(p.Method(t))
		}
		defer doc.Add(p.Clauses(v, t))
		return p.AddTable(doc, t, false)
	})
	doc.Add(p.Seen(v))
	if p.IsSolo() && !p.Over {
		doc.Add(p.Mode.footer(p)...) // the notebook is also the board
	}
	quick := slices.DeleteFunc(p.Mode.quick(p), func(b chat.Button) bool { return b.ID == action.Notebook.On(p) })
	return p.Page(doc, page, p.notebookPageID, append(ui.OneRow(quick...), ui.Rows(p.notebookButtons()...)...)...), err
}

// notebookButtons are what only a notebook offers.
func (p Painter) notebookButtons() (buttons []chat.Button) {
	if p.ReaderSees == stored.Odds && !p.Over {
		buttons = append(buttons, p.Button(action.Tells.On(p), "Tells"))
	}
	if p.ReaderSees != stored.PlainSheet && !p.Over {
		buttons = append(buttons, p.Button(action.WhatIf.On(p), "What if"))
	}
	if (p.ReaderSees == stored.PlainSheet || len(p.Pencil) > 0) && !p.Over {
		buttons = append(buttons, p.Button(action.Mark.On(p), "Mark"))
	}
	return append(buttons, p.dmButton()...)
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

// CardToShow advises a reader who has yet to answer the latest suggestion, and has a choice.
func (p Painter) CardToShow() ui.Section {
	v := p.View
	hand, _ := v.Hand()
	for _, turn := range slices.Backward(v.Entries) {
		if !turn.IsTurn() {
			continue
		}
		if UnnotedShows(v, turn).Has(v.Viewer) && (hand&turn.Cards).Len() > 1 {
			// Advice is an extra: a view that allows none still gets its notebook.
			if choice, err := advisor.Show(p.ctx, v, turn); err == nil {
				return ui.Say(p.ShowAdvice(v, turn, choice))
			}
		}
		break
	}
	return ui.Section{}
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
	r := p.Reply(doc,
		append([]chat.Row{menu}, ui.OneRow(append(p.Mode.followHint(p, advice), p.Mode.quick(p)...)...)...)...)
	return r
}
