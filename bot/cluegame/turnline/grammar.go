package turnline

import (
	"slices"

	"cluebot/clue"
)

// A stage is how far a sentence has come. They are in the order of a turn.
type stage int

const (
	atStart stage = iota
	afterNumber
	afterSubject
	inCards
	// inFact and the next three read "Cy has Hall".
	inFact
	afterReveal
	afterNot
	afterFact
	// atAnswers is between two clauses of the answer.
	atAnswers
	afterDash
	afterSuggested
	atSuggester
	afterShown
	atShower
	// inPlayers has names that wait for their verb.
	inPlayers
	// afterBareNames has names that got none, and so showed.
	afterBareNames
	afterHad
	afterShowed
	atRecipient
	atCardSeen
	afterNobody
	atVerdict
	atAccuser
	atEnd
)

// mayEnd lists the stages at which a line can stop.
var mayEnd = []stage{inFact, afterNot, afterFact, atAnswers, afterBareNames, atVerdict, atEnd}

// A rule takes words in one of some roles, or no words if it has none.
type rule struct {
	on role
	to stage
	// do notes what the words say, and reports whether they fit.
	do func(*step) bool
}

// grammar is all that a line can say. A word that no rule takes is never passed over in silence.
var grammar = map[stage][]rule{
	atStart: {
		{number, afterNumber, nil},
		{public, atStart, (*step).publish},
		{colon | comma, atStart, nil},
		{player, afterSubject, (*step).nameSubject},
		{suggested, inCards, nil},
		{iSuggest, inCards, (*step).nameCaller},
		{accused, inCards, becomes(clue.Accusation)},
		{skipped, atEnd, becomes(clue.Skipped)},
		{link, inCards, (*step).isNoInitial},
		{card, inCards, (*step).suggestCard},
	},
	afterNumber: {{bullet | stop, atStart, nil}},
	afterSubject: {
		{colon | comma | dash | stop | turnOf, afterSubject, nil},
		{suggested, inCards, nil},
		{iSuggest, inCards, (*step).nameCaller},
		{accused, inCards, becomes(clue.Accusation)},
		{skipped, atEnd, becomes(clue.Skipped)},
		{passed, atEnd, (*step).guessSkip},
		{link, inCards, (*step).isNoInitial},
		{card, inCards, (*step).suggestCard},
		{has, inFact, becomes(clue.Has)},
		{lacks, inFact, becomes(clue.Lacks)},
		{oneOf, inFact, becomes(clue.OneOf)},
		{showed | showedMe, afterReveal, becomes(clue.Has)},
	},
	inCards: {
		{link | and | comma | colon | dash | stop | bullet, inCards, nil},
		{card, inCards, (*step).suggestCard},
	},

	inFact: {
		{link | comma | colon, inFact, nil},
		{and, inFact, (*step).joinAll},
		{or, inFact, (*step).joinAny},
		{card, inFact, (*step).stateCard},
		{not, afterNot, (*step).negate},
		{0, afterFact, nil},
	},
	afterReveal: {
		{link | colon, afterReveal, nil},
		{public, afterReveal, (*step).publish},
		{card, afterFact, (*step).stateCard},
	},
	afterNot: {{comma | stop, afterFact, nil}},
	afterFact: {
		{comma | stop | dash | participle, afterFact, nil},
		{public, atEnd, (*step).publish},
		{private, atEnd, func(t *step) bool { return !t.Public }},
	},

	atAnswers: {
		{comma | stop | and | colon | arrow, atAnswers, nil},
		{dash, afterDash, nil},
		{player, inPlayers, (*step).startList},
		{nobody | allPassed, afterNobody, (*step).nobodyShowed},
		{unknown, afterNobody, (*step).someoneShowed},
		{suggested, afterSuggested, nil},
		{showed | participle, afterShown, nil},
		{by, atSuggester, func(t *step) bool { return !t.named }},
		{by, atShower, nil},
	},
	// A dash also means nobody, so a name after it needs its verb.
	afterDash: {
		{player, inPlayers, func(t *step) bool { t.needsVerb = true; return t.startList() }},
		{nobody | allPassed, afterNobody, (*step).nobodyShowed},
	},
	afterSuggested: {{by, atSuggester, nil}},
	atSuggester:    {{player, atAnswers, (*step).nameSubject}},
	afterShown:     {{by, atShower, nil}},
	atShower:       {{player, inPlayers, (*step).startList}},
	inPlayers: {
		{player, inPlayers, (*step).extendList},
		{comma | each, inPlayers, nil},
		{and, inPlayers, (*step).joinAll},
		{suggested, atAnswers, (*step).listSuggested},
		{passed, atAnswers, (*step).listPassed},
		{showed, afterShowed, (*step).listShowed},
		{showedMe, afterShowed, func(t *step) bool { return t.listShowed() && t.nameCaller() }},
		{has, afterHad, func(t *step) bool { return t.isNoInitial() && t.listShowed() }},
		{0, afterBareNames, (*step).listStoodAlone},
	},
	afterBareNames: {
		{card, atAnswers, (*step).seeCard},
		{link | colon | arrow | dash, atCardSeen, nil},
		{stop, atAnswers, nil},
		{suggested, afterSuggested, nil},
	},
	afterHad: {
		{aCard, afterShowed, nil},
		{link, afterHad, nil},
		{card, afterShowed, (*step).seeCard},
	},
	afterShowed: {
		{aCard | each | participle | link, afterShowed, nil},
		{card, afterShowed, (*step).seeCard},
		{colon | arrow | dash | comma, atCardSeen, nil},
		{player, afterShowed, (*step).nameRecipient},
		{to, atRecipient, nil},
		{0, atAnswers, nil},
	},
	atRecipient: {{player, afterShowed, (*step).nameRecipient}},
	atCardSeen: {
		{link, atCardSeen, nil},
		{card, atAnswers, (*step).seeCard},
	},
	afterNobody: {
		{showed | has | aCard, afterNobody, nil},
		{card, atEnd, func(t *step) bool { t.Seen = t.card.Set(); return true }}, // to be refused, with its reason
		{0, atAnswers, nil},
	},

	atVerdict: {
		{comma | stop | and | colon | arrow | dash, atVerdict, nil},
		{by, atAccuser, nil},
		{right, atEnd, func(t *step) bool { t.Answered, t.Correct = true, true; return true }},
		{wrong, atEnd, func(t *step) bool { t.Answered = true; return true }},
	},
	atAccuser: {{player, atVerdict, (*step).nameSubject}},
	atEnd:     {{comma | stop, atEnd, nil}},
}

