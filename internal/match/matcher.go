package match

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A Rank says how strong a claim a name has on what was typed.
type Rank int

// The ranks, strongest first.
const (
	// Full is the name of a thing. Typed as it is written, it always wins.
	Full Rank = iota
	// Spelling is another form of the full name.
	Spelling
	// Alias is a nickname or a translation.
	Alias
	// Absent names something that is not on offer, so that it is not mistaken for what is.
	Absent
)

// A Name is one way to call a thing.
type Name struct {
	Text string
	Rank Rank
	// Things has one bit for each thing named. For an [Absent] name, they are the ones to offer in its place.
	Things uint64
}

type name struct {
	Name
	words []string
	key   string
}

// A Matcher finds names in phrases. It is safe for concurrent use.
type Matcher struct {
	*Vocabulary
	names []name
	// people are the things that have a title in some name.
	people    uint64
	mostWords int
}

// New prepares a list of names.
func New(names []Name, small *Vocabulary) *Matcher {
	m := &Matcher{Vocabulary: small}
	umlauts := strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "Ä", "ae", "Ö", "oe", "Ü", "ue")
	for _, n := range names {
		m.add(n)
		if spelt := umlauts.Replace(n.Text); spelt != n.Text {
			m.add(Name{spelt, max(n.Rank, Spelling), n.Things})
		}
	}
	return m
}

func (m *Matcher) add(n Name) {
	words := Words(n.Text)
	m.names = append(m.names, name{n, words, strings.Join(words, "")})
	m.mostWords = max(m.mostWords, len(words)+1)
	if len(words) > 1 && m.isTitle(words[0]) {
		m.people |= n.Things
	}
}

// A Meaning is what some words could stand for.
type Meaning struct {
	// Things has one bit for each candidate.
	Things uint64
	// Absent is set when the words name something that is not on offer. Things then holds its near relatives.
	Absent bool
}

func (m Meaning) found() bool { return m.Things != 0 || m.Absent }

// where gathers the names of ranks from to to that pass a test.
func (m *Matcher) where(from, to Rank, test func(*name) bool) (meaning Meaning) {
	for i := range m.names {
		if n := &m.names[i]; n.Rank >= from && n.Rank <= to && test(n) {
			meaning.Things |= n.Things
			meaning.Absent = meaning.Absent || n.Rank == Absent
		}
	}
	return meaning
}

// strongest gathers the names that pass a test, of the best rank that has any.
func (m *Matcher) strongest(to Rank, test func(*name) bool) (meaning Meaning) {
	for rank := Full; rank <= to && !meaning.found(); rank++ {
		meaning = m.where(rank, rank, test)
	}
	return meaning
}

// plainly reads one word as a name, a word of a name, or the start of one.
func (m *Matcher) plainly(word string) Meaning {
	isWhole := func(n *name) bool { return n.key == word }
	if whole := m.strongest(Spelling, isWhole); whole.found() || m.isFiller(word) {
		return whole
	}
	if part := m.where(Full, Spelling, func(n *name) bool { return slices.Contains(n.words, word) }); part.found() {
		return part
	}
	// Two letters are for the telling word of a name: "co" is not Colonel, nor "ro" Room.
	begun := m.where(Full, Spelling, func(n *name) bool {
		return slices.ContainsFunc(n.words, func(w string) bool {
			return strings.HasPrefix(w, word) && !m.isFiller(w) && (len(word) > 2 || !m.isTitle(w))
		}) || len(word) > 2 && strings.HasPrefix(n.key, word)
	})
	begun.Things |= m.where(Alias, Alias, isWhole).Things
	return begun
}

