package console

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cluebot/internal/i18n"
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
	// prose is for forms and turns, where "Secret rooms: Attic" is text and no misspelt name.
	prose bool
}

func (l lexer) split(input string) ([]pair, error) {
	var pairs []pair
	for input = strings.TrimSpace(input); input != ""; {
		name, rest, _ := l.cutName(input)
		value, rest, err := l.cutValue(rest)
		if err != nil {
			return nil, err
		}
		if name != "" && slices.ContainsFunc(pairs, func(p pair) bool { return p.name == name }) {
			return nil, i18n.Refuse("{option} is given twice. Give it once, with commas between several values.", name)
		}
		pairs, input = append(pairs, pair{name, value}), rest
	}
	return pairs, nil
}

// cutName takes a name and its colon from the start of input. Unknown names
// count, so that a misspelt one is reported.
func (l lexer) cutName(input string) (name, rest string, found bool) {
	match := namePattern.FindString(input)
	if match == "" {
		return "", input, false
	}
	typed, rest := strings.TrimSuffix(match, ":"), input[len(match):]
	for _, known := range l.names {
		if strings.EqualFold(strings.ReplaceAll(typed, "-", "_"), strings.ReplaceAll(known, "-", "_")) {
			return known, rest, true
		}
	}
	isPath := strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, `\`)
	isProse := l.prose && (strings.HasPrefix(rest, " ") || typed != strings.ToLower(typed))
	if isPath || isProse {
		return "", input, false
	}
	return typed, rest, true
}

// cutValue reads up to the next name. Quotes count at the start of a value and
// straight after other quoted text; elsewhere they are ordinary characters.
func (l lexer) cutValue(input string) (value, rest string, err error) {
	var b strings.Builder
	for mayQuote := true; input != ""; {
		r, size := utf8.DecodeRuneInString(input)
		if unicode.IsSpace(r) {
			if _, _, found := l.cutName(input[size:]); found {
				return strings.TrimSpace(b.String()), input[size:], nil
			}
		} else if mayQuote && r != ',' {
			if inner, after, closed := cutQuoted(input); closed {
				b.WriteString(inner)
				input = after
				continue
			}
			if strings.ContainsRune(doubleQuotes, r) {
				return "", "",
					i18n.Refuse("A quote is opened and never closed. Add the closing one, or leave both out.")
			}
			mayQuote = false
		}
		b.WriteRune(r)
		input = input[size:]
	}
	return strings.TrimSpace(b.String()), "", nil
}

// cutQuoted takes quoted text from the start. Only a quote that ends a word
// closes it, and a backslash before a quote makes that one ordinary.
func cutQuoted(input string) (inner, rest string, closed bool) {
	open, size := utf8.DecodeRuneInString(input)
	quotes := doubleQuotes
	if !strings.ContainsRune(quotes, open) {
		quotes = singleQuotes
	}
	if !strings.ContainsRune(quotes, open) {
		return "", input, false
	}
	var kept []rune
	body := input[size:]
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
	return "", input, false
}

func unquote(input string) string {
	if inner, rest, closed := cutQuoted(input); closed && rest == "" {
		return inner
	}
	return input
}

func cutWord(input string) (word, rest string) {
	input = strings.TrimSpace(input)
	if i := strings.IndexFunc(input, unicode.IsSpace); i >= 0 {
		return input[:i], strings.TrimSpace(input[i:])
	}
	return input, ""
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
