package match

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// separators end a name, unless it is typed in full and has one in it.
const separators = ",;/|+，、；"

// A Span is a stretch of a phrase that is, or should have been, one name.
type Span struct {
	// Start and End are byte offsets.
	Start, End int
	// Meaning is zero for a word that means nothing.
	Meaning
}

// Scan splits a phrase into names, taking the longest at each point and skipping filler words.
func (m *Matcher) Scan(phrase string) []Span { return m.scan(phrase, true) }

// ScanApart is [Matcher.Scan], except that words join only to spell a whole name.
func (m *Matcher) ScanApart(phrase string) []Span { return m.scan(phrase, false) }

// Whole reads a phrase as one name, and skips none of its words. It is loose if that took a slip or a nickname's start.
func (m *Matcher) Whole(phrase string) (_ Meaning, loose bool) {
	s := m.newScanner(phrase, true)
	if len(s.tokens) == 0 {
		return Meaning{}, false
	}
	meaning, next := s.longest(0)
	if slices.ContainsFunc(s.tokens[next:], func(t token) bool { return t.word != "" }) {
		return Meaning{}, false
	}
	written, _ := s.literal(0)
	return meaning, next == 1 && !written.found() && !s.plain[0].found()
}

type scanner struct {
	*Matcher
	phrase    string
	tokens    []token
	plain     []Meaning
	joinParts bool
}

func (m *Matcher) newScanner(phrase string, joinParts bool) scanner {
	s := scanner{Matcher: m, phrase: phrase, tokens: tokenize(phrase), joinParts: joinParts}
	s.plain = make([]Meaning, len(s.tokens))
	for i, t := range s.tokens {
		if t.word != "" {
			s.plain[i] = m.plainly(t.word)
		}
	}
	return s
}

func (m *Matcher) scan(phrase string, joinParts bool) []Span {
	s := m.newScanner(phrase, joinParts)
	s.muteFillers()
	var spans []Span
	for i := 0; i < len(s.tokens); {
		meaning, next := s.longest(i)
		if t := s.tokens[i]; meaning.found() {
			spans = append(spans, Span{t.start, s.tokens[next-1].end, meaning})
		} else if t.word != "" && !s.isFiller(t.word) && !s.isWeakFiller(t.word) {
			spans = append(spans, s.unglue(t)...)
		}
		i = next
	}
	return spans
}

// muteFillers takes the meaning from "le" in "avec le poignard", where it is no Lead Pipe.
func (s *scanner) muteFillers() {
	var spoken language
	for i, t := range s.tokens {
		if !s.plain[i].found() {
			spoken |= s.weakFillers[t.word]
		}
		spoken |= s.cues[t.word]
	}
	for i, t := range s.tokens {
		leadsOn := i+1 < len(s.tokens) && s.tokens[i+1].word != ""
		if leadsOn && s.weakFillers[t.word]&spoken&^english != 0 {
			s.plain[i] = Meaning{}
		}
	}
}

// longestGlued bounds the work on a word that means nothing, in bytes.
const longestGlued = 60

// unglue cuts a word that means nothing into whole names, as in "plumropehall", or leaves it as it is.
func (s *scanner) unglue(t token) (spans []Span) {
	unknown := []Span{{Start: t.start, End: t.end}}
	if t.end-t.start > longestGlued {
		return unknown
	}
	for start, end := t.start, t.end; start < t.end; {
		key := foldWord(s.phrase[start:end])
		if len(key) < 3 {
			return unknown
		}
		if meaning := s.strongest(Alias, func(n *name) bool { return n.key == key }); meaning.found() {
			spans = append(spans, Span{start, end, meaning})
			start, end = end, t.end
		} else {
			_, size := utf8.DecodeLastRuneInString(s.phrase[start:end])
			end -= size
		}
	}
	return spans
}

// longest reads the name that starts at token i, and returns the token after it.
func (s *scanner) longest(i int) (Meaning, int) {
	written, next := s.literal(i)
	if following, _ := s.literal(next); written.found() && following.found() {
		return written, next
	}
	words, plain, ends := s.run(i)
	for n := len(words); n > 1 && ends[n-1] > next; n-- {
		meaning := s.exactly(words[:n], plain[:n])
		if !meaning.found() && s.joinParts {
			meaning = s.together(words[:n], plain[:n])
		}
		if meaning.found() {
			return meaning, ends[n-1]
		}
	}
	switch word := s.tokens[i].word; {
	case written.found():
		return written, next
	case s.plain[i].found() || word == "" || s.isFiller(word) || s.isWeakFiller(word):
		return s.plain[i], i + 1
	default:
		return s.loosely(word), i + 1
	}
}

// run lists the words from token i to the next separator, with the token after each.
func (s *scanner) run(i int) (words []string, plain []Meaning, ends []int) {
	for j := i; j < len(s.tokens) && len(words) < s.mostWords; j++ {
		t := s.tokens[j]
		if t.word != "" {
			words, plain, ends = append(words, t.word), append(plain, s.plain[j]), append(ends, j+1)
		} else if j == i || strings.Contains(separators, s.phrase[t.start:t.end]) {
			break
		}
	}
	return words, plain, ends
}

// literal finds the longest full name that is written out at token i, accents,
// punctuation and all. It tells apart the names that fold alike.
func (s *scanner) literal(i int) (meaning Meaning, next int) {
	if i >= len(s.tokens) || s.trailsWord(i) {
		return Meaning{}, i
	}
	next = i
	start := s.tokens[i].start
	for k := range s.names {
		n := &s.names[k]
		if n.Rank != Full {
			continue
		}
		end, ok := foldedPrefix(s.phrase[start:], n.Text)
		for j := next; ok && j < len(s.tokens) && s.tokens[j].end <= start+end; j++ {
			if s.tokens[j].end == start+end {
				meaning, next = Meaning{Things: n.Things}, j+1
			}
		}
	}
	return meaning, next
}

// trailsWord is true of punctuation that clings to what comes before it, and so starts no name.
func (s *scanner) trailsWord(i int) bool {
	t := s.tokens[i]
	if i == 0 || t.word != "" || s.tokens[i-1].end < t.start {
		return false
	}
	before := s.phrase[s.tokens[i-1].start:t.start]
	return !strings.Contains(separators, before) || strings.Contains(separators, s.phrase[t.start:t.end])
}

// foldedPrefix reports whether text starts with prefix in any case, and where that ends.
func foldedPrefix(text, prefix string) (end int, ok bool) {
	for _, want := range prefix {
		got, size := utf8.DecodeRuneInString(text[end:])
		if size == 0 || got != want && !strings.EqualFold(string(got), string(want)) {
			return 0, false
		}
		end += size
	}
	return end, true
}
