// Package view draws a game of Clue for one reader. It is handed a [Scene] and
// never the game, so it cannot show what that reader may not see.
package view

import (
	"context"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/advisor"
	"cluebot/reasoning/odds"
)

// A Scene is the plain model of a game in play, as one reader may know it.
type Scene struct {
	Head ui.Head
	View clue.View
	Mode Mode
	// ChannelSees is how much the channel is shown, and ReaderSees how much this reader is.
	ChannelSees, ReaderSees stored.Assistance
	// Decided is set when play ended the game, and nobody closed it.
	Over, Decided bool
	// DM is set when the reader keeps a copy of their notebook in their direct messages.
	DM      bool
	Display stored.Display
	// Pencil is the reader's own marks.
	Pencil []stored.Pencilled
}

// A Mode is what differs between a game [AtTable] and a [Dealt] one.
type Mode interface {
	// status says whose move it is, or what the reader must do.
	status(Painter) string
	entry(Painter, clue.Entry) string
	// recent tells so many of the latest turns.
	recent(p Painter, turns int) []string
	// reminders are what the reader should keep in mind besides their table.
	reminders(Painter) []string
	// panel goes under the board, quick under a private message, and extras and menus behind More.
	panel(Painter) []chat.Row
	quick(Painter) []chat.Button
	extras(Painter) []chat.Button
	menus(Painter) []chat.Row
	// underNotebook is as much of quick as fits there.
	underNotebook(Painter) []chat.Button
	welcome(Painter, *ui.Doc) ([]chat.Button, error)
	followHint(Painter, advisor.Advice) []chat.Button
	// afterword is what can be done once the game is over, in private or from a post.
	afterword(p Painter, posted bool) []chat.Button
}

// A Painter draws one scene in one language.
type Painter struct {
	*i18n.Printer
	ui.Screen
	render.Words
	Scene
	ctx  context.Context
	odds *odds.Service
}

// Studio is what painting takes, besides a scene. It holds nothing of any game.
type Studio struct{ Odds *odds.Service }

// Painter makes a painter.
func (s Studio) Painter(ctx context.Context, p *i18n.Printer, of Scene) Painter {
	of.View.Deck = of.View.Deck.In(p)
	return Painter{p, ui.NewScreen(p, of.Head), render.Words{Printer: p}, of, ctx, s.Odds}
}

func (p Painter) setup() *clue.Setup { return &p.View.Setup }

// Panel is the buttons from which a game is played. They depend on public facts alone.
func (p Painter) Panel() []chat.Row { return p.Mode.panel(p) }

// Welcome gives the reader's first step in a game that has just begun. The board has the setup, if there is one.
func (p Painter) Welcome(title i18n.Sentence) (chat.Reply, error) {
	doc := p.Doc("").As(ui.Board, p.Say(title))
	if p.Muted {
		doc.Add(p.Setup(p.setup()))
	}
	buttons, err := p.Mode.welcome(p, doc)
	return p.Reply(doc, ui.OneRow(buttons...)...), err
}

// EntryLine tells one of the reader's entries.
func (p Painter) EntryLine(id clue.EntryID) string {
	e, _ := p.View.Entry(id)
	return p.Mode.entry(p, e)
}

// LogLine tells one of the reader's entries in brief.
func (p Painter) LogLine(id clue.EntryID) string {
	e, _ := p.View.Entry(id)
	if d, dealt := p.Mode.(Dealt); dealt && d.isUnanswered(e) {
		return d.entry(p, e)
	}
	return p.Brief(p.setup(), e)
}

// status says whose turn it is, or how the game ended.
func (p Painter) status() string {
	switch winner := p.View.Winner(); {
	case winner != clue.Nobody && winner == p.View.Viewer:
		return p.Say("**You solved the case.**")
	case winner != clue.Nobody:
		return p.Say("**{who} solved the case.**", p.Holder(p.setup(), winner))
	case p.Decided:
		return p.Say("**The case stays unsolved.**")
	case p.Over:
		return p.Say("**The game has ended.**")
	}
	return p.Mode.status(p)
}

// whoIsOut names those who only answer.
func (p Painter) whoIsOut() string {
	out := p.View.Eliminated() &^ p.View.Departed()
	if out == 0 || p.Over {
		return ""
	}
	return p.Say("Out, but still answering: {who}.", p.Holders(p.setup(), out))
}

func (p Painter) nextToPlay(seat clue.Holder) string {
	if seat == p.View.Viewer {
		return p.Say("**Your turn.**")
	}
	return p.Say("Next to play: **{who}**.", p.Holder(p.setup(), seat))
}

// LatestPublic is the newest public entry in force, or 0.
func LatestPublic(v clue.View) (latest clue.EntryID) {
	for _, e := range v.Entries {
		latest = max(latest, e.ID)
	}
	return latest
}

// Unclaimed returns the seats of guests, or of computers.
func Unclaimed(s *clue.Setup) (seats clue.HolderSet) {
	for seat := range s.Seats().All() {
		if s.Players[seat].User == "" {
			seats |= seat.Set()
		}
	}
	return seats
}
