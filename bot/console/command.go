package console

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// turnCommand takes a bare line as its first option.
const turnCommand = "turn"

func (s *session) runCommand(ctx context.Context, line string) error {
	cmd, pairs, err := s.parseCommand(line)
	if err != nil {
		return err
	}
	r, err := s.commandRequest(chat.Run, cmd, pairs)
	if err != nil {
		return err
	}
	for _, o := range cmd.Options {
		if o.Required && r.Options[o.Name] == "" {
			return i18n.Refuse("/{command} needs the option {option}. Add it like {option}:{sample}",
				cmd.Name, o.Name, s.sample(o))
		}
	}
	s.ask(ctx, s.here(), r)
	return nil
}

// complete shows the suggestions for the last option on the line.
func (s *session) complete(ctx context.Context, line string) error {
	cmd, pairs, err := s.parseCommand(line)
	if err != nil {
		return err
	}
	if len(pairs) == 0 {
		return i18n.Refuse("End the line with the option to complete. {advice}", optionList(cmd))
	}
	choices, err := s.suggestions(ctx, cmd, pairs)
	if err != nil {
		return err
	}
	labels := choiceTexts(choices)
	if len(labels) == 0 {
		labels = []string{s.words.Say("(no suggestions)")}
	}
	s.printBlock(s.words.Say("only you, {who}: suggestions", s.player.Name), labels)
	return nil
}

// suggestions are what Discord would offer for the last of the options.
func (s *session) suggestions(ctx context.Context, cmd chat.Command, pairs []pair) (choices []chat.Choice, err error) {
	last := pairs[len(pairs)-1]
	r, err := s.commandRequest(chat.Complete, cmd, pairs[:len(pairs)-1])
	if err != nil {
		return nil, err
	}
	o := findOption(cmd, last.name)
	if o.Autocomplete {
		r.Focused, r.Options[o.Name] = o.Name, s.people.mention(last.value, r.Mentioned)
		return s.request(ctx, s.here(), r).Choices, nil
	}
	for _, c := range s.shownChoices(o) {
		if strings.HasPrefix(fold(c), fold(last.value)) {
			choices = append(choices, chat.Choice{Label: c, Value: c})
		}
	}
	return choices, nil
}

// bareTurn returns the turn command if a line is no attempt at any other: it has no slash,
// does not start as a command does, and is not one, like "undo", with its first word left out.
func (s *session) bareTurn(line string) (turn chat.Command, isTurn bool) {
	first, rest := cutWord(strings.ToLower(line))
	for _, c := range s.handler.Commands() {
		group, name := cutWord(c.Name)
		_, _, hasOption := lexer{}.cutName(rest)
		if first == group || first == name && (rest == "" || hasOption) {
			return turn, false
		}
		if c.Name == turnCommand {
			turn, isTurn = c, !strings.HasPrefix(line, "/")
		}
	}
	return turn, isTurn
}

// parseCommand finds the command that a line starts with, and its options by their true names.
func (s *session) parseCommand(line string) (chat.Command, []pair, error) {
	if cmd, isTurn := s.bareTurn(line); isTurn {
		return cmd, []pair{{cmd.Options[0].Name, line}}, nil
	}
	cmd, rest, err := findCommand(s.handler.Commands(), strings.TrimPrefix(line, "/"))
	if err != nil {
		return cmd, nil, err
	}
	names := optionNames(cmd)
	l := lexer{names: names, prose: cmd.Name == turnCommand}
	if _, _, named := l.cutName(rest); !named && rest != "" && len(names) == 1 {
		rest = names[0] + ":" + rest
	}
	pairs, err := l.split(rest)
	if err != nil {
		return cmd, nil, err
	}
	for _, p := range pairs {
		if p.name == "" {
			return cmd, nil, i18n.Refuse("{typed} needs an option's name and a colon before it. {advice}",
				strconv.QuoteToGraphic(p.value), optionList(cmd))
		}
		if !slices.Contains(names, p.name) {
			return cmd, nil, i18n.Refuse("There is no option {option}. "+
				"{advice} A value with a colon in it needs quotes.", p.name, optionList(cmd))
		}
	}
	return cmd, pairs, nil
}

