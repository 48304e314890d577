package clue

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	// marker is a bullet, a number, a tick box or an emoji's code in front of a name.
	marker = regexp.MustCompile(`^(?:[-*+–—>]\s+|[•·◦▪●○‣☐☑☒✅✓✔✗✘❌□■⬜🔲]\x{fe0f}?\s*|[\[(][ xX✓✔_]?[\])]\s*|` +
		`(?:\(?\d{1,2}\)|\d{1,2}(?:\.\d{1,2})*\.|\d{1,2}(?:\.\d{1,2})+|\d{1,2} [-–]|#\d{1,2}|\(?[a-zA-Z]\)|[a-z]\.|I{2,3}\.|IV\.)\s+|<?a?:\w+:(?:\d+>)?\s+|\d{1,2}\x{fe0f}?\x{20e3}\s*)`)
	// tightMarker has no space after it.
	tightMarker = regexp.MustCompile(`^(?:\d{1,2}[.)]|-)(\pL.*)`)
	// trailingMark is a tick box or a line to write on.
	trailingMark = regexp.MustCompile(`(?:\s*(?:\[[ xX✓]?\]|[☐☑☒✅✓✔□]\x{fe0f}?)|\s+_{2,}|\s*\.{4,})+$`)
	// abbreviated ends in a full stop of its own.
	abbreviated = regexp.MustCompile(`(?:^|[\s.])(?:\p{Lu}|Jr|Sr|Dr|Mr|Mrs|St|Inc|Co|Ltd|Esq|Ave|Rd|Bros)\.$|\.\.$`)
	// statedCount is the number of cards in a heading.
	statedCount = regexp.MustCompile(
		`(?i)\s*[(\[]\s*[x×]?(\d{1,2})[\pL ]*[)\]]$|(?:\s+[x×]|,\s*|\s[-–—]\s)(\d{1,2})(?: (?:cards?|karten|cartes|cartas))?$`)
	leadingCount = regexp.MustCompile(`(?i)^(?:(?:the|die|les|los|las) )?(\d{1,2}) (.+)|^(.+) (\d{1,2})$`)
	pictures     = regexp.MustCompile(`^[\p{So}\x{fe0f}\x{200d}\s]+|[\p{So}\x{fe0f}\x{200d}\s]+$`)
)

// closers gives the marks that may end what another began.
var closers = map[rune]string{
	'"': `"`, '\'': "'", '“': "”", '„': "“”", '‘': "’", '«': "»",
	'»': "«", '`': "`", '*': "*", '_': "_", '[': "]", '(': ")",
}

// cutMarkers takes the bullets, numbers and boxes off the front of a line.
func cutMarkers(line string) (rest string, found bool) {
	for rest = line; marker.MatchString(rest); {
		rest = rest[len(marker.FindString(rest)):]
	}
	rest = tightMarker.ReplaceAllString(rest, "$1")
	if rest == "" {
		return line, false
	}
	return rest, rest != line
}

// unwrap takes off the quotes, emphasis or brackets around the whole of a name.
func unwrap(name string) string {
	for {
		first, head := utf8.DecodeRuneInString(name)
		last, tail := utf8.DecodeLastRuneInString(name)
		if len(name) <= head+tail || first == '(' || !strings.ContainsRune(closers[first], last) {
			return name
		}
		inner := name[head : len(name)-tail]
		// Quotes that close early are around several names. An apostrophe has a letter after it.
		if closed := string(last); strings.Contains(inner, closed+",") || strings.Contains(inner, closed+" ") {
			return name
		}
		name = strings.TrimSpace(inner)
	}
}

func cutFullStop(name string) string {
	if len(name) == 1 || abbreviated.MatchString(name) {
		return name
	}
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimSuffix(name, "."), "。"))
}

// bareCard is a card's name without what was written around it.
func bareCard(name string) string {
	name, _ = cutMarkers(TidyName(name))
	return unwrap(cutFullStop(trailingMark.ReplaceAllString(strings.TrimRight(name, ",; "), "")))
}

// bareHeading is a heading without its decoration, and the number of cards that it states, or 0.
func bareHeading(heading string) (_ string, count int) {
	heading = unwrap(strings.Trim(TidyName(heading), "#*_=-~: "))
	if plain := pictures.ReplaceAllString(heading, ""); plain != "" {
		heading = strings.Trim(plain, "*_ ")
	}
	var digits string
	if m := statedCount.FindStringSubmatch(heading); m != nil && m[0] != heading {
		heading, digits = strings.Trim(strings.TrimSuffix(heading, m[0]), "*_ "), m[1]+m[2]
	} else if m := leadingCount.FindStringSubmatch(heading); m != nil && isSureHeading(m[2]+m[3]) {
		heading, digits = m[2]+m[3], m[1]+m[4]
	}
	count, _ = strconv.Atoi(digits) // none is 0
	return heading, count
}

// splitList cuts at commas and their like or, where there are none, at weaker marks.
func splitList(list string) (items []string) {
	for _, marks := range []string{",;，、\t|", "•·"} {
		items = splitOutsideQuotes(list, marks)
		if len(items) > 1 {
			break
		}
	}
	return items
}

func splitOutsideQuotes(list, marks string) (items []string) {
	start, quotedTo, before := 0, 0, ' '
	add := func(end int) {
		if item := TidyName(list[start:end]); item != "" {
			items = append(items, item)
		}
	}
	for i, r := range list {
		switch after := i + utf8.RuneLen(r); {
		case i < quotedTo:
		case strings.ContainsRune(marks, r):
			add(i)
			start = after
		case closers[r] != "" && r != '*' && r != '_' && (before == ' ' || i == start):
			// No name is longer, so an unclosed quote costs little.
			if end := strings.IndexAny(list[after:min(len(list), after+4*MaxNameLength)], closers[r]); end >= 0 {
				quotedTo = after + end + 1
			}
		}
		before = r
	}
	add(len(list))
	return items
}