// A step is a rule being applied to some words, as one seat or card if they are a name.
type step struct {
	partial
	setup *clue.Setup
	// own is the seat of whoever typed the line.
	own   clue.Holder
	words span
	seat  clue.Holder
	card  clue.Card
	cost  int
}

func becomes(kind clue.Kind) func(*step) bool {
	return func(t *step) bool {
		t.Kind = kind
		return true
	}
}

// isNoInitial keeps "a" for Ann or the Axe, where either could stand.
func (t *step) isNoInitial() bool { return len(t.words.typed) > 1 }

func (t *step) guessSkip() bool {
	t.Kind, t.Guessed = clue.Skipped, true // they may have passed on the last suggestion
	return true
}

func (t *step) publish() bool {
	t.Public = true
	return true
}

func (t *step) setSubject(seat clue.Holder) bool {
	fits := seat != clue.Nobody && (!t.named || t.Holder == seat)
	t.Holder, t.named = seat, true
	return fits
}

func (t *step) nameSubject() bool { return t.setSubject(t.seat) }

func (t *step) nameCaller() bool { return t.setSubject(t.own) }

// nameRecipient takes whoever was shown the card for the suggester.
func (t *step) nameRecipient() bool {
	return (t.isNoInitial() || t.named) && t.setSubject(t.seat)
}

func (t *step) suggestCard() bool {
	deck := t.setup.Deck
	if t.Cards&deck.Groups()[deck.CategoryOf(t.card)] != 0 {
		return false
	}
	t.Cards |= t.card.Set()
	// "avec le" has lost its weapon, and names no Mme Leblanc.
	t.Guessed = t.Guessed || t.last == link && t.words.isCommon()
	if t.Cards.Len() == len(deck.Groups()) {
		t.stage = atAnswers
		if t.Kind == clue.Accusation {
			t.stage = atVerdict
		}
	}
	return true
}

// stateCard is wary, since a fact takes any number of cards, and so any stray word that looks like one.
func (t *step) stateCard() bool {
	isAlone := t.Cards == 0 && t.at == t.words.total
	t.Guessed = t.Guessed || t.words.Loose || t.words.isCommon() && !isAlone
	t.Cards |= t.card.Set()
	return true
}

func (t *step) joinAll() bool {
	t.joined = true
	return !t.either
}

func (t *step) joinAny() bool {
	t.either = true
	if t.Kind == clue.Has {
		t.Kind = clue.OneOf
	}
	return t.Cards != 0 && !t.joined
}

// negate reads German's "hat die Halle nicht".
func (t *step) negate() bool {
	fits := t.Kind == clue.Has && t.last == card && t.Cards.Len() == 1
	t.Kind = clue.Lacks
	return fits
}

func (t *step) nobodyShowed() bool {
	fits := !t.Answered
	t.Answered = true
	return fits
}

func (t *step) someoneShowed() bool {
	t.Literal = true
	return t.nobodyShowed()
}

func (t *step) startList() bool {
	t.list, t.joined, t.jumbled = 0, false, false
	return t.extendList()
}

func (t *step) extendList() bool {
	order := slices.Collect(t.setup.After(t.Holder))
	later := order[slices.Index(order, t.seat)+1:]
	t.jumbled = t.jumbled || slices.ContainsFunc(later, t.list.Has)
	fits := t.seat.IsSeat() && !(t.list | t.Shows | t.Passes).Has(t.seat)
	t.list |= t.seat.Set()
	return fits
}

func (t *step) listSuggested() bool { return t.list.Len() == 1 && t.setSubject(t.list.First()) }

// listPassed turns down "cy bo passed" wherever Cy, with no verb, could have shown.
func (t *step) listPassed() bool {
	t.Passes |= t.list
	return t.list.Len() == 1 || t.joined || !t.jumbled && t.setup.Rule == clue.FirstAnswers
}

func (t *step) addShowers() bool {
	fits := !t.Answered || t.Shows != 0
	t.Answered, t.Shows = true, t.Shows|t.list
	return fits
}

func (t *step) listShowed() bool {
	t.needsVerb = true
	return t.addShowers()
}

func (t *step) listStoodAlone() bool { return !t.needsVerb && t.last != and && t.addShowers() }

// seeCard gives a card to the players just named. A slip is not taken on trust, since "nope" is one for Rope.
func (t *step) seeCard() bool {
	from, isNew := t.list, !t.cardsSeen().Has(t.card)
	t.list, t.Guessed = 0, t.Guessed || t.words.Loose || t.words.roles&doubt != 0
	switch {
	case from.Len() == 1:
		t.SeenFrom[from.First()] = t.card.Set()
	case from == 0 || t.Seen != 0:
		return false
	default:
		t.Seen = t.card.Set()
	}
	return isNew
}
