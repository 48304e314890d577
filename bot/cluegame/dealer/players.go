package dealer

import (
	"cmp"
	"context"
	"math"
	"slices"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/advisor"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// A Player is a way of playing. Apart from the dealer's strategies they are written here, and not drawn from
// the advisor's own model.
type Player string

// The players.
const (
	PaperPlayer    = Player(Paper)
	LogicianPlayer = Player(Logician)
	AdvisorPlayer  = Player(Advisor)
	// PlainAdvisor follows hints that read nothing into how the rivals play.
	PlainAdvisor Player = "plain-advisor"
	// TableAdvisor follows the hints of a real table, which allow for slips in the log.
	TableAdvisor Player = "table-advisor"
	// RoutelessAdvisor suggests and accuses as the advisor does, and walks as the logician does.
	RoutelessAdvisor Player = "routeless-advisor"
	// Tidy names an own card only in a solved category. The dice choose 30% of its rooms.
	Tidy Player = "tidy"
	// Casual also names one in any other category, 30% of the time. The dice choose 40% of its rooms.
	Casual Player = "casual"
	// Tester fills all categories but one from its hand. The dice choose half of its rooms.
	Tester Player = "tester"
	// Misleader names an own card, any card or a suspect, each a third of the time.
	Misleader Player = "misleader"
	// Forgetful is casual, and overlooks a third of the other players' turns.
	Forgetful Player = "forgetful"
	// Minimax asks whatever leaves the fewest envelopes after the worst answer.
	Minimax Player = "minimax"
	// Stubborn keeps two cards of its last suggestion, half of the time, and shows the first card that it can.
	Stubborn Player = "stubborn"
	// Closer names, in each category, the card in doubt that has the fewest possible holders.
	Closer Player = "closer"
	// Mixed is one of the four from tidy to misleader, drawn for each seat and game.
	Mixed Player = "mixed"
)

// Players lists them all.
func Players() []Player {
	return []Player{
		PaperPlayer, LogicianPlayer, AdvisorPlayer, PlainAdvisor, TableAdvisor, RoutelessAdvisor,
		Tidy, Casual, Tester, Misleader, Forgetful, Minimax, Stubborn, Closer, Mixed,
	}
}

// A seat is a player in one game.
type seat struct {
	Player
	odds *odds.Service
	seed seeded.Seed
}

func (p Player) sit(odds *odds.Service, seed seeded.Seed) seat {
	if p == Mixed {
		p = []Player{Tidy, Casual, Tester, Misleader}[seed%4]
	}
	return seat{p, odds, seed}
}

func (s seat) options(p Progress) advisor.Options {
	return advisor.Options{
		Seed: s.seed.Split(uint64(p.Step)), Board: p.Board,
		Plain: s.Player == PlainAdvisor, Slips: s.Player == TableAdvisor,
	}
}

func (s seat) choose(ctx context.Context, v clue.View, p Progress) (Move, error) {
	seed := s.options(p).Seed
	hand, _ := v.Hand()
	switch {
	case s.Player == RoutelessAdvisor && p.Board.Exists() && (p.Phase == Opening || p.Phase == Moving):
		return s.walkUnadvised(ctx, v, p)
	case s.isAdvised():
		return Advised(ctx, s.odds, v, p, s.options(p))
	case s.Player == PaperPlayer, s.Player == LogicianPlayer:
		return Strategy(s.Player).Choose(ctx, s.odds, v, p, seed)
	case s.Player == Stubborn && p.Phase == Answering:
		return Move{Act: Show, Seat: v.Viewer, Cards: (hand & p.Asked.Cards).First().Set()}, nil
	case p.Phase == Answering:
		return PaperMove(v, p, seed), nil
	case s.Player == Forgetful:
		v = v.With(slices.DeleteFunc(slices.Clone(v.Entries), func(e clue.Entry) bool {
			return e.IsTurn() && e.Holder != v.Viewer && s.seed.Split(1<<32+uint64(e.ID))%3 == 0
		}))
	}
	report, err := s.odds.Odds(ctx, odds.Query{View: v, Transient: true})
	if err != nil {
		return Move{}, err
	}
	move, suspects := Move{Act: Suggest, Seat: v.Viewer}, report.May(clue.Envelope)
	step, moves := Seek(v, p, suspects)
	var here clue.CardSet
	if p.Board.Exists() {
		here = p.Board.Here(v.Viewer)
	}
	switch {
	case suspects.Len() == len(v.Deck.Groups()):
		move.Act, move.Cards = Accuse, suspects
	case p.Phase == Closing:
		move.Act = EndTurn
	case moves:
		move = step
	case s.Player == Minimax:
		move.Cards, err = s.leastWorstCase(ctx, v, inRoom(v, hand|suspects, here), seed)
	case s.Player == Closer:
		move.Cards = inRoom(v, fewestHolders(v.Deck, report.Table, new(seed.Fast())), here)
	default:
		move.Cards = inRoom(v, s.ask(v, hand, suspects, new(seed.Fast())), here)
	}
	return move, err
}

func (p Player) isAdvised() bool {
	return p == AdvisorPlayer || p == PlainAdvisor || p == TableAdvisor || p == RoutelessAdvisor
}

// inRoom leaves no room among some cards but the one that the player is in, if any.
func inRoom(v clue.View, cards, here clue.CardSet) clue.CardSet {
	if here == 0 {
		return cards
	}
	return cards&^v.Deck.Rooms() | here
}

// walkUnadvised makes the logician's move.
// What it suggests in place, and any gamble short of a room, are the advisor's.
func (s seat) walkUnadvised(ctx context.Context, v clue.View, p Progress) (Move, error) {
	o := s.options(p)
	move, err := Logician.Choose(ctx, s.odds, v, p, o.Seed)
	stage := advisor.Answered
	switch {
	case err != nil:
		return move, err
	case move.Act == Suggest:
		stage = advisor.Entered
	case move.Act != Walk || p.Board.Walker(v.Viewer).Rooms(p.Board.Dice.Sum())&p.Board.Among(move.Cards) != 0:
		return move, nil
	}
	g, err := advisor.Guide(ctx, s.odds, p.Mark(v), o, stage)
	if stage == advisor.Entered || g.Accusation.Accuse {
		move = p.Follow(v.Viewer, g)
	}
	return move, err
}

func (s seat) ask(v clue.View, hand, suspects clue.CardSet, rng *seeded.Fast) (cards clue.CardSet) {
	var open, kept clue.CardSet
	for _, group := range v.Deck.Groups() {
		if (suspects & group).Len() > 1 {
			open |= group.First().Set()
		}
	}
	tested := seeded.Bit(rng, open)
	for _, e := range v.Entries {
		if s.Player == Stubborn && e.Kind == clue.Suggestion && e.Holder == v.Viewer {
			kept = e.Cards
		}
	}
	keeps := kept != 0 && rng.Unit() < 0.5
	dice := map[Player]float64{Tidy: 0.3, Casual: 0.4, Forgetful: 0.4, Tester: 0.5}[s.Player]
	for _, group := range v.Deck.Groups() {
		own, among := cmp.Or(hand&group, suspects&group), suspects&group
		switch lot := rng.Unit(); {
		case group == v.Deck.Rooms() && rng.Unit() < dice, s.Player == Misleader && lot < 1.0/3:
			among = group
		case keeps && group&tested == 0:
			among = kept & group
		case s.Player == Misleader:
			if lot < 2.0/3 {
				among = own
			}
		case open&group == 0, s.Player == Tester && group&tested == 0,
			(s.Player == Casual || s.Player == Forgetful) && lot < 0.3:
			among = own
		}
		cards |= seeded.Bit(rng, among)
	}
	return cards
}

// fewestHolders draws among the ties. In a solved category it names the envelope's card, which nobody can show.
func fewestHolders(deck *clue.Deck, t *solver.Table, rng *seeded.Fast) (cards clue.CardSet) {
	for _, group := range deck.Groups() {
		var byHolders [clue.MaxHolders + 1]clue.CardSet
		for card := range (group & t.May(clue.Envelope)).All() {
			byHolders[t.Possible[card].Len()] |= card.Set()
		}
		cards |= seeded.Bit(rng, cmp.Or(byHolders[:]...))
	}
	return cards
}

// leastWorstCase tries suggestions of some cards on a sample of deals.
func (s seat) leastWorstCase(
	ctx context.Context, v clue.View, usable clue.CardSet, seed seeded.Seed,
) (best clue.CardSet, err error) {
	const tries, dealt = 60, 120
	deals, err := s.odds.Deals(ctx, v, seed, dealt)
	slices.SortStableFunc(deals, func(a, b clue.Deal) int { return cmp.Compare(a[clue.Envelope], b[clue.Envelope]) })
	rng, fewest := seed.Fast(), math.MaxInt
	for range tries {
		var cards clue.CardSet
		for _, group := range v.Deck.Groups() {
			cards |= seeded.Bit(&rng, group&usable)
		}
		if worst := worstCase(v, deals, cards); worst < fewest {
			best, fewest = cards, worst
		}
	}
	return best, err
}

// worstCase counts the envelopes that fit the least telling answer. The deals are sorted by envelope.
func worstCase(v clue.View, deals []clue.Deal, cards clue.CardSet) (worst int) {
	var answers [clue.MaxHolders][clue.MaxCategories]struct {
		latest    clue.CardSet
		envelopes int
	}
	for i := range deals {
		by, shown := clue.Envelope, cards.First().Set()
		for seat := range v.After(v.Viewer) {
			if deals[i][seat]&cards != 0 {
				by, shown = seat, deals[i][seat]&cards
				break
			}
		}
		for card := range shown.All() {
			if a := &answers[by][v.Deck.CategoryOf(card)]; a.latest != deals[i][clue.Envelope] {
				a.latest, a.envelopes = deals[i][clue.Envelope], a.envelopes+1
				worst = max(worst, a.envelopes)
			}
		}
	}
	return worst
}
