package console

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	doubleQuotes = `"“”„`
	singleQuotes = `'‘’`
)

var namePattern = regexp.MustCompile(`^[A-Za-z_][\w-]*:`)

// A pair is one name:value of a line. Text before the first name has an empty one.
type pair struct{ name, value string }

// A lexer splits a line as Discord does: a value runs until the next name.
// A shell-style splitter would trip over the apostrophe in O'Hara.
type lexer struct {
	names []string
	// prose is for forms, where "Secret rooms: Attic" is text and no misspelt name.
	prose bool
}

func (l lexer) split(text string) ([]pair, error) {
	var pairs []pair
	for text = strings.TrimSpace(text); text != ""; {
		name, rest, _ := l.cutName(text)
		value, rest, err := l.cutValue(rest)
		if err != nil {
			return nil, err
		}
		if name != "" && slices.ContainsFunc(pairs, func(p pair) bool { return p.name == name }) {
			return nil, refuse("%s is given twice. Give it once, with commas between several values.", name)
		}
		pairs, text = append(pairs, pair{name, value}), rest
	}
	return pairs, nil
}

// cutName takes a name and its colon from the start of text. Unknown names
// count, so that a misspelt one is reported.
func (l lexer) cutName(text string) (name, rest string, found bool) {
	match := namePattern.FindString(text)
	if match == "" {
		return "", text, false
	}
	typed, rest := strings.TrimSuffix(match, ":"), text[len(match):]
	for _, known := range l.names {
		if strings.EqualFold(strings.ReplaceAll(typed, "-", "_"), strings.ReplaceAll(known, "-", "_")) {
			return known, rest, true
		}
	}
	isPath := strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, `\`)
	isProse := l.prose && (strings.HasPrefix(rest, " ") || typed != strings.ToLower(typed))
	if isPath || isProse {
		return "", text, false
	}
	return typed, rest, true
}

// cutValue reads up to the next name. Quotes count at the start of a value and
// straight after other quoted text; elsewhere they are ordinary characters.
func (l lexer) cutValue(text string) (value, rest string, err error) {
	var b strings.Builder
	for mayQuote := true; text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsSpace(r) {
			if _, _, found := l.cutName(text[size:]); found {
				return strings.TrimSpace(b.String()), text[size:], nil
			}
		} else if mayQuote && r != ',' {
			if inner, after, closed := cutQuoted(text); closed {
				b.WriteString(inner)
				text = after
				continue
			}
			if strings.ContainsRune(doubleQuotes, r) {
				return "", "", refuse("A quote is opened and never closed. Add the closing one, or leave both out.")
			}
			mayQuote = false
		}
		b.WriteRune(r)
		text = text[size:]
	}
	return strings.TrimSpace(b.String()), "", nil
}

// cutQuoted takes quoted text from the start. Only a quote that ends a word
// closes it, and a backslash before a quote makes that one ordinary.
func cutQuoted(text string) (inner, rest string, closed bool) {
	open, size := utf8.DecodeRuneInString(text)
	quotes := doubleQuotes
	if !strings.ContainsRune(quotes, open) {
		quotes = singleQuotes
	}
	if !strings.ContainsRune(quotes, open) {
		return "", text, false
	}
	var kept []rune
	body := text[size:]
	for i, r := range body {
		if strings.ContainsRune(quotes, r) {
			after := body[i+utf8.RuneLen(r):]
			next, _ := utf8.DecodeRuneInString(after)
			if strings.HasSuffix(body[:i], `\`) {
				kept = kept[:len(kept)-1]
			} else if after == "" || next == ',' || unicode.IsSpace(next) {
				return string(kept), after, true
			}
		}
		kept = append(kept, r)
	}
	return "", text, false
}

func unquote(text string) string {
	if inner, rest, closed := cutQuoted(text); closed && rest == "" {
		return inner
	}
	return text
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// withoutComment drops a line that starts with #, or its end from a lone #
// outside double quotes. That leaves "#games" and "#3" alone.
func withoutComment(line string) string {
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "#") {
		return ""
	}
	quoted := false
	for i, r := range line {
		if strings.ContainsRune(doubleQuotes, r) && !strings.HasSuffix(line[:i], `\`) {
			quoted = !quoted
		}
		if !quoted && unicode.IsSpace(r) && strings.HasPrefix(line[i+utf8.RuneLen(r):], "# ") {
			return strings.TrimSpace(line[:i])
		}
	}
	return line
}
