package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

var (
	mention = regexp.MustCompile(`<@!?([^<>&][^<>]*)>`)
	// crowd is a mention of a role or a channel.
	crowd     = regexp.MustCompile(`<(@&|#)[^<>]*>`)
	separator = regexp.MustCompile(`[,;\n，、]`)
	joiner    = regexp.MustCompile(`\s` + conjunction + `\s`)
	// looseJoiner is one that stood beside a mention or a comma.
	looseJoiner = regexp.MustCompile(`^` + conjunction + `\s|\s` + conjunction + `$|^(?i:and|&)$`)
	// betweenMentions is the only place where a lone "y" is not a name.
	betweenMentions = regexp.MustCompile(`>[\s,]*` + conjunction + `\s*<@`)
	// pair is an item of a list that has two names in it, and teamMark what joins a team more often than a list.
	pair     = regexp.MustCompile(`\S\s+` + conjunction + `\s+\S|\S\s*[&+/]\s*\S`)
	teamMark = regexp.MustCompile(`[&+/]`)
	me       = regexp.MustCompile(`(?i)(^|[\s&+/])me($|[\s&+/])`)
	initials = regexp.MustCompile(`^\pL( \pL)+$`)
)

// conjunction leaves a capital Y or ET to be a name.
const conjunction = `(?:(?i:and|&|und)|et|y)`

// Mentioned reads a mention.
func Mentioned(typed string) (ident.User, bool) {
	if match := mention.FindStringSubmatch(typed); match != nil && match[0] == typed {
		return ident.User(match[1]), true
	}
	return "", false
}

// CheckPeople refuses a list that mentions anything but people.
func CheckPeople(list string) error {
	if crowd.MatchString(list) {
		return i18n.Refuse("A role or a channel cannot take a seat. Mention each person, or give their name.")
	}
	return nil
}

// CheckTeams asks about two names that may share a seat. Only the "and" that closes a list is sure to part
// them, and only two guests in the middle of one are sure to be a team.
func CheckTeams(c Caller, list string) error {
	items := separator.Split(strings.TrimSpace(list), -1)
	afterTeam := false
	for i, item := range items {
		if !pair.MatchString(item) || initials.MatchString(item) {
			continue
		}
		hasUser := mention.MatchString(item) || me.MatchString(item)
		isDoubtful := hasUser
		if i == len(items)-1 && joiner.MatchString(item) {
			isDoubtful = afterTeam || i == 0 && teamMark.MatchString(pair.FindString(item))
		}
		if isDoubtful {
			return i18n.Refuse("Is “{typed}” one seat or two? For two, put a comma between the names. "+
				"For a team with one hand, name just one of them.", i18n.Typed(withNames(c, item)))
		}
		afterTeam = true
	}
	return nil
}

// withNames writes each mention as its user's name.
func withNames(c Caller, typed string) string {
	return mention.ReplaceAllStringFunc(strings.TrimSpace(typed), func(one string) string {
		id, _ := Mentioned(one)
		return c.Mentioned[id].Name
	})
}

// SplitNames cuts a list at commas, around mentions, and at a last "and", "und", "et" or "y".
func SplitNames(list string) []string {
	list = betweenMentions.ReplaceAllString(strings.TrimSpace(list), "><@")
	parts := separator.Split(mention.ReplaceAllString(list, ",$0,"), -1)
	if last := len(parts) - 1; !initials.MatchString(parts[last]) {
		parts = append(parts[:last], joiner.Split(parts[last], -1)...)
	}
	var names []string
	for _, part := range parts {
		if name := looseJoiner.ReplaceAllString(clue.TidyName(part), ""); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// SeatUser adds a user under a name that is theirs alone, since users do not choose their names for us.
func SeatUser(p *i18n.Printer, players []clue.Player, user chat.User) []clue.Player {
	const roomForNumber = 4
	name := chat.Clip(clue.TidyName(user.Name), clue.MaxNameLength-roomForNumber)
	if name == "" {
		name = p.Say("Player {n}", len(players)+1)
	}
	player := clue.Player{Name: name, HandSize: clue.UnknownSize}
	for n := 2; n <= clue.MaxSeats+1; n++ {
		if trial := (clue.Setup{Players: append(slices.Clip(players), player)}); trial.CheckNames() == nil {
			break
		}
		player.Name = fmt.Sprintf("%s %d", name, n)
	}
	player.User = user.ID
	return append(players, player)
}

// NameOf is what a user is called where they have no seat.
func NameOf(p *i18n.Printer, user chat.User) string { return SeatUser(p, nil, user)[0].Name }
