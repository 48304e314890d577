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
	// Deadline is in Unix time, and 0 while no person's time runs.
	Deadline int64
}

// MoveID offers a move, and goes stale when the game moves on.
func (d Dealt) MoveID(game ui.Aimer, move action.MoveArgs) chat.ControlID {
	move.Moment = ui.At(d.Step)
	return action.Move.With(game, move)
}

func (d Dealt) status(p Painter) string {
	s := p.setup()
	var sentences []string
	say := func(sentence i18n.Sentence, args ...any) { sentences = append(sentences, p.Say(sentence, args...)) }
	if d.Late != 0 {
		say("Time ran out for {who}.", p.Holders(s, d.Late))
	}
	switch who := p.Holders(s, d.Awaited()); d.Phase {
	case dealer.Answering:
		say("Waiting for **{who}** to show {asker} a card.", who, p.Holder(s, d.Turn))
	case dealer.Moving:
		if dice := d.Board.Dice; d.Turn == p.View.Viewer {
			say("You rolled {a} and {b}: **{n}** steps. Where to?", int(dice[0]), int(dice[1]), dice.Sum())
		} else {
			say("Waiting for **{who}** to walk {n} steps.", who, dice.Sum())
		}
	case dealer.Arrived:
		say("Waiting for **{who}** to make a suggestion.", who)
	case dealer.Closing:
		say("Waiting for **{who}** to accuse, or end the turn.", who)
	default:
		say("Next to play: **{who}**.", who)
	}
	return strings.TrimSpace(strings.Join(append(sentences, d.clock(p)), " "))
}

func (d Dealt) clock(p Painter) string {
	switch {
	case d.Paused:
		return p.Say("Nobody has moved for a while, so the timer is paused.")
	case d.Deadline != 0:
		return p.Say("Time runs out {when}.", ui.Countdown(time.Unix(d.Deadline, 0)))
	}
	return ""
}

// entry does not say that a card was shown while the game still waits for it.
func (d Dealt) entry(p Painter, e clue.Entry) string {
	if d.Phase == dealer.Answering && d.Asked.ID == e.ID {
		return p.Unanswered(p.setup(), e)
	}
	return p.Entry(p.setup(), e)
}

