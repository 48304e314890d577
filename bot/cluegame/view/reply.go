package view

import (
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/conflict"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// A NextStep is what the reader of a reply should do first: perhaps a question, and the buttons that answer it.
type NextStep struct {
	// Alert comes before everything, and names no card.
	Alert    string
	Question ui.Section
	Buttons  []chat.Button
}

// Recorded asks any question first. Then it says what was understood, what is newly known and what the
// envelope may hold. The reply is whole even beside an error.
func (p Painter) Recorded(title i18n.Sentence, lead ui.Section, id clue.EntryID, next NextStep) (chat.Reply, error) {
	doc := p.Doc(p.Say(title)+". "+p.status(), lead)
	if p.Over {
		doc.Title = p.status()
	}
	findings, fixes, err := p.findings(id)
	if len(fixes) > 0 {
		doc.Look, next = ui.Trouble, NextStep{Buttons: fixes}
	}
	if len(next.Question.Lines) > 0 {
		doc.Title = p.Say(title) + ". " + strings.Join(next.Question.Lines, " ")
	}
	doc.Title = strings.TrimSpace(next.Alert + " " + doc.Title)
	doc.Add(ui.Say(findings...))
	quick := p.Mode.quick(p)
	if len(next.Question.Lines) > 0 {
		quick[0].Style = chat.Secondary // the answer comes first
	}
	return p.Reply(doc, append(ui.Rows(next.Buttons...), ui.OneRow(quick...)...)...), err
}

// findings are what an entry newly proved and what the envelope may hold, or else the ways out of a conflict.
func (p Painter) findings(id clue.EntryID) (lines []string, fixes []chat.Button, err error) {
	now, err := p.table(p.ReaderSees)
	switch tooHard, refused := p.Refusal(err); {
	case refused:
		return []string{chat.Escape(tooHard)}, nil, nil
	case err != nil:
		return nil, nil, err
	case !now.Consistent:
		return p.conflictInBrief()
	case p.ReaderSees == stored.PlainSheet:
		return nil, nil, nil
	}
	return append(p.news(id, now), p.EnvelopeLines(p.View, now, p.ReaderSees == stored.Odds)...), nil, nil
}

// conflictInBrief names the entries by number, where [Painter.AddConflict] quotes them.
func (p Painter) conflictInBrief() (lines []string, fixes []chat.Button, err error) {
	found, err := conflict.Diagnose(p.ctx, p.odds, p.View)
	if err != nil {
		return nil, nil, err
	}
	lines, fixes = p.corrections(found.Corrections, 0, firstCorrections)
	head := p.Say("**A contradiction:** no deal fits {entries}.", p.Entries(found.Entries))
	if len(fixes) > 0 {
		head += " " + p.Say("Fixes, likeliest first:")
	}
	return append([]string{head}, lines...), fixes, nil
}

// news is a line on what an entry proved beyond what it says, if it proved anything.
func (p Painter) news(id clue.EntryID, now *solver.Table) []string {
	entry, found := p.View.Entry(id)
	if !found {
		return nil
	}
	before, err := p.odds.Odds(p.ctx, odds.Query{View: p.View.Without(id)})
	if err != nil || !before.Consistent {
		return nil
	}
	var said clue.CardSet
	if solution := now.Held(clue.Envelope); solution.Len() == len(p.View.Deck.Groups()) {
		said = solution // the next line gives it
	}
	for _, e := range p.View.Entries {
		if e.Kind == clue.Shown && e.After == id ||
			e.ID == id && (e.Kind == clue.Hand || e.Kind == clue.Has || e.Kind == clue.Shown) {
			said |= e.Cards
		}
	}
	if line := p.NewsLine(p.View, before.Table, now, said, entry.Event); line != "" {
		return []string{p.Say("**New:** {facts}", line)}
	}
	return nil
}
