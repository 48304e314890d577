package scene

import (
	"context"
	"slices"
	"strings"
	"time"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
	"cluebot/internal/reasoning/advisor"
	"cluebot/internal/rules/dealer"
)

// Dealt is what everybody knows of a game that the bot deals and referees.
type Dealt struct {
	dealer.Progress
	Strategy dealer.Strategy
	Seal     string
	// Reveal is nil until the game is over.
	Reveal *dealer.Reveal
	// Mover made the latest move by hand, and Late is whose time ran out last.
	Mover  chat.UserID
	Late   clue.HolderSet
	Paused bool
	// Deadline is in Unix time, and 0 while no person's time runs.
	Deadline int64
}

// MoveID offers a move, and goes stale when the game moves on.
func (d Dealt) MoveID(game route.Aimer, move action.MoveArgs) chat.ControlID {
	move.Moment = route.At(d.Step)
	return action.Move.With(game, move)
}

func (d Dealt) status(p Painter) string {
	s := p.setup()
	var sentences []string
	say := func(sentence text.Sentence, args ...any) { sentences = append(sentences, p.Say(sentence, args...)) }
	if d.Late != 0 {
		say("Time ran out for {who}.", p.Holders(s, d.Late))
	}
	switch who := p.Holders(s, d.Awaited()); d.Phase {
	case dealer.Answering:
		say("Waiting for **{who}** to show {asker} a card.", who, p.Holder(s, d.Turn))
	case dealer.Closing:
		say("Waiting for **{who}** to accuse, or end the turn.", who)
	default:
		say("Next to play: **{who}**.", who)
	}
	switch {
	case d.Paused:
		say("Nobody has moved for a while, so the timer is paused.")
	case d.Deadline != 0:
		say("Time runs out {when}.", screen.Countdown(time.Unix(d.Deadline, 0)))
	}
	return strings.Join(sentences, " ")
}

// entry does not say that a card was shown while the game still waits for it.
func (d Dealt) entry(p Painter, e clue.Entry) string {
	if d.Phase == dealer.Answering && d.Asked.ID == e.ID {
		return p.Unanswered(p.setup(), e)
	}
	return p.Entry(p.setup(), e)
}

// lead is the round since the reader's last turn, whose move it is, and the reader's hand.
func (d Dealt) lead(p Painter) []render.Section {
	v := p.View
	var round render.Section
	turns := 0
	for _, e := range slices.Backward(v.Entries) {
		if e.Kind == clue.Hand || turns > len(v.Players) {
			break
		}
		round.Lines = slices.Insert(round.Lines, 0, d.entry(p, e))
		if e.IsTurn() {
			if turns++; e.Holder == v.Viewer {
				break
			}
		}
	}
	status := p.status()
	if _, seated := v.Hand(); seated {
		status.Lines = append(status.Lines, p.HandLine())
	}
	for _, e := range v.Entries {
		if e.Kind == clue.Has && e.Holder == clue.Envelope {
			status.Lines = append(status.Lines, p.Say("Your accusation was wrong. The envelope holds **{cards}**.", render.Cards(&v.Setup, e.Cards)))
		}
	}
	return []render.Section{round, status}
}

// HandLine tells the reader their hand.
func (p Painter) HandLine() string {
	if hand, _ := p.View.Hand(); hand != 0 {
		return p.Say("Your hand: {cards}.", render.Cards(p.setup(), hand))
	}
	return p.Say("You hold no cards.")
}

var strategyNames = map[dealer.Strategy]text.Sentence{dealer.Paper: "paper", dealer.Logician: "logician", dealer.Advisor: "advisor"}

// StrategyName names a computer's level.
func StrategyName(s dealer.Strategy) text.Phrase { return text.Later(strategyNames[s]) }

// footer names the computers, and gives the seal or what it sealed.
func (d Dealt) footer(p Painter) []render.Section {
	var who render.Section
	switch computers := p.Holders(p.setup(), Unclaimed(p.setup())); {
	case computers == "":
	case d.Reveal == nil:
		who = p.Line("The bot plays {who}, at the {level} level.", computers, StrategyName(d.Strategy))
	default:
		who = p.Line("The bot played {who}, at the {level} level.", computers, StrategyName(d.Strategy))
	}
	if d.Reveal == nil {
		return []render.Section{who, p.Seal(d.Seal)}
	}
	return append([]render.Section{who, p.Hands(p.setup(), d.Reveal.Deal)}, p.Proof(d.Seal, d.Reveal.Proof)...)
}

// board lists a whole round, since computers play one in a moment.
func (Dealt) board(p Painter) (entries int, deduces bool) {
	return max(3, len(p.View.Players)), !p.Over && p.Level != Log
}

