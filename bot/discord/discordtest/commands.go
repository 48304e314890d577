package discordtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"cluebot/internal/ident"
)

// Option types.
const (
	optionSubcommand = 1
	optionGroup      = 2
	optionString     = 3
	optionInteger    = 4
	optionBoolean    = 5
	optionUser       = 6
	optionAttachment = 11
)

const accountInstall = 1

// A command is a registered command, or any option below one.
type command struct {
	Name, Description      string
	Type                   int
	Required, Autocomplete bool
	Choices                []choice
	Options                []command
	Contexts               []int
	Installs               []int             `json:"integration_types"`
	Descriptions           map[string]string `json:"description_localizations"`
}

func (c command) nests() bool { return c.Type == optionSubcommand || c.Type == optionGroup }

var namePattern = regexp.MustCompile(`^[-_'\p{Ll}\p{Lo}\p{N}]{1,32}$`)

// scope returns the server whose commands a path names, or "" for the global ones.
func (s *Server) scope(q *request) (ident.Guild, *refusal) {
	guild := ident.Guild(q.PathValue("guild"))
	if guild != "" && !s.guilds[guild].hasCommands() {
		return "", circumstance(http.StatusForbidden, 50001, "Missing Access")
	}
	if q.PathValue("app") != AppID {
		return "", mistake(http.StatusNotFound, 10002, "Unknown Application")
	}
	return guild, nil
}

func (s *Server) getCommands(q *request) (any, *refusal) {
	guild, r := s.scope(q)
	if s.registered[guild] == nil {
		return []object{}, r
	}
	return s.registered[guild], r
}

// Registered returns the names of the top commands of a server, or the global ones for "".
func (s *Server) Registered(in ident.Guild) []string {
	return read(s, func() []string { return convert(s.commands[in], func(c command) string { return c.Name }) })
}

func (s *Server) putCommands(q *request) (any, *refusal) {
	guild, r := s.scope(q)
	if r != nil {
		return nil, r
	}
	var commands []command
	if r := q.decode(&commands); r != nil {
		return nil, r
	}
	if slices.ContainsFunc(s.commands[guild], isEntryPoint) && !slices.ContainsFunc(commands, isEntryPoint) {
		return nil, mistake(http.StatusBadRequest, 50240, "A bulk update cannot remove the Entry Point command")
	}
	var c checker
	c.count("commands", len(commands), 0, 100)
	for _, top := range commands {
		c.count("size of /"+top.Name, c.command("", top, 0), 0, 8000)
		c.require(!s.noAccountInstalls || !slices.Contains(top.Installs, accountInstall),
			"/"+top.Name+" is for account installs, which the application does not allow")
	}
	if c.broken != nil {
		return nil, c.broken
	}
	s.commands[guild], s.registered[guild] = commands, q.payload
	return json.RawMessage(q.payload), nil
}

// command checks a command or an option, and returns its size in characters.
func (c *checker) command(parent string, cmd command, depth int) int {
	path := parent + "/" + cmd.Name
	c.require(namePattern.MatchString(cmd.Name), path+" is not a valid name")
	c.unique("name", path)
	size := c.length(path+" name", cmd.Name, 1, 32) + c.longest(path+" description",
		cmd.Description, cmd.Descriptions) + c.choices(cmd.Choices)
	c.require(!cmd.Autocomplete || len(cmd.Choices) == 0, path+" has both choices and autocomplete")
	c.count(path+" options", len(cmd.Options), 0, 25)
	for i, o := range cmd.Options {
		c.count(path+" option type", o.Type, optionSubcommand, optionAttachment)
		c.require(o.nests() == cmd.Options[0].nests(), path+" mixes subcommands and plain options")
		c.require(i == 0 || !o.Required || cmd.Options[i-1].Required,
			path+" has a required option after an optional one")
		fits := depth == 0 || cmd.Type == optionGroup && o.Type == optionSubcommand ||
			cmd.Type == optionSubcommand && !o.nests()
		c.require(fits, path+" cannot hold "+o.Name)
		size += c.command(path, o, depth+1)
	}
	return size
}

// lookUp returns the registered command and the subcommands that a name like "clue suggest" leads through.
func (s *Server) lookUp(in *Channel, name string) ([]command, error) {
	level := s.commands[""]
	if in.guild != nil {
		level = slices.Concat(s.commands[in.guild.ID], level)
	}
	var path []command
	for word := range strings.FieldsSeq(strings.TrimPrefix(name, "/")) {
		i := slices.IndexFunc(level, func(c command) bool { return c.Name == word && (path == nil || c.nests()) })
		if i < 0 {
			return nil, fmt.Errorf("there is no command %q here", name)
		}
		path, level = append(path, level[i]), level[i].Options
	}
	if path == nil || slices.ContainsFunc(level, command.nests) {
		return nil, fmt.Errorf("%q needs a subcommand", name)
	}
	if contexts := path[0].Contexts; contexts != nil && !slices.Contains(contexts, in.context()) {
		return nil, fmt.Errorf("%q is not offered in this kind of channel", name)
	}
	if installs := path[0].Installs; in.needsAccountInstall() &&
		installs != nil && !slices.Contains(installs, accountInstall) {
		return nil, fmt.Errorf("%q is not offered to account installs", name)
	}
	return path, nil
}

// context returns the interaction context: 0 in a server, 1 in the bot's DMs, 2 in a group DM.
func (c *Channel) context() int {
	switch {
	case c.isGroupDM():
		return 2
	case c.guild == nil:
		return 1
	}
	return 0
}

func isEntryPoint(c command) bool { return c.Type == 4 }

// EnableActivities turns them on in the Developer Portal, which makes a global command. Call it before the bot starts.
func (s *Server) EnableActivities() {
	s.change(func() {
		s.commands[""] = []command{{Name: "launch", Type: 4}}
		s.registered[""] = json.RawMessage(
			`[{"id":"7","type":4,"name":"launch","description":"Launch an activity","handler":2}]`)
	})
}
