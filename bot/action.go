package bot

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"cluebot/internal/plumbing/chat"
	"cluebot/storage"
)

// An actionName is a command, like "clue suggest", or a word for something
// that only buttons do. Names live on in old messages, so they never change.
type actionName string

func (n actionName) isCommand() bool { return strings.Contains(string(n), " ") }

func (n actionName) kind() storage.Kind {
	if strings.HasPrefix(string(n), string(pentagoKind)) {
		return pentagoKind
	}
	return clueKind
}

// fits reports whether the action can run on a kind of game.
func (n actionName) fits(kind storage.Kind) bool {
	return n.kind() == kind || n == doAnswer || n == doKeep
}

type handler func(*call) (chat.Reply, error)

// An action is one row of the table of commands and buttons. Its reply is
// always private: anything public goes out as a message of its own.
type action struct {
	name    actionName
	summary string
	options []option
	needs   needs
	run     handler
}

// An option of a command may know how to complete itself.
type option struct {
	chat.Option
	complete completer
}

// Commands describes the slash commands.
func (b *Bot) Commands() []chat.Command {
	var commands []chat.Command
	for _, a := range b.actions {
		if !a.name.isCommand() {
			continue
		}
		command := chat.Command{Name: string(a.name), Description: a.summary}
		for _, o := range a.options {
			o.Autocomplete = o.complete != nil
			command.Options = append(command.Options, o.Option)
		}
		commands = append(commands, command)
	}
	return commands
}

func (b *Bot) action(name actionName) (action, bool) {
	i := slices.IndexFunc(b.actions, func(a action) bool { return a.name == name })
	if i < 0 {
		return action{}, false
	}
	return b.actions[i], true
}

// control makes the id of a button, menu or form that runs an action on this
// game, with options given as name and value in turn. The id is all the state
// it needs, so it outlives a restart.
func (g *game) control(name actionName, options ...string) chat.ControlID {
	return control(g.ID, name, options...)
}

// noGame is the game of a control that needs none.
const noGame storage.GameID = 0

func control(game storage.GameID, name actionName, options ...string) chat.ControlID {
	values := url.Values{}
	for pair := range slices.Chunk(options, 2) {
		values.Set(pair[0], pair[1])
	}
	return chat.ControlID(fmt.Sprintf("%d/%s/%s", game, name, values.Encode()))
}

// seatedControl is for options that name seats by number, and goes stale when they move.
func (g *game) seatedControl(name actionName, options ...string) chat.ControlID {
	return g.control(name, append(options, seatingOption, strconv.Itoa(g.Seating))...)
}

const seatingOption = "s"

func parseControl(id chat.ControlID) (storage.GameID, actionName, chat.Options, error) {
	number, rest, _ := strings.Cut(string(id), "/")
	name, query, _ := strings.Cut(rest, "/")
	gameID, err := strconv.ParseUint(number, 10, 64)
	if err != nil {
		return 0, "", nil, errStale
	}
	values, err := url.ParseQuery(query)
	if err != nil {
		return 0, "", nil, errStale
	}
	options := chat.Options{}
	for key := range values {
		options[key] = values.Get(key)
	}
	return storage.GameID(gameID), actionName(name), options, nil
}
