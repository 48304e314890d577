package console

import (
	"context"
	"fmt"
	"io"
	"strings"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

const helpText i18n.Sentence = `/clue suggest cards:plum rope hall shown_by:Cy
                      runs a command; quotes around a value are optional
mu ca li b            records the next turn: its cards, and who showed
press LABEL           presses a button, by its label or number
choose [MENU:] A, B   picks in a menu, or in the open form
fill A, B FIELD:TEXT  submits the open form; \n starts a new line
show [on|off]         prints the edited board and notebook; on does so always
complete /clue ...    shows what Discord would offer for the last option
as NAME               switches player; @Name mentions one
manage on|off         gives this player Manage Channels, or takes it away
dm                    goes to your direct messages with the bot
channel [NAME]        goes back to the channel, or to another one
help, quit            Tab completes, and # starts a comment`

// A session is the state of one run. Only Run's goroutine uses it.
type session struct {
	console  *Console
	handler  Handler
	words    *i18n.Printer
	out      io.Writer
	writeErr error
	progress func(string)
	done     bool
	// fullEdits prints edits whole. Otherwise the first one names the verb show, and sets knowsShow.
	fullEdits, knowsShow bool

	people  *people
	player  chat.User
	channel place
	inDM    bool
	// members have had Manage Channels taken away.
	members map[ident.User]bool

	replies map[ident.User]panel // each player's latest
	forms   map[ident.User]*openForm
	posts   []post // those with controls or more to show, in the order printed
}

func newSession(c *Console, h Handler) *session {
	player := chat.User{ID: userID(firstPlayer), Name: firstPlayer}
	if c.words != i18n.InEnglish { // elsewhere "you" takes verbs of its own
		player.Name = c.words.Say("Detective")
	}
	return &session{
		console: c, handler: h, words: c.words, out: c.out, fullEdits: c.fullEdits,
		people: &people{names: map[ident.User]string{player.ID: player.Name}},
		player: player, channel: channelNamed(firstChannel), members: map[ident.User]bool{},
		replies: map[ident.User]panel{}, forms: map[ident.User]*openForm{},
	}
}

// obey carries out one line. An error means that the bot was asked nothing.
func (s *session) obey(ctx context.Context, line string) error {
	line = withoutComment(line)
	verb, rest := cutWord(line)
	switch strings.ToLower(strings.TrimPrefix(verb, "/")) {
	case "":
		if line != "" {
			return s.runCommand(ctx, line)
		}
	case "help", "?":
		s.printHelp()
	case "quit", "exit":
		s.done = true
	case "as":
		return s.switchPlayer(unquote(rest))
	case "manage":
		return s.switchManaging(unquote(rest))
	case "dm":
		if rest != "" {
			return i18n.Refuse("Type dm alone. For another player's direct messages, first type: as {who}", rest)
		}
		s.inDM = true
	case "channel":
		return s.switchChannel(unquote(rest))
	case "press":
		return s.press(ctx, unquote(rest))
	case "choose":
		return s.choose(ctx, rest)
	case "fill":
		return s.fill(ctx, rest)
	case "show":
		return s.show(rest)
	case "complete":
		return s.complete(ctx, rest)
	default:
		return s.runCommand(ctx, line)
	}
	return nil
}

func (s *session) switchPlayer(name string) error {
	player, err := s.people.named(name)
	if err == nil {
		s.player = player
	}
	return err
}

func (s *session) switchManaging(typed string) error {
	manages, known := readTruth(typed)
	if !known {
		return i18n.Refuse("Type manage on or manage off. It applies to the current player.")
	}
	s.members[s.player.ID] = !manages
	return nil
}

func (s *session) switchChannel(name string) error {
	name = strings.Join(strings.Fields(strings.ToLower(clue.TidyName(strings.TrimPrefix(name, "#")))), "-")
	if strings.ContainsAny(name, "<>") {
		return i18n.Refuse("A channel needs a name without < or >, like games.")
	}
	if name != "" {
		s.channel = channelNamed(name)
	}
	s.inDM = false
	return nil
}

func (s *session) here() place {
	if s.inDM {
		return dmWith(s.player.ID)
	}
	return s.channel
}

// request hands r to the bot, from the current player in a place.
func (s *session) request(ctx context.Context, at place, r chat.Request) chat.Reply {
	r.User, r.Channel, r.ManagesChannel, r.Progress = s.player, ident.Channel(at), true, s.progress
	r.Locale = s.console.locale
	if _, isDM := at.dmUser(); !isDM {
		r.Guild, r.GuildLocale, r.ManagesChannel = guild, r.Locale, !s.members[s.player.ID]
	}
	return s.handler.Handle(ctx, r)
}

// ask makes a request, prints the reply and keeps its controls.
func (s *session) ask(ctx context.Context, at place, r chat.Request) {
	reply := s.request(ctx, at, r)
	delete(s.forms, s.player.ID)
	if len(reply.Messages) > 0 {
		s.replies[s.player.ID] = panel{at, reply.Messages}
		s.printMessages(s.words.Say("only you, {who}", s.player.Name), reply.Messages...)
	}
	if reply.Form != nil {
		s.forms[s.player.ID] = newOpenForm(at, *reply.Form)
		s.printForm(*reply.Form)
	}
}

// settle prints everything that the bot has left to send.
func (s *session) settle(ctx context.Context) error {
	err := s.handler.Flush(ctx)
	s.printChanges()
	if err != nil {
		return err
	}
	if s.writeErr != nil {
		return fmt.Errorf("printing: %w", s.writeErr)
	}
	return ctx.Err()
}
