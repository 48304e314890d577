package clue

import (
	"regexp"
	"slices"
	"strings"
)

const (
	// quotedName is taken as it stands, commas and all.
	quotedName = `"[^"]+"|“[^”]+”|„[^“]+“|«[^»]+»`
	bullet     = `(?:[-*+–—>]\s+|[•·◦▪●○‣☐□]\s*|\[[ xX]?\]\s*|\(?\d{1,2}[.)]\s+)`
)

var (
	heading  = regexp.MustCompile(`^` + bullet + `?(` + quotedName + `|[^,;:："“„«]+?)\s*[:：]\**`)
	listItem = regexp.MustCompile(`\s*` + bullet + `?(?:` + quotedName + `)\s*(?:[,;，、]|$)|[^,;，、]+`)
	quoted   = regexp.MustCompile(`^(?:` + quotedName + `)$`)
	// lead is what comes before a name: a bullet, with or without its space, or the "and" that ends a list.
	lead = regexp.MustCompile(`^(?:` + bullet + `+|(?:and|und|et|y|&) |(?:\d{1,2}[.)]|[-*])(\pL))`)
	// fullStop is too far from the start of its word to end an abbreviation.
	fullStop = regexp.MustCompile(`(\pL{4})\.$`)
	// headingTrim is emphasis, and a count of the cards.
	headingTrim = regexp.MustCompile(`^[#*_ ]+|[*_ ]*(\(\d+\))?[*_ ]*$`)
	// oddName has more than a name usually does: a sign, a figure, an "and", or five words.
	oddName = regexp.MustCompile(
		`[^\pL\pM .'’-]|\s-|-\s|^\PL|\s(?i:and|or|und|et|y|etc)(\s|\.|$)|^(?i:etc)\b|(\s\S+){4}`)
)

// A cardList is one category of a [DeckForm].
type cardList struct {
	kind   cardKind
	name   string
	headed bool
	// lines have the names as they were typed.
	lines       [][]string
	endsInComma []bool
}

func splitLines(text string) (lines []string) {
	// A tab follows a bullet, or parts the cells of a row.
	text = strings.NewReplacer(".\t", ". ", ")\t", ") ", "•\t", "• ", "-\t", "- ", "\t", ", ").Replace(text)
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if tidy := strings.TrimLeft(TidyName(line), ", "); tidy != "" {
			lines = append(lines, tidy)
		}
	}
	return lines
}

func newCardList(lines []string, kind cardKind) cardList {
	l := cardList{kind: kind}
	first, rest := lines[0], lines[1:]
	if found := heading.FindStringSubmatch(first); found != nil {
		l.name, first = categoryName(found[1]), first[len(found[0]):]
	} else if word := readHeading(first); word.sure && word.kind == kind {
		l.name, first = categoryName(first), ""
	}
	l.headed = l.name != ""
	for _, line := range slices.Concat([]string{first}, rest) {
		var items []string
		for _, item := range listItem.FindAllString(line, -1) {
			if name := strings.Trim(item, " ,;，、"); name != "" {
				items = append(items, name)
			}
		}
		if len(items) > 0 {
			l.lines = append(l.lines, items)
			l.endsInComma = append(l.endsInComma, strings.TrimRight(line, ",;，、") != line)
		}
	}
	return l
}

func categoryName(typed string) string {
	if quoted.MatchString(typed) {
		return bareName(typed)
	}
	name := headingTrim.ReplaceAllString(typed, "")
	for _, usual := range usualNames {
		if strings.EqualFold(name, usual) || strings.EqualFold(name, usual+"s") {
			return usual
		}
	}
	return name
}

// bareName is a name without what was written around it.
func bareName(typed string) string {
	name := lead.ReplaceAllString(typed, "$1")
	if letters := []rune(name); quoted.MatchString(name) {
		return string(letters[1 : len(letters)-1])
	}
	return fullStop.ReplaceAllString(name, "$1")
}

func (l cardList) cards() (cards []string) {
	for _, typed := range slices.Concat(l.lines...) {
		cards = append(cards, bareName(typed))
	}
	return cards
}

// oddCards lists those that look unlike a name, and those at a line end that may have cut one in two.
func (l cardList) oddCards() (odd []string) {
	isCutAfter := func(line int) bool {
		return line >= 0 && line+1 < len(l.lines) && !l.endsInComma[line] && len(l.lines[line])+len(l.lines[line+1]) > 2
	}
	isAlone := len(l.cards()) == 1
	for y, line := range l.lines {
		for x, typed := range line {
			name := bareName(typed)
			isCut := x == 0 && isCutAfter(y-1) || x == len(line)-1 && isCutAfter(y)
			isOdd := isCut || isAlone || oddName.MatchString(name) || readHeading(name).kind != ""
			if isOdd && !quoted.MatchString(typed) {
				odd = append(odd, TidyName(name))
			}
		}
	}
	return odd
}

// mayStartWithHeading is true of a column whose first line is neither a known card nor marked as a card.
func (l cardList) mayStartWithHeading() bool {
	if l.headed || len(l.lines) < 2 || len(l.lines[0]) > 1 || l.endsInComma[0] {
		return false
	}
	first := l.lines[0][0]
	return bareName(first) == first && kindOfCard(first) == ""
}
