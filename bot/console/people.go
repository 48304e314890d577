package console

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

const guild ident.Guild = "console"

const (
	userPrefix    = "console:"
	channelPrefix = "console-channel:" // sorts before dmPrefix
	dmPrefix      = "console-dm:"
	firstPlayer   = "You"
	firstChannel  = "table"
	maxName       = 32 // as on Discord
)

// A place is a channel, or one player's direct messages.
type place ident.Channel

func channelNamed(name string) place { return place(channelPrefix + name) }
func dmWith(user ident.User) place   { return place(dmPrefix + user) }

func (p place) compare(q place) int { return cmp.Compare(p, q) }

func (p place) dmUser() (ident.User, bool) {
	user, isDM := strings.CutPrefix(string(p), dmPrefix)
	return ident.User(user), isDM
}

func (p place) channelName() string { return "#" + strings.TrimPrefix(string(p), channelPrefix) }

// people remembers each name as it was first spelled. Progress reports read it
// from other goroutines.
type people struct {
	mu    sync.Mutex
	names map[ident.User]string
}

func userID(name string) ident.User { return ident.User(userPrefix + strings.ToLower(name)) }

func (p *people) named(typed string) (chat.User, error) {
	name := clue.TidyName(strings.TrimPrefix(straighten(typed), "@"))
	if name == "" || strings.ContainsAny(name, "<>@,") || utf8.RuneCountInString(name) > maxName {
		return chat.User{},
			i18n.Refuse("A player needs a name of at most {max} characters without < > @ or commas, like Ann.", maxName)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	id := userID(name)
	p.names[id] = cmp.Or(p.names[id], name)
	return chat.User{ID: id, Name: p.names[id]}, nil
}

func (p *people) known(name string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.names[userID(straighten(name))] != ""
}

func (p *people) all() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Sorted(maps.Values(p.names))
}

// nameOf also copes with players of earlier runs, of whom only the id is left.
func (p *people) nameOf(id ident.User) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if name := p.names[id]; name != "" {
		return name
	}
	name := []rune(strings.TrimPrefix(string(id), userPrefix))
	if len(name) > 0 {
		name[0] = unicode.ToTitle(name[0])
	}
	return string(name)
}

var atName = regexp.MustCompile(`(^|[\s,])@[^\s,@<>]+( +[^\s,@<>]+)*`)

// mention turns each @Name into <@id>. A name is one word, unless a known player has a longer one.
func (p *people) mention(typed string, mentioned map[ident.User]chat.User) string {
	return atName.ReplaceAllStringFunc(typed, func(match string) string {
		before, after, _ := strings.Cut(match, "@")
		words := strings.Fields(after)
		n := len(words)
		for n > 1 && !p.known(strings.Join(words[:n], " ")) {
			n--
		}
		user, err := p.named(strings.Join(words[:n], " "))
		if err != nil {
			return match
		}
		mentioned[user.ID] = user
		return before + strings.Join(append([]string{mentionOf(user)}, words[n:]...), " ")
	})
}

func mentionOf(user chat.User) string { return "<@" + string(user.ID) + ">" }

// straighten makes O’Hara and O'Hara the same person.
func straighten(name string) string { return strings.ReplaceAll(name, "’", "'") }
