// Package view draws a game of Clue for one reader. It is handed a [Scene] and
// never the game, so it cannot show what that reader may not see.
package view

import (
	"context"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/dealer"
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
	// status says whose move it is.
	status(Painter) string
	entry(Painter, clue.Entry) string
	// lead heads a notebook: the latest entries, then the status and whatever else the reader should keep in mind.
	lead(Painter) []ui.Section
	footer(Painter) []ui.Section
	// board gives the latest news that the board lists, and whether it has deductions.
	board(Painter) (latest []string, deduces bool)
	addMap(Painter, *ui.Doc) error
	// destinations go above the buttons of a player who has rolled.
	destinations(Painter) []chat.Row
	// panel goes under the board, quick under a private message, and extras behind More.
	panel(Painter) []chat.Row
	quick(Painter) []chat.Button
	extras(Painter) []chat.Button
	welcome(Painter, *ui.Doc) []chat.Row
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
	return Painter{p, ui.NewScreen(p, of.Head), render.Words{Printer: p}, of, ctx, s.Odds}
}

func (p Painter) setup() *clue.Setup { return &p.View.Setup }

// Panel is the buttons from which a game is played. They depend on public facts alone.
func (p Painter) Panel() []chat.Row { return p.Mode.panel(p) }

// Welcome shows a game that has just begun, and the reader's next step.
func (p Painter) Welcome(title i18n.Sentence) (chat.Reply, error) {
	doc := p.Doc(p.Say(title), p.Setup(p.setup()))
	rows, err := p.Mode.welcome(p, doc), p.addOwnMap(doc)
	return p.Reply(doc, rows...), err
}

// addOwnMap shows the mansion to a solo player who is about to move, since they have no channel's board.
func (p Painter) addOwnMap(doc *ui.Doc) error {
	if d, dealt := p.Mode.(Dealt); dealt && p.IsSolo() && (d.Phase == dealer.Opening || d.Phase == dealer.Moving) {
		return d.addMap(p, doc)
	}
	return nil
}

// EntryLine tells one of the reader's entries.
func (p Painter) EntryLine(id clue.EntryID) string {
	e, _ := p.View.Entry(id)
	return p.Mode.entry(p, e)
}

// status says whose turn it is, or how the game ended.
func (p Painter) status() ui.Section {
	switch v := p.View; {
	case v.Winner() != clue.Nobody:
		return p.Line("**{who} solved the case.**", p.Holder(&v.Setup, v.Winner()))
	case p.Decided:
		return p.Line("**The case stays unsolved.**")
	case p.Over:
		return p.Line("**The game has ended.**")
	case v.Eliminated()&^v.Departed() != 0:
		return ui.Say(p.Mode.status(p) + " " + p.Say("Out, but still answering: {who}.",
			p.Holders(&v.Setup, v.Eliminated()&^v.Departed())))
	}
	return ui.Say(p.Mode.status(p))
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
