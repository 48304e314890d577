package clue

import (
	"slices"
	"strings"
	"unicode/utf8"

	"cluebot/internal/i18n"
	"cluebot/internal/match"
)

// maxPhraseLength leaves room for every card of the largest deck.
const maxPhraseLength = MaxCards * (MaxNameLength + len(", "))

// An AmbiguousError asks which card a word meant: it fits several, or it names
// a card that the deck lacks but has a relative of. It wraps a refusal.
type AmbiguousError struct {
	Word    string
	Choices []Choice
	refusal error
}

// A Choice is one answer to an [AmbiguousError].
type Choice struct {
	Card Card
	// Phrase is the whole input with the word replaced by the card's full name.
	Phrase string
}

func (e *AmbiguousError) Error() string { return e.refusal.Error() }

func (e *AmbiguousError) Unwrap() error { return e.refusal }

// A reading is a phrase, cut into the stretches that each name a card.
type reading struct {
	deck   *Deck
	phrase string
	spans  []match.Span
}

func (d *Deck) scan(phrase string) (reading, error) {
	phrase = TidyName(strings.ReplaceAll(strings.TrimSpace(phrase), "\n", ", "))
	if utf8.RuneCountInString(phrase) > maxPhraseLength {
		return reading{}, i18n.Refuse("That is more than {max} characters. Name just the cards.", maxPhraseLength)
	}
	r := reading{d, phrase, d.reader().Scan(phrase)}
	if len(r.spans) > MaxCards {
		return reading{}, i18n.Refuse("That is more than {max} names. Name just the cards.", MaxCards)
	}
	for _, span := range r.spans {
		if span.Things == 0 {
			return r, i18n.ToDecks.Refuse("“{typed}” is not a card in this deck. Check the spelling and the edition. "+
				"For another box, paste its cards with /clue deck.", i18n.Typed(r.text(span)))
		}
	}
	return r, nil
}

func (r reading) text(span match.Span) string { return r.phrase[span.Start:span.End] }

func isClear(span match.Span) bool { return !span.Absent && CardSet(span.Things).Len() == 1 }

// cards returns the cards named, or asks about the first word that is not clear.
func (r reading) cards() (CardSet, error) {
	var cards CardSet
	for _, span := range r.spans {
		if !isClear(span) {
			return 0, r.ask(span)
		}
		cards |= CardSet(span.Things)
	}
	return cards, nil
}

func (r reading) ask(span match.Span) error {
	e := &AmbiguousError{Word: r.text(span)}
	for c := range CardSet(span.Things).All() {
		e.Choices = append(e.Choices, Choice{c, r.replaced(span, c)})
	}
	var question i18n.Sentence = "“{typed}” could be {choices}. Say which."
	if span.Absent {
		question = "“{typed}” is not in this deck. Did you mean {choices}?"
	}
	e.refusal = i18n.Refuse(question, i18n.Typed(e.Word), i18n.Any(r.deck.Names(CardSet(span.Things))))
	return e
}

// replaced writes a card's name over a span, between commas if it would otherwise run into its neighbours.
func (r reading) replaced(span match.Span, c Card) string {
	before, name, after := r.phrase[:span.Start], r.deck.Name(c), r.phrase[span.End:]
	want := match.Span{
		Start: len(before), End: len(before) + len(name), Meaning: match.Meaning{Things: uint64(c.Set())},
	}
	if slices.Contains(r.deck.reader().Scan(before+name+after), want) {
		return before + name + after
	}
	parts := []string{strings.TrimRight(before, ", "), name, strings.TrimLeft(after, ", ")}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// Read reads any number of cards, in any order and with any separator. A phrase
// that names none gives the empty set. Where a word is not clear, the error is
// an [*AmbiguousError].
func (d *Deck) Read(phrase string) (CardSet, error) {
	r, err := d.scan(phrase)
	if err != nil {
		return 0, err
	}
	return r.cards()
}

// A Naming is the cards that some words could be the name of.
type Naming struct {
	Cards CardSet
	// StandIn is set where the words name a card that the deck lacks, and Cards are its relatives.
	StandIn bool
	// Loose is set where the word had to be taken for a slip.
	Loose bool
}

// Named reads words as the name of one card. Unlike [Deck.Read], it passes over none of them.
func (d *Deck) Named(words string) Naming {
	meaning, loose := d.reader().Whole(words)
	return Naming{CardSet(meaning.Things), meaning.Absent, loose}
}

// KnownPart takes the words that name no card out of a phrase. It returns what is left, and those words.
func (d *Deck) KnownPart(phrase string) (known string, unknown []string) {
	r, _ := d.scan(phrase) // it fails on the very words that are wanted
	var kept []string
	for _, span := range r.spans {
		if span.Things == 0 {
			unknown = append(unknown, r.text(span))
		} else {
			kept = append(kept, r.text(span))
		}
	}
	return strings.Join(kept, ", "), unknown
}

// ReadAmong reads exactly one card. A word that fits several means the one of
// them in among. A clear name is returned even if it is not in among.
func (d *Deck) ReadAmong(phrase string, among CardSet) (Card, error) {
	if i := slices.Index(d.names, phrase); i >= 0 {
		return Card(i), nil
	}
	r, err := d.scan(phrase)
	if err != nil {
		return 0, err
	}
	for i, span := range r.spans {
		if span.Things&uint64(among) != 0 {
			r.spans[i].Things &= uint64(among)
		}
	}
	switch cards, err := r.cards(); {
	case err != nil:
		return 0, err
	case cards == 0:
		return 0, i18n.Refuse("No card is named. Name one.")
	case cards.Len() > 1:
		return 0, i18n.Refuse("That names {names}. Name just one card.", i18n.All(d.Names(cards)))
	default:
		return cards.First(), nil
	}
}

// ReadOneOfEach reads one card of each category. A word that fits several cards
// means the one in the category that no other word supplies.
func (d *Deck) ReadOneOfEach(phrase string) (CardSet, error) {
	r, err := d.scan(phrase)
	if err != nil {
		return 0, err
	}
	cards, err := r.byCategory().cards()
	if err == nil {
		err = d.checkOneOfEach(cards)
	}
	if err != nil {
		return 0, err
	}
	return cards, nil
}

// byCategory narrows a reading to one card of each category, where it can.
func (r reading) byCategory() reading {
	if r.narrow() {
		return r
	}
	// "rev green hall" is a card short until "rev" is read by itself.
	if apart := (reading{r.deck, r.phrase, r.deck.reader().ScanApart(r.phrase)}); apart.narrow() {
		return apart
	}
	return r
}

// narrow keeps the meanings that give each span a category of its own and
// leave none out. If there are none it changes nothing, and returns false.
func (r reading) narrow() bool {
	groups := r.deck.groups
	if len(r.spans) != len(groups) {
		return false
	}
	var kept [MaxCategories]CardSet
	var place func(i int, used CardSet) bool
	place = func(i int, used CardSet) (fits bool) {
		if i == len(groups) {
			return true
		}
		for _, group := range groups {
			if cards := CardSet(r.spans[i].Things) & group &^ used; cards != 0 && place(i+1, used|group) {
				kept[i] |= cards
				fits = true
			}
		}
		return fits
	}
	if !place(0, 0) {
		return false
	}
	for i := range r.spans {
		r.spans[i].Things = uint64(kept[i])
	}
	return true
}
