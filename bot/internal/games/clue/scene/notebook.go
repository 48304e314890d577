package scene

import (
	"context"
	"slices"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
	"cluebot/internal/reasoning/advisor"
	"cluebot/internal/reasoning/analysis"
)

// Notebook draws the copy of a notebook that is kept up to date.
func (s Studio) Notebook(ctx context.Context, printer *text.Printer, own Scene) (chat.Message, error) {
	m, err := s.Painter(ctx, printer, own).NotebookPage(1)
	// A notification previews the content, which keeps cards off the lock screen.
	m.Content = printer.Say("Your Clue notebook, kept up to date.")
	return m, err
}

// notebook is the body of one, leading with what an entry newly proved.
func (p Painter) notebook(title text.Sentence, lead []render.Section, newest clue.EntryID) (doc *render.Doc, err error) {
	v := p.View
	doc = p.Doc(p.Say(title), lead...)
	if _, known := v.Hand(); !known && v.Viewer != clue.Nobody && !p.Over {
		doc.Add(p.Line("Press My hand and enter your cards, and the notebook will prove much more."))
	}
	if p.Help == Odds && !p.Over {
		doc.Add(p.CardToShow())
	}
	if p.Help == Log {
		doc.Add(p.Sheet(v)...)
	} else {
		err = p.addDeductions(doc, newest, p.Help)
	}
	doc.Add(p.Seen(v))
	return doc, err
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

// NotebookPage draws one page of the reader's notebook.
func (p Painter) NotebookPage(page int) (chat.Message, error) {
	doc, err := p.notebook("Your notebook", p.Mode.lead(p), newest(p.View))
	if err != nil {
		return chat.Message{}, err
	}
	if p.IsSolo() && !p.Over {
		doc.Add(p.Mode.footer(p)...) // the notebook is also the board
	}
	if p.Help == Odds && page <= 1 {
		if report, failed := p.odds.Odds(p.ctx, analysis.Query{View: p.View}); failed == nil && report.Consistent {
			err = p.AddHeatMap(doc, report.Table)
		}
	}
	return p.Page(doc, page, p.notebookPageID, append(p.OwnPanel(), p.notebookRow()...)...), err
}

// notebookRow is what only a notebook offers. It is one row, since a message may have no room for two.
func (p Painter) notebookRow() []chat.Row {
	buttons := p.dmButton()
	if p.Help == Odds && !p.Over {
		buttons = append(buttons, p.Button(action.Tells.On(p), "Tells"))
	}
	if p.Help != Log && !p.Over {
		buttons = append(buttons, p.Button(action.WhatIf.On(p), "What if"))
	}
	return screen.Rows(buttons...)
}

// DMSwitch turns the copy in the reader's direct messages on or off.
func (p Painter) DMSwitch() []chat.Row { return screen.Rows(p.dmButton()...) }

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

// A NextStep closes a reply: perhaps a question, and right under it the controls that answer it.
type NextStep struct {
	Question render.Section
	Rows     []chat.Row
}

// Recorded confirms an entry and shows the notebook after it. The reply is whole even beside an error.
func (p Painter) Recorded(title text.Sentence, lead render.Section, id clue.EntryID, next NextStep) (chat.Reply, error) {
	doc, err := p.notebook(title, []render.Section{lead}, id)
	if doc.Add(next.Question); len(p.Pages(doc)) > 1 {
		doc = p.Doc(doc.Title, lead, p.Line("Press Notebook for the whole table."), next.Question)
	}
	return p.Reply(doc, slices.Concat(next.Rows, p.Panel())...), err
}

// Standing shows where a dealt game stands. The reply is whole even beside an error.
func (p Painter) Standing(title text.Sentence) (chat.Reply, error) {
	doc, err := p.notebook(title, p.Mode.lead(p), newest(p.View))
	return screen.Just(p.Page(doc, 1, p.notebookPageID, p.OwnPanel()...)), err
}

// CardToShow advises a reader who has yet to answer the latest suggestion, and has a choice.
func (p Painter) CardToShow() render.Section {
	v := p.View
	hand, _ := v.Hand()
	for _, turn := range slices.Backward(v.Entries) {
		if !turn.IsTurn() {
			continue
		}
		if UnnotedShows(v, turn).Has(v.Viewer) && (hand&turn.Cards).Len() > 1 {
			// Advice is an extra: a view that allows none still gets its notebook.
			if choice, err := advisor.Show(p.ctx, v, turn); err == nil {
				return render.Say(p.ShowAdvice(v, turn, choice))
			}
		}
		break
	}
	return render.Section{}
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

// FollowHint offers advice as one tap, where the bot takes the moves.
func (p Painter) FollowHint(advice advisor.Advice) []chat.Row { return p.Mode.followHint(p, advice) }