func findCommand(commands []chat.Command, line string) (cmd chat.Command, rest string, err error) {
	var typed []string
	for rest = line; rest != "" && len(typed) < 3; { // Discord nests no deeper
		var word string
		word, rest = cutWord(rest)
		typed = append(typed, strings.ToLower(word))
		for _, c := range commands {
			if c.Name == strings.Join(typed, " ") {
				return c, rest, nil
			}
		}
	}
	typed = typed[:min(len(typed), 2)]
	if near := nearest(commands, typed); near != "" {
		return cmd, "", i18n.Refuse("There is no command /{typed}. Did you mean /{near}? Type help for the list.",
			strings.Join(typed, " "), near)
	}
	return cmd, "", i18n.Refuse("There is no command /{typed}. Type help for the list.", strings.Join(typed, " "))
}

// nearest allows for a slip of the fingers, or for a command's first word being left out.
func nearest(commands []chat.Command, typed []string) (name string) {
	least := 3
	for _, c := range commands {
		words := min(len(typed), len(strings.Fields(c.Name)))
		distance := levenshtein.ComputeDistance(c.Name, strings.Join(typed[:words], " "))
		if len(typed) > 0 && strings.HasSuffix(c.Name, " "+typed[0]) {
			distance = 0
		}
		if distance < least {
			name, least = c.Name, distance
		}
	}
	return name
}

func (s *session) commandRequest(kind chat.RequestKind, cmd chat.Command, pairs []pair) (chat.Request, error) {
	r := chat.Request{Kind: kind, Command: cmd.Name, Options: chat.Options{}, Mentioned: map[ident.User]chat.User{}}
	for _, p := range pairs {
		if p.value == "" {
			continue // Discord sends no empty option
		}
		o := findOption(cmd, p.name)
		value, err := s.optionValue(o, p.value, &r)
		if err != nil {
			return r, err
		}
		r.Options[o.Name] = value
	}
	return r, nil
}

// optionValue puts typed text in the form in which Discord would send it.
func (s *session) optionValue(o chat.Option, typed string, r *chat.Request) (string, error) {
	if len(o.Choices) > 0 {
		i := slices.IndexFunc(o.Choices, func(c string) bool {
			return fold(c) == fold(typed) || fold(s.words.Known(c)) == fold(typed)
		})
		if i < 0 {
			return "", i18n.Refuse("{option} cannot be {typed}. Use one of: {allowed}.",
				o.Name, strconv.QuoteToGraphic(typed), strings.Join(s.shownChoices(o), ", "))
		}
		return o.Choices[i], nil
	}
	switch o.Type {
	case chat.IntOption:
		n, err := strconv.ParseInt(typed, 10, 64)
		if err != nil {
			return "", i18n.Refuse("{option} cannot be {typed}. Use a whole number in digits alone, like {option}:3.",
				o.Name, strconv.QuoteToGraphic(typed))
		}
		return strconv.FormatInt(n, 10), nil
	case chat.BoolOption:
		if truth, known := readTruth(typed); known {
			return strconv.FormatBool(truth), nil
		}
		return "", i18n.Refuse("{option} cannot be {typed}. Use true or false.", o.Name, strconv.QuoteToGraphic(typed))
	case chat.UserOption:
		user, err := s.people.named(typed)
		r.Mentioned[user.ID] = user
		return mentionOf(user), err
	case chat.FileOption:
		var err error
		r.Fetch, err = attach(typed)
		return filepath.Base(typed), err
	default:
		return s.people.mention(typed, r.Mentioned), nil
	}
}

// findOption expects a name that parseCommand has checked.
func findOption(cmd chat.Command, name string) chat.Option {
	return cmd.Options[slices.Index(optionNames(cmd), name)]
}

func optionNames(cmd chat.Command) (names []string) {
	for _, o := range cmd.Options {
		names = append(names, o.Name)
	}
	return names
}

func optionList(cmd chat.Command) i18n.Phrase {
	if len(cmd.Options) == 0 {
		return i18n.Later("/{command} takes no options.", cmd.Name)
	}
	return i18n.Later("/{command} takes: {options}.", cmd.Name, strings.Join(optionNames(cmd), ", "))
}

func (s *session) sample(o chat.Option) string {
	if len(o.Choices) > 0 {
		return strings.Join(s.shownChoices(o), "|")
	}
	return "… (" + s.words.Known(o.Description) + ")"
}

var yesWord, noWord = chat.NewWord("true, yes, on"), chat.NewWord("false, no, off")

func readTruth(typed string) (truth, known bool) {
	return yesWord.Is(typed), yesWord.Is(typed) || noWord.Is(typed)
}

// shownChoices are an option's, in the console's language.
func (s *session) shownChoices(o chat.Option) (labels []string) {
	for _, c := range o.Choices {
		labels = append(labels, s.words.Known(c))
	}
	return labels
}
