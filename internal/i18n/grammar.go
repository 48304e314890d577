package i18n

import (
	"cmp"
	"regexp"
	"strings"
)

// A Card is one of the classic cards in a language.
type Card struct {
	// Name may bracket its short form, as in "Salle de [Billard]".
	Name string `json:"name"`
	// Within is the name inside a sentence, if that differs.
	Within string `json:"within,omitempty"`
	// Gender picks the card's pattern in each form.
	Gender Gender `json:"gender"`
}

// A Gender is any class of nouns that take the same articles. It is empty for a name that the language does not know.
type Gender string

// A Form is what a translation asks for after a colon, as in {room:into}.
type Form string

// Patterns give a form for each gender, with {} for the name, like "in die {}".
type Patterns map[Gender]string

// A Join changes the word before a placeholder, where what follows calls for it, as "y" becomes "e" before "Inés".
type Join struct {
	Word    string         `json:"word"`
	Before  *regexp.Regexp `json:"before"`
	Becomes string         `json:"becomes"`
}

// SmallWords are what people type around the names of cards, as package match describes them.
type SmallWords struct {
	Fillers     string `json:"fillers"`
	WeakFillers string `json:"weak_fillers"`
	Cues        string `json:"cues"`
	Honorifics  string `json:"honorifics"`
	Titles      string `json:"titles"`
}

// SmallWords are the language's own.
func (p *Printer) SmallWords() SmallWords { return p.language.Small }

// A Noun is a card's name as its reader sees it.
type Noun struct {
	// English is what the English printer says, as for the label of a control.
	Name, English string
	// Boxed is set for a card of a known box. Any other takes no article.
	Boxed bool
}

// Nouns is an argument that a translation can put into a form.
type Nouns struct {
	List []Noun
	// Join is [Printer.And] or the like. If it is nil, bare names have only commas, and a form ends in "and".
	Join func(*Printer, []string) string
}

// CardName translates the English name of a classic card.
func (p *Printer) CardName(english string) (name string, translated bool) {
	card, translated := p.language.Cards[english]
	return card.Name, translated
}

// knownCards finds a language's cards by their full and short names.
func knownCards(cards map[string]Card) map[string]Card {
	known := map[string]Card{}
	for _, card := range cards {
		full, short := SplitShort(card.Name)
		card.Within = cmp.Or(card.Within, full)
		known[full], known[short] = card, card
	}
	return known
}

// SplitShort reads a name that may bracket its short form.
func SplitShort(name string) (full, short string) {
	before, rest, _ := strings.Cut(name, "[")
	inside, after, marked := strings.Cut(rest, "]")
	if !marked {
		return name, name
	}
	return before + inside + after, inside
}

// Names lists some cards, without articles.
func (p *Printer) Names(n Nouns) string { return p.inForm(n, "") }

func (p *Printer) inForm(n Nouns, form Form) string {
	names := make([]string, len(n.List))
	for i, noun := range n.List {
		names[i] = p.noun(noun, form)
	}
	switch {
	case n.Join != nil:
		return n.Join(p, names)
	case form != "":
		return p.And(names)
	}
	return strings.Join(names, ", ")
}

func (p *Printer) noun(n Noun, form Form) string {
	patterns := p.language.Forms[form]
	card, known := p.cards[n.Name]
	switch {
	case p.language.Tag == English:
		return cmp.Or(n.English, n.Name)
	case patterns == nil:
		return n.Name
	case known && n.Boxed && patterns[card.Gender] != "":
		return strings.Replace(patterns[card.Gender], "{}", card.Within, 1)
	}
	return strings.Replace(patterns[""], "{}", n.Name, 1)
}

// joined is a sentence's text up to a placeholder, as it reads before what is put there.
func (p *Printer) joined(text, next string) string {
	for _, j := range p.language.Joins {
		rest, ends := strings.CutSuffix(text, " "+j.Word)
		if ends && j.Before.MatchString(next) {
			return rest + " " + j.Becomes
		}
	}
	return text
}