// moveButtons are the moves that the game waits for.
func (d Dealt) moveButtons(p Painter) (buttons []chat.Button) {
	move := func(act dealer.Act, label text.Sentence) chat.Button {
		return p.Button(d.MoveID(p, action.MoveArgs{Act: act}), label)
	}
	switch d.Phase {
	case dealer.Opening:
		buttons = append(buttons, screen.Primary(move(dealer.Suggest, "Suggest")), move(dealer.Accuse, "Accuse"))
	case dealer.Answering:
		buttons = append(buttons, screen.Primary(move(dealer.Show, "Show a card")))
	case dealer.Closing:
		buttons = append(buttons, screen.Primary(move(dealer.EndTurn, "End turn")), move(dealer.Accuse, "Accuse"))
	case dealer.Over:
		buttons = append(rematch(p), p.Button(action.Review.On(p), "Review"))
	}
	if d.Paused {
		buttons = append(buttons, p.Button(action.Resume.On(p), "Resume"))
	}
	return buttons
}

func withLooks(p Painter, moves []chat.Button) []chat.Button {
	return append(moves, p.Button(action.Notebook.On(p), "Notebook"), p.Button(action.More.On(p), "More"))
}

func (d Dealt) panel(p Painter) []chat.Row { return screen.Rows(withLooks(p, d.moveButtons(p))...) }

// quick has the reader's own moves, and no one else's.
func (d Dealt) quick(p Painter) []chat.Button {
	var moves []chat.Button
	switch v := p.View; {
	case !p.Over && !d.Awaited().Has(v.Viewer):
	case d.Phase == dealer.Answering:
		hand, _ := v.Hand()
		for card := range (hand & d.Asked.Cards).All() {
			id := d.MoveID(p, action.MoveArgs{Act: dealer.Show, Cards: card.Set()})
			moves = append(moves, screen.Primary(p.Button(id, "Show {card}", v.Deck.Name(card))))
		}
	default:
		if moves = d.moveButtons(p); p.Help == Odds && !p.Over {
			moves = append(moves, p.Button(action.Hint.On(p), "Hint"))
		}
	}
	return withLooks(p, moves)
}

func (Dealt) extras(Painter) []chat.Button { return nil }

func (d Dealt) welcome(p Painter, doc *render.Doc) chat.Reply {
	doc.Add(slices.Concat(d.lead(p), d.footer(p))...)
	doc.Add(p.Line("Only you see replies like this one, unless you are sharing your screen."))
	return p.Reply(doc, screen.OneRow(append(d.quick(p), p.dmButton()...)...)...)
}

func (d Dealt) followHint(p Painter, advice advisor.Advice) []chat.Button {
	move, label := action.MoveArgs{Act: dealer.Suggest, Cards: advice.Suggestions[0].Cards, Go: true}, p.Say("Suggest that")
	if advice.Accusation.Accuse {
		move.Act, move.Cards, label = dealer.Accuse, advice.Accusation.Cards, p.Say("Accuse them")
	}
	if d.Allows(p.setup(), p.View.Viewer, move.Act) != nil {
		return nil
	}
	return []chat.Button{screen.Primary(screen.Named(d.MoveID(p, move), label))}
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
	return []chat.Button{screen.Primary(p.Button(action.Rematch.On(p), "Rematch"))}
}

// Prompt draws the message that calls on whoever must move.
func (s Studio) Prompt(ctx context.Context, printer *text.Printer, public Scene) (chat.Message, error) {
	public.Head = public.Head.SeenIn(public.Head.Channel)
	p, d := s.Painter(ctx, printer, public), public.Mode.(Dealt)
	lines, look := d.status(p), p.Button(action.Notebook.On(p), "Notebook")
	if d.Phase != dealer.Opening {
		lines = d.entry(p, d.Asked) + "\n" + lines
	}
	if d.Phase == dealer.Closing && d.Asked.Shows != 0 {
		look.Label = p.Say("See the card")
	}
	m := p.Notice(lines, screen.Rows(append(d.moveButtons(p), look)...)...).Messages[0]
	var mentions []string
	for seat := range d.Awaited().All() {
		// Whoever has just suggested, and was answered at once, is looking at the answer.
		if user := p.View.Players[seat].User; !d.Paused && (d.Phase != dealer.Closing || user != d.Mover) {
			m.Ping, mentions = append(m.Ping, user), append(mentions, screen.Mention(user))
		}
	}
	if len(mentions) > 0 {
		m.Content = p.Say("{who}, your move.", strings.Join(mentions, " ")) + "\n" + m.Content
	}
	return m, nil
}
