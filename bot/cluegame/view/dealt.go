package view

import (
	"slices"
	"strings"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// Dealt is what everybody knows of a game that the bot deals and referees.
type Dealt struct {
	dealer.Progress
	Strategy dealer.Strategy
	Seal     string
	// Reveal is nil until the game is over.
	Reveal *dealer.Reveal
	// Mover made the latest move by hand, and Late is whose time ran out last.
	Mover  ident.User
	Late   clue.HolderSet
	Paused bool
	// Automatic are the awaited seats that the bot moves for, and Invited those who have yet to accept.
	Automatic, Invited clue.HolderSet
	Delegated          stored.Delegated
	// Deadline is in Unix time, and 0 while no person's time runs.
	Deadline int64
}

// MoveID offers a move, and goes stale when the game moves on.
func (d Dealt) MoveID(game ui.Aimer, move action.MoveArgs) chat.ControlID {
	move.Moment = ui.At(d.Step)
	return action.Move.With(game, move)
}

// awaits reports whether a seat's person must move.
func (d Dealt) awaits(seat clue.Holder) bool { return (d.Awaited() &^ d.Automatic).Has(seat) }

func (d Dealt) status(p Painter) string {
	line := d.waitingFor(p)
	if d.awaits(p.View.Viewer) {
		line = d.yourMove(p)
	}
	if d.Late != 0 {
		line = p.Say("Time ran out for {who}.", p.Holders(p.setup(), d.Late)) + " " + line
	}
	return strings.TrimSpace(line + " " + d.clock(p))
}

func (d Dealt) waitingFor(p Painter) string {
	who, dice := p.Holders(p.setup(), d.Awaited()), d.Board.Dice
	switch {
	case d.Phase == dealer.Answering && d.Turn == p.View.Viewer:
		return p.Say("Waiting for **{who}** to show you a card.", who)
	case d.Phase == dealer.Answering:
		return p.Say("**{who}** must show {asker} a card.", who, p.Holder(p.setup(), d.Turn))
	case d.Phase == dealer.Moving:
		return p.Say("**{who}** rolled {a} and {b}.", who, int(dice[0]), int(dice[1]))
	case d.Phase == dealer.Arrived:
		return p.Say("**{who}** is about to suggest.", who)
	case d.Phase == dealer.Closing && d.Automatic != 0:
		return p.Say("**{who}** thinks it over.", who)
	case d.Phase == dealer.Closing:
		return p.Say("Waiting for **{who}** to accuse, or end the turn.", who)
	}
	return p.nextToPlay(d.Turn)
}

func (d Dealt) yourMove(p Painter) string {
	switch d.Phase {
	case dealer.Answering:
		return p.Say("**Show {who} a card.**", p.Holder(p.setup(), d.Turn))
	case dealer.Moving:
		return p.Say("You rolled {a} and {b}. **Where to?**", int(d.Board.Dice[0]), int(d.Board.Dice[1]))
	case dealer.Arrived:
		return p.Say("**Make your suggestion.**")
	case dealer.Closing:
		return p.Say("**Accuse, or end your turn.**")
	default:
		return p.nextToPlay(d.Turn)
	}
}

func (d Dealt) clock(p Painter) string {
	switch {
	case d.Paused:
		return p.Say("The clock is paused.")
	case d.Invited != 0:
		return p.Say("No clock runs until {who} {n|accepts|accept}.", p.Holders(p.setup(), d.Invited), d.Invited.Len())
	case d.Deadline != 0:
		return p.Say("Due {when}.", ui.Countdown(time.Unix(d.Deadline, 0)))
	}
	return ""
}

// entry does not say that a card was shown while the game still waits for it.
func (d Dealt) entry(p Painter, e clue.Entry) string {
	if d.isUnanswered(e) {
		return p.Unanswered(p.setup(), e)
	}
	return p.Entry(p.setup(), e)
}

func (d Dealt) isUnanswered(e clue.Entry) bool {
	return d.Phase == dealer.Answering && d.Asked.ID == e.ID
}

// reminders are what the dealer has just told the reader alone, and the envelope if they have seen it.
func (d Dealt) reminders(p Painter) (lines []string) {
	v, turn := p.View, d.freshTurn(p.View)
	for _, e := range v.Entries {
		fresh := turn != 0 && e.After == turn && e.ID.IsPrivate()
		switch cards := render.Cards(&v.Setup, e.Cards); {
		case e.Kind == clue.Has && e.Holder == clue.Envelope && !p.Over:
			lines = append(lines, p.Say("Your accusation was wrong. The envelope holds **{cards}**.", cards))
		case fresh && e.Kind == clue.Shown:
			lines = append(lines, p.Say("{who} showed you **{card}**.", p.Holder(&v.Setup, e.Holder), cards))
		case fresh && e.Holder == clue.FaceDown:
			lines = append(lines, p.Say("You look at a face-down card: **{card}**.", cards))
		}
	}
	return append(lines, d.summons(p)...)
}

// freshTurn is the reader's suggestion, while its answer is news. If the bot ends their turns, that is until the next.
func (d Dealt) freshTurn(v clue.View) clue.EntryID {
	for _, e := range slices.Backward(v.Entries) {
		isNews := e.ID == d.Asked.ID && (d.Turn != v.Viewer || !d.YetToSuggest()) || d.Delegated.Ends.Has(v.Viewer)
		if e.Kind == clue.Suggestion && e.Holder == v.Viewer && isNews {
			return e.ID
		}
	}
	return 0
}

// HandLine tells the reader their hand.
func (p Painter) HandLine() string {
	if hand, _ := p.View.Hand(); hand != 0 {
		return p.Say("Your hand: {cards}.", render.Cards(p.setup(), hand))
	}
	return p.Say("You hold no cards.")
}

var strategyNames = map[dealer.Strategy]i18n.Sentence{
	dealer.Paper: "paper", dealer.Logician: "logician", dealer.Advisor: "advisor",
}

// StrategyName names a computer's level.
func StrategyName(s dealer.Strategy) i18n.Phrase { return i18n.Later(strategyNames[s]) }

func (d Dealt) welcome(p Painter, doc *ui.Doc) ([]chat.Button, error) {
	doc.Title = p.status()
	var lines []string
	if p.View.Viewer.IsSeat() {
		lines = append(lines, strings.TrimSpace(d.character(p)+" "+p.HandLine()))
	}
	doc.Add(ui.Say(lines...))
	computers := p.Holders(p.setup(), Unclaimed(p.setup()))
	if computers != "" {
		doc.Aside(p.Say("The bot plays {who}, at the {level} level.", computers, StrategyName(d.Strategy)))
	}
	if !p.IsSolo() {
		doc.Aside(p.Say("Only you see replies like this one, unless you are sharing your screen."))
		return append(d.quick(p), p.dmButton()...), nil
	}
	err := d.addMap(p, doc)
	doc.Aside(d.recent(p, len(p.View.Players))...)
	return d.quick(p), err
}