// loosely reads a word that has no plain meaning.
func (m *Matcher) loosely(word string) Meaning {
	if absent := m.where(Absent, Absent, func(n *name) bool { return n.key == word }); absent.found() {
		return absent
	}
	begun := m.where(Full, Alias, func(n *name) bool {
		return (n.Rank != Alias || len(word) > 2) && strings.HasPrefix(n.key, word) && !m.isFiller(n.words[0])
	})
	if begun.found() {
		return begun
	}
	// Alone, a slip in three letters is as likely to be another word.
	for allowed := 1; allowed < tooFar && utf8.RuneCountInString(word) > 3; allowed++ {
		isNear := func(w string) bool { return !m.isFiller(w) && slips(word, w) <= allowed }
		near := m.where(Full, Spelling, func(n *name) bool {
			return isNear(n.key) || slices.ContainsFunc(n.words, isNear)
		})
		for rank := Alias; rank <= Absent && !near.found(); rank++ {
			near = m.where(rank, rank, func(n *name) bool { return isNear(n.key) })
		}
		if near.found() {
			return near
		}
	}
	return m.titled(word)
}

// titled reads a title, or its start, that has run into a person's name, as in "profplum".
func (m *Matcher) titled(word string) Meaning {
	const shortestName, longestTitle = 4, len("mademoiselle")
	for cut := 2; cut <= min(longestTitle, len(word)-shortestName); cut++ {
		title, rest := word[:cut], word[cut:]
		meaning := m.strongest(Absent, func(n *name) bool {
			last := len(n.words) - 1
			return n.Things&m.people != 0 && last >= 0 && n.words[last] == rest &&
				(m.isHonorific(title) || m.isTitle(n.words[0]) && strings.HasPrefix(n.words[0], title))
		})
		if meaning.found() {
			return meaning
		}
	}
	return Meaning{}
}

// exactly reads several words as one whole name.
func (m *Matcher) exactly(words []string, plain []Meaning) Meaning {
	key := strings.Join(words, "")
	return m.strongest(Absent, func(n *name) bool {
		// A name may be split anywhere, unless a piece means something else: "ro pe" is two names.
		return n.key == key && (slices.Equal(n.words, words) || !slices.ContainsFunc(plain, n.isRuledOutBy))
	})
}

// together reads several words as parts of one name, in their order. plain has each word's meaning alone.
func (m *Matcher) together(words []string, plain []Meaning) Meaning {
	// Initials alone, as in "p p", are as likely to be two names.
	areInitials := !slices.ContainsFunc(words, func(w string) bool { return len(w) > 1 })
	if areInitials || !slices.ContainsFunc(words, func(w string) bool { return !m.isFiller(w) }) {
		return Meaning{}
	}
	for _, fits := range []func(typed, word string) bool{isSame, isStart, isNearly} {
		test := func(n *name) bool {
			if m.isHonorific(words[0]) && n.Things&m.people != 0 && m.follows(n, words[1:], plain[1:], fits) {
				return true
			}
			return m.follows(n, words, plain, fits)
		}
		meaning := m.where(Full, Spelling, test)
		if !meaning.found() {
			meaning = m.strongest(Absent, test)
		}
		if meaning.found() {
			return meaning
		}
	}
	return Meaning{}
}

func isSame(typed, word string) bool   { return typed == word }
func isStart(typed, word string) bool  { return strings.HasPrefix(word, typed) }
func isNearly(typed, word string) bool { return isStart(typed, word) || slips(typed, word) < tooFar }

func (n *name) isRuledOutBy(word Meaning) bool {
	return word.Things != 0 && (word.Things&n.Things == 0 || n.Rank == Absent)
}

// follows reports whether the typed words fit words of the name in order. A
// word that by itself means something else has to be exact: "di ro" is two names.
func (m *Matcher) follows(n *name, typed []string, plain []Meaning, fits func(typed, word string) bool) bool {
	i := 0
	for at, word := range n.words {
		if len(typed)-i > len(n.words)-at {
			return false
		}
		taken := n.isRuledOutBy(plain[i]) || m.isFiller(typed[i])
		if typed[i] == word || !taken && fits(typed[i], word) {
			i++
			if i == len(typed) {
				return true
			}
		}
	}
	return false
}
