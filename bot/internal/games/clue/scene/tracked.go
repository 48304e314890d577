package scene

import (
	"slices"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/reasoning/advisor"
)

// Tracked is a game at a real board, whose players record what happens.
type Tracked struct{}

func (Tracked) status(p Painter) string {
	return p.Say("Next to play: **{who}**.", p.Holder(p.setup(), p.View.NextPlayer()))
}

func (Tracked) entry(p Painter, e clue.Entry) string { return p.Entry(p.setup(), e) }

func (Tracked) lead(p Painter) []render.Section {
	lead := p.status()
	if latest := LatestPublic(p.View); latest != 0 {
		lead.Lines = append(lead.Lines, p.EntryLine(latest))
	}
	return []render.Section{lead}
}

func (Tracked) footer(Painter) []render.Section { return nil }

func (Tracked) board(Painter) (entries int, deduces bool) { return 3, true }

func (Tracked) panel(p Painter) []chat.Row {
	first, second := []chat.Button{screen.Primary(p.Button(action.Review.On(p), "Review"))}, []chat.Button{}
	if !p.Over {
		first[0] = screen.Primary(p.Button(action.Suggest.On(p), "Record turn"))
		if slices.ContainsFunc(p.View.Entries, func(e clue.Entry) bool { return e.Shows != 0 && !e.ID.IsPrivate() }) {
			second = append(second, p.Button(action.Shown.On(p), "Card shown"))
		}
		second = append(second, p.Button(action.Hand.On(p), "My hand"), p.Button(action.Hint.On(p), "Hint"), p.Button(action.Board.On(p), "Bring board down"))
	}
	first = append(first, p.Button(action.Notebook.On(p), "Notebook"), p.Button(action.Odds.On(p), "Odds"), p.Button(action.History.On(p), "History"))
	if latest := LatestPublic(p.View); latest != 0 && (!p.Over || p.Decided) {
		first = append(first, p.Button(action.Undo.With(p, action.UndoArgs{Ask: latest}), "Undo"))
	}
	return append(screen.Rows(first...), screen.Rows(second...)...)
}

func (t Tracked) ownPanel(p Painter) []chat.Row { return t.panel(p) }

func (Tracked) welcome(p Painter, doc *render.Doc) chat.Reply {
	if p.View.Viewer == clue.Nobody {
		doc.Add(p.Line("You have no seat yet. If you are playing, press Take a seat."))
		return p.Reply(doc, append(screen.Rows(p.Button(action.Join.On(p), "Take a seat")), p.Panel()...)...)
	}
	doc.Add(p.Line("Next, press My hand. Then press Record turn after each turn, or use /clue hand and /clue suggest."))
	return p.Reply(doc, append(p.DMSwitch(), p.Panel()...)...)
}

func (Tracked) followHint(Painter, advisor.Advice) []chat.Row { return nil }

func (Tracked) afterword(p Painter) (private, posted []chat.Button) {
	if !p.IsSolo() {
		posted = []chat.Button{p.Button(action.Publish.On(p), "Publish my notebook")}
	}
	return slices.Clone(posted), posted
}