// lead is the round since the reader's last turn, whose move it is, and the reader's hand.
func (d Dealt) lead(p Painter) []ui.Section {
	v := p.View
	var round []clue.Entry
	turns := 0
	for _, e := range slices.Backward(v.Entries) {
		if e.Kind == clue.Hand || turns > len(v.Players) || d.isBeforeMove(e, v.Viewer) {
			break
		}
		round = slices.Insert(round, 0, e)
		if e.IsTurn() {
			turns++
			if e.Holder == v.Viewer {
				break
			}
		}
	}
	status := p.status()
	if _, seated := v.Hand(); seated && d.Board.Exists() && !p.Over {
		status.Lines = append(status.Lines, d.whereabouts(p)+" "+p.HandLine())
	} else if seated {
		status.Lines = append(status.Lines, p.HandLine())
	}
	for _, e := range v.Entries {
		if e.Kind == clue.Has && e.Holder == clue.Envelope {
			status.Lines = append(status.Lines,
				p.Say("Your accusation was wrong. The envelope holds **{cards}**.", render.Cards(&v.Setup, e.Cards)))
		}
	}
	return []ui.Section{ui.Say(d.story(p, round, v.Viewer)...), status}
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

// footer names the computers, and gives the seal or what it sealed. A mansion keeps that behind a button.
func (d Dealt) footer(p Painter) []ui.Section {
	if d.Board.Exists() && d.Reveal != nil {
		return []ui.Section{p.Hands(p.setup(), d.Reveal.Deal)}
	}
	var who ui.Section
	switch computers := p.Holders(p.setup(), Unclaimed(p.setup())); {
	case computers == "":
	case d.Reveal == nil:
		who = p.Line("The bot plays {who}, at the {level} level.", computers, StrategyName(d.Strategy))
	default:
		who = p.Line("The bot played {who}, at the {level} level.", computers, StrategyName(d.Strategy))
	}
	switch {
	case d.Board.Exists() && d.Board.Rolls >= len(p.View.Players):
		return nil
	case d.Board.Exists():
		return []ui.Section{who}
	case d.Reveal == nil:
		return []ui.Section{who, p.Seal(d.Seal)}
	}
	return append([]ui.Section{who, p.Hands(p.setup(), d.Reveal.Deal)}, p.Proof(d.Seal, d.Reveal.Proof)...)
}

// board lists a whole round, since computers play one in a moment.
func (d Dealt) board(p Painter) (latest []string, deduces bool) {
	entries := p.View.Entries[max(0, len(p.View.Entries)-max(3, len(p.View.Players))):]
	entries = slices.DeleteFunc(slices.Clone(entries), func(e clue.Entry) bool {
		return d.isBeforeMove(e, d.longestStill(p))
	})
	return d.story(p, entries, d.longestStill(p)), !p.Over && p.ChannelSees != stored.PlainSheet
}

// moveButtons are the moves that the game waits for.
func (d Dealt) moveButtons(p Painter) (buttons []chat.Button) {
	move := func(act dealer.Act, label i18n.Sentence) chat.Button {
		return p.Button(d.MoveID(p, action.MoveArgs{Act: act}), label)
	}
	switch d.Phase {
	case dealer.Opening:
		buttons = []chat.Button{ui.Primary(move(dealer.Suggest, "Suggest"))}
		if d.Board.Exists() {
			buttons = d.opening(p)
		}
		buttons = append(buttons, move(dealer.Accuse, "Accuse"))
	case dealer.Moving:
		buttons = append(buttons, ui.Primary(move(action.Look, "Pick a room")))
	case dealer.Arrived:
		buttons = append(buttons, ui.Primary(move(dealer.Suggest, "Suggest")),
			move(dealer.Accuse, "Accuse"), move(dealer.EndTurn, "End turn"))
	case dealer.Answering:
		buttons = append(buttons, ui.Primary(move(dealer.Show, "Show a card")))
	case dealer.Closing:
		buttons = append(buttons, ui.Primary(move(dealer.EndTurn, "End turn")), move(dealer.Accuse, "Accuse"))
	case dealer.Over:
		buttons = append(rematch(p), p.Button(action.Review.On(p), "Review"))
		if d.Board.Exists() {
			buttons = append(buttons, p.Button(action.Seal.On(p), "Seal"))
		}
	}
	if d.Paused {
		buttons = append(buttons, p.Button(action.Resume.On(p), "Resume"))
	}
	return buttons
}

func withLooks(p Painter, moves []chat.Button) []chat.Button {
	return append(moves, p.Button(action.Notebook.On(p), "Notebook"), p.Button(action.More.On(p), "More"))
}

func (d Dealt) panel(p Painter) []chat.Row { return ui.Rows(withLooks(p, d.moveButtons(p))...) }

// quick has the reader's own moves, and no one else's.
func (d Dealt) quick(p Painter) []chat.Button {
	var moves []chat.Button
	switch v := p.View; {
	case !p.Over && !d.Awaited().Has(v.Viewer):
	case d.Phase == dealer.Answering:
		hand, _ := v.Hand()
		for card := range (hand & d.Asked.Cards).All() {
			id := d.MoveID(p, action.MoveArgs{Act: dealer.Show, Cards: card.Set()})
			moves = append(moves, ui.Primary(p.Button(id, "Show {card}", v.Deck.Name(card))))
		}
	default:
		moves = d.moveButtons(p)
		if p.ReaderSees == stored.Odds && !p.Over {
			moves = append(moves, p.Button(action.Hint.On(p), "Hint"))
		}
	}
	return withLooks(p, moves)
}

func (d Dealt) extras(p Painter) (buttons []chat.Button) {
	if d.Board.Exists() {
		buttons = append(buttons, p.Button(action.Map.On(p), "Map as text"), p.Button(action.Seal.On(p), "Seal"))
	}
	if !p.Over {
		buttons = append(buttons, p.Button(action.Settings.On(p), "Settings"))
	}
	return buttons
}

func (d Dealt) welcome(p Painter, doc *ui.Doc) []chat.Row {
	doc.Add(slices.Concat(d.lead(p), d.footer(p))...)
	doc.Add(p.Line("Only you see replies like this one, unless you are sharing your screen."))
	return ui.OneRow(append(d.quick(p), p.dmButton()...)...)
}

// afterword has nothing for a post, since the finale already offers the rematch.
func (Dealt) afterword(p Painter, posted bool) []chat.Button {
	if posted {
		return nil
	}
	return rematch(p)
}

func rematch(p Painter) []chat.Button {
	if Unclaimed(p.setup()) == p.View.Seats() {
		return nil
	}
	return []chat.Button{ui.Primary(p.Button(action.Rematch.On(p), "Rematch"))}
}
