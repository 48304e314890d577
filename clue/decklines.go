package clue

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cluebot/internal/i18n"
)

// A deckLine is blank, a heading, some cards, or a heading with cards.
type deckLine struct {
	heading, cards string
	// count is how many cards the heading says there are, or 0.
	count, indent              int
	bulleted, rule, afterBlank bool
}

func (l deckLine) isBlank() bool { return l.heading == "" && l.cards == "" }
func (l deckLine) isList() bool  { return !l.bulleted && len(splitList(l.cards)) > 1 }

// isPlain is true of a line that could be one card, a heading or a remark.
func (l deckLine) isPlain() bool {
	return l.heading == "" && l.cards != "" && !l.bulleted && !l.isList()
}

func headingLine(heading, cards string) deckLine {
	l := deckLine{cards: strings.TrimSpace(cards)}
	l.heading, l.count = bareHeading(heading)
	if strings.HasPrefix(l.cards, "[") {
		l.cards = unwrap(strings.TrimRight(l.cards, ",;"))
	}
	return l
}

func namesHeading(line string, is func(string) bool) bool {
	heading, _ := bareHeading(line)
	return is(heading)
}

var (
	// headingEnd is what stands between a heading and its cards in place of a colon.
	headingEnd = regexp.MustCompile(`\s[-–—]\s|\s*(?:=>?|->|→|[,;|\t?])\s*|\s(?:are|were|include|sind|sont|son):?\s`)
	// openingHeading is a question, bold words or one word in front of a list.
	openingHeading = regexp.MustCompile(`^¿?([^,;?]+)\?\s+(.+)|^\*\*([^*]+)\*\*\s+([^,;].*)|^(\S+)\s+(.+)`)
	// nextHeading may start another category in the same line.
	nextHeading = regexp.MustCompile(`[.;,|/]\s+((?:\pL+ )?\pL+)(?: ?:| (?:are|sind|sont|son) )`)
	// yamlKey is a key of a list of categories that is written in YAML.
	yamlKey = regexp.MustCompile(`^\s*(?:- +(?:name|category):(.*)|cards:(.*))`)
	// aboutDeck heads a line that describes the deck.
	aboutDeck = regexp.MustCompile(
		`(?i)^(name|title|deck|edition|game|theme|version|author|description|notes?|titel|titre|título|nom|nombre)$`)
	openComma = regexp.MustCompile(`[,;]\s*$`)
)

func newDeckLine(raw string) deckLine {
	if m := yamlKey.FindStringSubmatch(raw); m != nil {
		return headingLine(strings.TrimSpace(m[1]), m[2])
	}
	line := strings.Trim(strings.Join(strings.FieldsFunc(raw,
		func(r rune) bool { return r == '\ufeff' || r == '\u200b' }), ""), " \t\u00a0|")
	line = strings.ReplaceAll(line, "\u00a0", " ")
	if strings.Trim(TidyName(line), "-=_*`:|,;> ") == "" {
		return deckLine{rule: strings.ContainsAny(line, "-=")}
	}
	line, bulleted := cutMarkers(strings.TrimPrefix(line, "> "))
	heading, cards, hasColon := strings.Cut(line, ":")
	if strings.Count(heading, "**")%2 == 1 || strings.HasPrefix(heading, "__") {
		cards = strings.TrimLeft(cards, "*_")
	}
	if hasColon && (!bulleted || cards == "" || len(splitList(cards)) > 1 || namesHeading(heading, isHeading)) {
		return headingLine(heading, cards)
	}
	if namesHeading(line, isSureHeading) {
		return headingLine(line, "")
	}
	if end := headingEnd.FindStringIndex(line); end != nil && namesHeading(line[:end[0]], isSureHeading) {
		return headingLine(line[:end[0]], line[end[1]:])
	}
	if m := openingHeading.FindStringSubmatch(line); m != nil &&
		(m[5] == "" || isSureHeading(m[5])) && len(splitList(m[2]+m[4]+m[6])) > 1 && !bulleted {
		return headingLine(m[1]+m[3]+m[5], m[2]+m[4]+m[6])
	}
	isBold := strings.HasPrefix(line, "**") && unwrap(line) != line
	isMarked := strings.HasPrefix(line, "#") && strings.HasPrefix(strings.TrimLeft(line, "#"), " ") ||
		strings.HasPrefix(line, "==")
	if !bulleted && (isBold || isMarked) {
		return headingLine(line, "")
	}
	l := headingLine("", line)
	l.bulleted, l.indent = bulleted, len(raw)-len(strings.TrimLeftFunc(raw, unicode.IsSpace))
	return l
}

// cutAtHeadings gives each category in a paragraph a line of its own.
func cutAtHeadings(line string) (parts []string) {
	start := 0
	for _, m := range nextHeading.FindAllStringSubmatchIndex(line, -1) {
		if before := line[start:m[0]]; isHeading(line[m[2]:m[3]]) && strings.ContainsFunc(before, unicode.IsLetter) {
			if line[m[0]] == '.' {
				before += "."
			}
			parts, start = append(parts, before), m[2]
		}
	}
	return append(parts, line[start:])
}

