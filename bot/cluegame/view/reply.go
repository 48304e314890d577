package view

import (
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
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
	if p.beganConflict(id) {
		return p.askAfterEntry(doc, title)
	}
	if len(next.Question.Lines) > 0 {
		doc.Title = p.Say(title) + ". " + strings.Join(next.Question.Lines, " ")
	}
	doc.Title = strings.TrimSpace(next.Alert + " " + doc.Title)
	err := p.addFindings(doc, id)
	quick := p.Mode.quick(p)
	if len(next.Question.Lines) > 0 {
		quick[0].Style = chat.Secondary // the answer comes first
	}
	if len(doc.Rows) > 0 { // the way to the slip comes before the usual looks
		quick = slices.Insert(quick, 1, doc.Rows[0].Buttons...)
		doc.Rows = nil
	}
	rows := slices.Concat(ui.Rows(next.Buttons...), ui.OneRow(quick...))
	return p.Reply(doc, rows...), err
}

// beganConflict is true of the entry without which all would fit. Later ones do not ask about it again.
func (p Painter) beganConflict(id clue.EntryID) bool {
	return p.IsTyped() && p.odds.Contradicts(p.ctx, p.View) && !p.odds.Contradicts(p.ctx, p.View.Without(id))
}

func (p Painter) askAfterEntry(doc *ui.Doc, title i18n.Sentence) (chat.Reply, error) {
	next, err := p.slipQuestion(0)
	doc.Title = p.Say("{recorded}, but it does not fit the other entries.", p.Say(title)) + " " + next.Question.Lines[0]
	doc.Look = ui.Trouble
	for _, line := range next.Question.Lines[1:] {
		if !slices.Contains(doc.Sections[0].Lines, line) {
			doc.Sections = slices.Insert(doc.Sections, 0, ui.Say(line))
		}
	}
	onward := p.Mode.quick(p)[0]
	onward.Style = chat.Secondary
	return p.Reply(doc, ui.Rows(append(next.Buttons, onward)...)...), err
}

// addFindings tells what an entry newly proved, and what the envelope may hold.
func (p Painter) addFindings(doc *ui.Doc, id clue.EntryID) error {
	return p.WithTable(doc, p.ReaderSees, func(now *solver.Table) error {
		if p.ReaderSees == stored.PlainSheet {
			return nil
		}
		envelope := p.EnvelopeLines(p.View, now, p.ReaderSees == stored.Odds)
		doc.Add(ui.Say(slices.Concat(p.news(id, now), envelope, p.ProofLines())...))
		return nil
	})
}

// news is a line on what an entry proved beyond what it says, if it proved anything.
func (p Painter) news(id clue.EntryID, now *solver.Table) []string {
	entry, found := p.View.Entry(id)
	if !found {
		return nil
	}
	before, err := p.odds.Odds(p.ctx, odds.Query{View: p.View.Without(id)})
	if err != nil || !before.Consistent || p.odds.Contradicts(p.ctx, p.View) {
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
