package console

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"cluebot/internal/ident"
)

// markup is matched in one pass, so that nothing is read inside code or after a backslash.
var markup = regexp.MustCompile(strings.Join([]string{
	`\\(?P<escaped>[[:punct:]])`,
	"```(?:\\w*\n)?(?P<block>(?s:.+?))\n?```",
	"(?P<span>`[^`\n]+`)",
	`<@!?(?P<user>[^<>]+)>`,
	`<#(?P<channel>[^<>]+)>`,
	`<t:(?P<time>-?\d{1,12})(?::\w)?>`,
	`\*\*|\|\|`,
	`(?m:^(?:-#|#{1,3}) )`,
}, "|"))

// plain turns Discord markdown into text.
func (s *session) plain(markdown string) string {
	var b strings.Builder
	end := 0
	for _, match := range markup.FindAllStringSubmatchIndex(markdown, -1) {
		b.WriteString(markdown[end:match[0]])
		end = match[1]
		for i, kind := range markup.SubexpNames() {
			if kind != "" && match[2*i] >= 0 {
				b.WriteString(s.spellOut(kind, markdown[match[2*i]:match[2*i+1]]))
			}
		}
	}
	return b.String() + markdown[end:]
}

func (s *session) spellOut(kind, text string) string {
	switch kind {
	case "user":
		return "@" + s.people.nameOf(ident.User(text))
	case "channel":
		if user, isDM := place(text).dmUser(); isDM {
			return s.words.Say("the DM with {who}", s.people.nameOf(user))
		}
		return place(text).channelName()
	case "time":
		seconds, _ := strconv.ParseInt(text, 10, 64) // the pattern allows nothing else
		return time.Unix(seconds, 0).Format(s.words.Say("2 Jan 2006 15:04 MST"))
	}
	return text
}

var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// printable removes whatever could steer a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, colourCode.ReplaceAllString(text, ""))
}