// markBareHeadings finds the headings that only their place gives away.
func markBareHeadings(lines []deckLine) {
	var openers []int
	for i, line := range lines[:len(lines)-1] {
		next := lines[i+1]
		if line.heading != "" || line.isBlank() || line.isList() {
			continue
		}
		opensBlock := i == 0 || lines[i-1].isBlank() && !lines[i-1].rule
		switch {
		case line.bulleted && next.bulleted && next.indent > line.indent+1,
			!line.bulleted && (next.bulleted || opensBlock && (next.rule || namesHeading(line.cards, isHeading))),
			!line.bulleted && next.heading == "" && next.isList() &&
				(i == 0 || !openComma.MatchString(lines[i-1].cards)):
			lines[i] = headingLine(line.cards, "")
		case opensBlock && !line.bulleted && next.isPlain() && !followsHeading(lines[:i]):
			openers = append(openers, i)
		}
	}
	// Blocks are alike: if one has a heading, or all start with a plural or in capitals, then each starts
	// with its heading.
	headed := slices.ContainsFunc(lines, func(l deckLine) bool { return isHeading(l.heading) && l.cards == "" })
	alike := len(openers) > 1 && !slices.ContainsFunc(openers, func(i int) bool {
		return !standsOut(lines[i].cards, lines[i+1].cards)
	})
	for _, i := range openers {
		if alike || headed && standsOut(lines[i].cards, lines[i+1].cards) {
			lines[i] = headingLine(lines[i].cards, "")
		}
	}
}

func followsHeading(before []deckLine) bool {
	for _, line := range slices.Backward(before) {
		if !line.isBlank() {
			return line.cards == "" && isHeading(line.heading)
		}
	}
	return false
}

func isPlural(word string) bool {
	return strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss")
}

func standsOut(line, next string) bool {
	heading, count := bareHeading(line)
	inCapitals := func(s string) bool { return s == strings.ToUpper(s) && s != strings.ToLower(s) }
	return count > 0 || isPlural(heading) || inCapitals(line) && !inCapitals(next)
}

// A deckBlock is the lines of one category.
type deckBlock struct {
	heading string
	count   int
	lines   []deckLine
}

func gatherBlocks(lines []deckLine) (blocks []deckBlock) {
	blank, headed := false, false
	for _, line := range lines {
		if line.isBlank() {
			blank = true
			continue
		}
		if len(blocks) == 0 || line.heading != "" || blocks[len(blocks)-1].endsAt(line, blank, headed) {
			blocks = append(blocks, deckBlock{heading: line.heading, count: line.count})
		}
		if last := &blocks[len(blocks)-1]; line.cards != "" {
			last.lines = append(last.lines, line)
		}
		// A first heading may be a title, so it takes a known one or a second to count.
		blank, headed = false, headed || isHeading(line.heading) || line.heading != "" && len(blocks) > 1
	}
	return blocks
}

// endsAt reports whether a line without a heading starts another category.
func (b deckBlock) endsAt(line deckLine, afterBlank, headed bool) bool {
	if len(b.lines) == 0 {
		return false
	}
	last := b.lines[len(b.lines)-1]
	if last.bulleted && !line.bulleted || last.isList() && cutFullStop(last.cards) != last.cards {
		return true
	}
	if line.isList() {
		return afterBlank || !headed && b.heading == "" && !openComma.MatchString(last.cards) ||
			b.heading == "" && !last.isList()
	}
	return afterBlank && (!headed || last.isList() || last.bulleted != line.bulleted ||
		len(b.lines) > 1 && line.isPlain() && b.isTight())
}

// isTight is true where the cards so far had no blank lines between them.
func (b deckBlock) isTight() bool {
	return !slices.ContainsFunc(b.lines[1:], func(l deckLine) bool { return l.afterBlank })
}

// isTitle reports whether a block above the categories only introduces them.
func (b deckBlock) isTitle(rest []deckBlock) bool {
	if kindOfHeading(b.heading) != "" && len(b.lines) > 0 || isHeading(b.heading) || len(rest) < MinCategories {
		return false
	}
	if len(b.lines) == 0 || aboutDeck.MatchString(b.heading) && len(b.lines) == 1 {
		return true
	}
	isOneLine := len(b.lines) == 1 && !b.lines[0].bulleted
	return isOneLine && !b.lines[0].isList() && (b.heading == "" || hasSuspects(rest)) ||
		b.heading == "" && hasSuspects(rest) && len(b.lines) <= 2
}

func hasSuspects(blocks []deckBlock) bool {
	return slices.ContainsFunc(blocks, func(b deckBlock) bool { return kindOfHeading(b.heading) == suspectKind })
}

// readLists reads categories that are written as lines of text.
func readLists(raw []string) ([]Category, error) {
	var lines []deckLine
	for _, line := range raw {
		for _, part := range cutAtHeadings(line) {
			lines = append(lines, newDeckLine(part))
		}
	}
	markBareHeadings(lines)
	for i := 1; i < len(lines); i++ {
		lines[i].afterBlank = lines[i-1].isBlank()
	}
	blocks := gatherBlocks(lines)
	for len(blocks) > 0 && blocks[0].isTitle(blocks[1:]) {
		blocks = blocks[1:]
	}
	style := styleOf(blocks)
	var categories []Category
	for i, block := range blocks {
		cards, err := block.cards(style)
		if err != nil {
			return nil, err
		}
		isStray := block.heading == "" &&
			(len(cards) == 1 && len(blocks) > 1 || i > 0 && isHeading(blocks[i-1].heading) && block.lines[0].isPlain())
		if strings.EqualFold(block.heading, "players") && hasSuspects(blocks) {
			return nil, refuseStray(block.heading)
		}
		if isStray || aboutDeck.MatchString(block.heading) && len(cards) == 1 {
			return nil, refuseStray(block.lines[0].cards)
		}
		if err := checkCount(block.heading, block.count, len(cards)); err != nil {
			return nil, err
		}
		categories = append(categories, Category{block.heading, cards})
	}
	return categories, nil
}

func checkCount(heading string, stated, found int) error {
	if stated != 0 && stated != found {
		return i18n.Refuse("The heading “{typed}” counts {stated} cards, but {found} were read. "+
			"Check its list and the commas in it.", i18n.Typed(heading), stated, found)
	}
	return nil
}
