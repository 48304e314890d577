package turnline

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/i18n"
)

// A partial is a reading of the words before at.
type partial struct {
	Reading
	stage stage
	at    int
	// last is the role of the words just taken.
	last role
	// named is set once the line says whose turn it is.
	named bool
	// list has the players of the clause at hand. It is jumbled if they are not in the order of answering.
	list    clue.HolderSet
	jumbled bool
	// joined and either are set by an "and" and an "or" in a list.
	joined, either bool
	// needsVerb is set where a name alone no longer says that its player showed.
	needsVerb bool
	// byCommonWord has the seats that were named by a word like "so" for Sophie.
	byCommonWord clue.HolderSet
}

// A lineSearch tries every way through the grammar. A way costs one for each strain:
// a word that could be a name taken for none, or a name in full cut up to find another in it.
type lineSearch struct {
	phrase
	next     clue.Holder
	cheapest map[partial]int
	// whole has the readings that place every word, and heads those that give up after the cards.
	whole, heads map[Reading]int
	furthest     partial
}

func search(p phrase, next clue.Holder) *lineSearch {
	s := &lineSearch{
		phrase: p, next: next, cheapest: map[partial]int{}, whole: map[Reading]int{}, heads: map[Reading]int{},
	}
	var start partial
	start.Kind, start.Holder = clue.Suggestion, next
	s.visit(start, 0)
	return s
}

func (s *lineSearch) visit(p partial, cost int) {
	s.work++
	if before, seen := s.cheapest[p]; seen && before <= cost || s.isSpent() {
		return
	}
	s.cheapest[p] = cost
	if f := s.furthest; cmp.Or(cmp.Compare(p.at, f.at),
		cmp.Compare(p.stage, f.stage), cmp.Compare(p.Cards.Len(), f.Cards.Len())) > 0 {
		s.furthest = p
	}
	if p.at == len(s.words) {
		s.finish(p, cost)
	}
	for _, r := range grammar[p.stage] {
		if r.on == 0 && p.last != link {
			s.apply(r, step{partial: p, cost: cost}, p.last)
		}
	}
	for _, words := range s.spansFrom(p.at) {
		t := step{partial: p, words: words, cost: cost}
		t.at = words.end
		s.passOver(t)
		for _, r := range grammar[p.stage] {
			s.take(r, t)
		}
	}
}

// passOver goes past words that are no part of any sentence. Only quotation marks go without a question.
func (s *lineSearch) passOver(t step) {
	switch roles := t.words.roles; {
	case roles&quote != 0:
		s.visit(t.partial, t.cost)
	case roles&doubt != 0 && t.stage <= inCards:
		t.Unplaced = t.words.typed
		s.visit(t.partial, t.cost+1)
	case roles&talk != 0:
		t.Guessed = true
		s.visit(t.partial, t.cost+1)
	}
}

// take applies a rule in each way that the words allow.
func (s *lineSearch) take(r rule, t step) {
	roles := r.on & t.words.roles
	if t.last == link {
		roles &= link | card // an article leads to its card
	}
	switch {
	case roles&player != 0:
		s.takePlayer(r, t)
	case roles&card != 0:
		t.Guessed = t.Guessed || t.words.StandIn || s.swallowsTalk(t.words)
		for t.card = range t.words.Cards.All() {
			strained := t
			strained.cost += s.strain(t.words, t.card)
			s.apply(r, strained, card)
		}
	case roles != 0:
		if roles&(link|and|by|to) != 0 && t.words.roles&(player|card) != 0 {
			t.cost++
			needsPlayer := t.Cards == 0 && !t.named || t.stage == atAnswers && !t.Answered
			t.Guessed = t.Guessed || needsPlayer && t.words.roles&player != 0
		}
		s.apply(r, t, roles&-roles)
	}
}

func (s *lineSearch) takePlayer(r rule, t step) {
	if s.inFullName[t.words.start] && !t.words.isPlayer {
		t.cost++
	}
	for t.seat = range t.words.seats.All() {
		named := t
		switch {
		case !t.words.isCommon():
		case len(t.words.typed) <= 2 && t.words.roles&doubt == 0:
			named.byCommonWord |= t.seat.Set()
		default:
			named.Guessed = true
		}
		s.apply(r, named, player)
	}
}

func (s *lineSearch) apply(r rule, t step, as role) {
	wasInCards := t.stage <= inCards
	t.setup, t.own, t.stage = s.setup, s.setup.SeatOf(s.caller.User.ID), r.to
	if r.do != nil && !r.do(&t) {
		return
	}
	t.last = as
	if wasInCards && (t.stage == atAnswers || t.stage == atVerdict) {
		s.keepHead(t.partial, t.cost)
	}
	s.visit(t.partial, t.cost)
}

// swallowsTalk is true of "non p" for Baronin von Porz.
func (s *lineSearch) swallowsTalk(name span) bool {
	for at := name.start; at < name.end && name.end > name.start+1; at++ {
		if !s.inFullName[at] && s.lookUp(s.word(at)).roles&(talk|doubt) != 0 {
			return true
		}
	}
	return false
}

// strain counts against a loose reading of a card: the words it swallows, or Rose as a slip for Rope.
func (s *lineSearch) strain(name span, c clue.Card) int {
	words := name.end - name.start
	s.work += words
	switch full := s.setup.Deck.Name(c); {
	case words == 1 && !name.isPlayer, strings.EqualFold(name.typed, full), abbreviates(name.typed, full):
		return 0
	case name.isPlayer:
		return words
	}
	return words - 1
}

