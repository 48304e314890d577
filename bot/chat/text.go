package chat

import (
	"regexp"
	"strings"
	"unicode/utf16"
)

// Escape makes a user's text show as typed: no markdown, mention, link or emoji code.
func Escape(text string) string {
	var b strings.Builder
	for i, r := range text {
		startsLink := r == ':' && i+1 < len(text) && text[i+1] != ' '
		inWord := r == '-' && i > 0 && text[i-1] != ' ' && text[i-1] != '\n'
		if startsLink || !inWord && strings.ContainsRune("\\*_~`|>#-[]<@", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// Length counts text the way that Discord's limits do at their strictest, in UTF-16 units.
func Length(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Clip shortens a label to a limit, and shows that it did.
func Clip(text string, limit int) string {
	if Length(text) <= limit {
		return text
	}
	return text[:Fitting(text, limit-1)] + "…"
}

// Fitting returns how many bytes of text fit in a limit.
func Fitting(text string, limit int) int {
	for i, r := range text {
		limit -= utf16.RuneLen(r)
		if limit < 0 {
			return i
		}
	}
	return len(text)
}

var markup = regexp.MustCompile("\\\\(.)|\\*\\*|~~|`")

// Plain takes the markdown out of a message's text.
func Plain(text string) string { return markup.ReplaceAllString(text, "$1") }
