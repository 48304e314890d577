package view

import (
	"cmp"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/conflict"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// replyLines is the most that the reply to a turn takes.
const replyLines = 10

// A NextStep is what the reader of a reply should do first: perhaps a question, and the buttons that answer it.
type NextStep struct {
	// Alert comes before everything, and names no card.
	Alert    string
	Question ui.Section
	Buttons  []chat.Button
}

// Recorded says what was understood, what is newly known and what the envelope may hold.
// The reply is whole even beside an error.
func (p Painter) Recorded(title i18n.Sentence, lead ui.Section, id clue.EntryID, next NextStep) (chat.Reply, error) {
	doc := p.Doc(p.Say(title) + ".")
	if !p.Over {
		doc.Title += " " + p.Say("Next: {who}.", p.Holder(p.setup(), p.View.NextPlayer()))
	} else {
		doc.Title = p.status().Lines[0]
	}
	doc.Title = strings.TrimSpace(next.Alert + " " + doc.Title)
	findings, fixes, err := p.findings(id)
	if len(fixes) > 0 {
		next = NextStep{Buttons: fixes}
	}
	doc.Add(p.fit(doc, lead.Lines, findings, next.Question.Lines))
	return p.Reply(doc, ui.OneRow(slices.Concat(next.Buttons, p.Mode.quick(p))...)...), err
}

// Standing shows where a dealt game stands, under any title. The reply is whole even beside an error.
func (p Painter) Standing(title i18n.Sentence) (chat.Reply, error) {
	lead := p.Mode.lead(p)
	round, status, buttons, rows := lead[0].Lines, lead[1].Lines, p.Mode.quick(p), p.Mode.destinations(p)
	doc := p.Doc(status[0])
	if len(rows) > 0 {
		round, buttons = nil, buttons[1:] // the rooms stand in for Pick a room
	} else if title != "" {
		doc.Title = p.Say(title) + ". " + doc.Title
	}
	findings, _, err := p.findings(newest(p.View))
	if p.ReaderSees == stored.Odds && !p.Over {
		status = append(status, p.CardToShow().Lines...)
	}
	const fewestEntries = 3
	room := max(fewestEntries, replyLines-2-len(findings)-len(status[1:]))
	if p.Muted {
		room = len(round) // no live message has the rest
	}
	doc.Add(p.fit(doc, round[max(0, len(round)-room):], findings, status[1:]))
	err = cmp.Or(err, p.addOwnMap(doc))
	return p.Reply(doc, append(rows, ui.OneRow(buttons...)...)...), err
}

// fit drops findings, from the first, until a reply is short enough. The notebook has them all.
func (p Painter) fit(doc *ui.Doc, before, findings, after []string) ui.Section {
	room := replyLines - 1 - len(before) - len(after)
	if doc.Game != "" {
		before, doc.Game, room = append([]string{"-# " + doc.Game}, before...), "", room-1
	}
	if p.Muted {
		room = len(findings)
	}
	return ui.Say(slices.Concat(before, findings[min(len(findings), max(0, len(findings)-room)):], after)...)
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

// table is what the reader is shown at a level of help. At any, it says whether the entries fit together.
func (p Painter) table(level stored.Assistance) (*solver.Table, error) {
	if level == stored.PlainSheet {
		sheet := render.SheetTable(p.View)
		sheet.Consistent = !p.odds.Contradicts(p.ctx, p.View)
		return sheet, nil
	}
	report, err := p.odds.Odds(p.ctx, odds.Query{View: p.View})
	return report.Table, err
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

// extras are behind More.
func (p Painter) extras() []chat.Button {
	buttons := []chat.Button{p.Button(action.Notebook.On(p), "Notebook"), p.Button(action.History.On(p), "History")}
	if p.ReaderSees == stored.Odds {
		buttons = append(buttons, p.Button(action.Odds.On(p), "Odds"))
		if !p.Over {
			buttons = append(buttons, p.Button(action.Hint.On(p), "Hint"))
		}
	}
	if !p.Over {
		buttons = append(buttons, p.Button(action.Board.On(p), "Bring board down"))
	}
	return append(buttons, p.Mode.extras(p)...)
}

// More has the controls that are seldom wanted.
func (p Painter) More() chat.Reply {
	rows := ui.Rows(append(p.extras(), p.dmButton()...)...)
	if _, tracked := p.Mode.(AtTable); tracked && !p.Over && p.View.Departed() != p.View.Seats() {
		rows = append(rows, ui.PickOne(action.Leave.WithSeats(p, action.SeatArgs{}),
			p.Label("Someone leaves"), SeatChoices(p.setup(), p.View.Seats()&^p.View.Departed(), 0)))
	}
	return p.Notice(p.status().Lines[0], append(rows, p.displayMenu())...)
}

func (p Painter) displayMenu() chat.Row {
	return ui.PickOne(action.Display.On(p), p.Label("Show my table as"),
		ui.Selecting(p.Displays(), cmp.Or(p.Display, stored.Grid)))
}

// Displays are the ways to show a table.
func (p Painter) Displays() []chat.Choice {
	return []chat.Choice{
		ui.Choice(p.Label("Table as a grid"), stored.Grid),
		ui.Choice(p.Label("Table as a picture"), stored.Picture),
		ui.Choice(p.Label("Table as lists, for a screen reader"), stored.Lists),
	}
}