// finish keeps a reading that has placed every word.
func (s *lineSearch) finish(p partial, cost int) {
	isOpen := p.last&(link|and|or|dash) != 0 && p.stage != atVerdict
	if !slices.Contains(mayEnd, p.stage) || isOpen || p.Unplaced != "" ||
		p.IsFact() && p.Cards == 0 || p.Public && !p.IsFact() {
		return
	}
	// Two letters are the usual short form for the next player, and for the one who showed.
	doubtful := p.byCommonWord &^ (p.Holder.Set() & s.next.Set())
	if doubtful != 0 && (doubtful != p.Shows || p.Shows.Len() > 1) {
		p.Guessed = true
	}
	if p.Kind == clue.Suggestion {
		p.Reading = p.settled(s.setup, p.last == stop)
	} else if p.Kind != clue.Accusation {
		p.Answered = true
	}
	s.keep(s.whole, p, cost)
}

// keepHead keeps the player and the cards, to ask about if the rest has no reading.
// It does not if the rest holds more than an answer, since that would be lost.
func (s *lineSearch) keepHead(p partial, cost int) {
	if p.Public {
		return
	}
	for at := p.at; at < len(s.words); at++ {
		s.work++
		m := s.lookUp(s.word(at))
		if m.roles == card && m.Cards&p.Cards == 0 && !m.Loose || m.roles&accused != 0 {
			return
		}
	}
	if p.Unplaced == "" && p.at < len(s.words) {
		p.Unplaced = strings.TrimLeft(s.text(p.at, len(s.words)), ",. ")
	}
	p.Guessed = p.Guessed || p.byCommonWord&^s.next.Set() != 0
	s.keep(s.heads, p, cost)
}

// keep gives an accusation that names no player to each of them, for the user to choose.
func (s *lineSearch) keep(readings map[Reading]int, p partial, cost int) {
	holders := p.Holder.Set()
	if p.Kind == clue.Accusation && !p.named {
		holders = s.setup.Seats()
	}
	for p.Holder = range holders.All() {
		if before, seen := readings[p.Reading]; !seen || cost < before {
			readings[p.Reading] = cost
		}
	}
}

// readings lists what is worth offering. If nothing that places every word is sure, the head is a way out.
func (s *lineSearch) readings() []Reading {
	whole, heads := plainest(s.whole), plainest(s.heads)
	switch {
	case len(whole) == 0:
		return heads
	case slices.ContainsFunc(whole, Reading.isSure):
		return whole
	}
	for _, head := range heads {
		if head.isSure() && !slices.ContainsFunc(whole, head.isSameTurn) {
			whole = append(whole, head)
		}
	}
	return whole
}

// plainest keeps the cheapest readings, each once. It comes before the rules are applied, so that a slip
// is refused, and not explained away by a strained reading. Guesses alone do not shut out the next cheapest.
func plainest(costs map[Reading]int) []Reading {
	if len(costs) == 0 {
		return nil
	}
	upTo := func(most int) []Reading {
		return slices.DeleteFunc(slices.Collect(maps.Keys(costs)), func(r Reading) bool { return costs[r] > most })
	}
	least := slices.Min(slices.Collect(maps.Values(costs)))
	kept := upTo(least)
	if !slices.ContainsFunc(kept, Reading.isSure) {
		kept = upTo(least + 1)
	}
	slices.SortFunc(kept, func(a, b Reading) int {
		return cmp.Or(cmp.Compare(a.Shows.Len(), b.Shows.Len()), cmp.Compare(a.Holder, b.Holder),
			cmp.Compare(a.Cards, b.Cards), cmp.Compare(a.Shows, b.Shows), cmp.Compare(a.Seen, b.Seen),
			strings.Compare(a.sortKey(), b.sortKey()))
	})
	return slices.CompactFunc(kept, Reading.isSameTurn)
}

// whyStuck explains a turn without a reading, by the word at which the best attempt stopped.
func (s *lineSearch) whyStuck() error {
	p, deck := s.furthest, s.setup.Deck
	var word string
	if p.at < len(s.words) {
		word = s.word(p.at)
	}
	var why error
	switch m := s.lookUp(word); {
	case p.stage == afterReveal: // as likely a turn that starts with its answer
	case p.IsFact() && word == "":
		why = i18n.Refuse("No card is named. Name at least one.")
	case p.IsFact():
		why = i18n.Refuse("“{typed}” has no place in a fact. Give only what is certain: a player, has or lacks, "+
			"and the cards.", i18n.Typed(word))
	case p.stage == atStart && m.Cards == 0 && word != "" && !s.isMark(p.at):
		_, why = Holder(s.caller, s.setup, word)
		if !IsMe(word) && word[0] != '<' {
			why = i18n.Refuse("“{typed}” is neither a card nor a player in this game. Check the spelling.",
				i18n.Typed(word))
		}
	case p.stage <= inCards && m.Cards == 0 && s.completesCards(p): // the word is at fault, and no card is missing
	case p.stage <= inCards:
		named := deck.Names(p.Cards)
		if m.roles&^card == 0 && m.Cards.Len() <= 1 {
			named = append(named, word)
		}
		_, why = deck.ReadOneOfEach(strings.Join(named, ", "))
	}
	if i18n.IsRefusal(why) {
		return why
	}
	return i18n.Refuse("“{typed}” does not fit there. Give the cards, then who showed one (- for nobody, ? "+
		"if not known), then the card if you saw it.", i18n.Typed(cmp.Or(word, s.word(len(s.words)-1))))
}

// completesCards reports whether the words still to come name a card of each category that is missing.
func (s *lineSearch) completesCards(p partial) bool {
	cards := p.Cards
	for at := p.at; at < len(s.words); at++ {
		cards |= s.lookUp(s.word(at)).Cards
	}
	return !slices.ContainsFunc(s.setup.Deck.Groups(), func(group clue.CardSet) bool { return group&cards == 0 })
}
