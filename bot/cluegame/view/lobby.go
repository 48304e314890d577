package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n"
)

// A Lobby is a setup that is still being made. It is stored as it is.
type Lobby struct {
	clue.Setup
	// Hands is the list of hand sizes as typed, read once the seats are known.
	Hands string `json:"hands,omitempty"`
	// StatedLeftovers overrides the edition's own face-down cards.
	StatedLeftovers bool `json:"stated_leftovers,omitempty"`
	// Computers take their seats, after the players, when a dealt game starts.
	Computers int `json:"computers,omitempty"`
}

// Settled returns the setup with which the game would start now.
func (l *Lobby) Settled(p *i18n.Printer) (clue.Setup, error) {
	setup := l.Setup
	setup.Players = WithComputers(p, l.Players, l.Computers)
	if l.Hands != "" {
		if err := ReadHandSizes(l.Hands, setup.Players); err != nil {
			return setup, err
		}
	}
	if edition, err := clue.FindEdition(l.Edition); err == nil &&
		!l.StatedLeftovers && len(setup.Players) >= clue.MinSeats {
		setup.FaceDown = edition.Setup(setup.Players).FaceDown
	}
	return setup, setup.Check()
}

// WithComputers seats some computers after the players.
func WithComputers(p *i18n.Printer, players []clue.Player, computers int) []clue.Player {
	players = slices.Clone(players)
	for n := range computers {
		players = engine.SeatUser(p, players, chat.User{Name: p.Say("Computer {n}", n+1)})
	}
	return players
}

// ReadHandSizes reads a list like 5,5,4,4, in which ? is an unknown size.
func ReadHandSizes(list string, players []clue.Player) error {
	words := strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(",;/ ", r) })
	if len(words) != len(players) {
		return i18n.Refuse("There are {players} players and {sizes} hand sizes. Give one for each seat, like 5,5,4,4.",
			len(players), len(words))
	}
	for seat, word := range words {
		size, err := strconv.Atoi(word)
		if word == "?" {
			size = clue.UnknownSize
		} else if err != nil || size < 0 {
			return i18n.Refuse("“{typed}” is not a hand size. "+
				"Give numbers like 5,5,4,4, with ? for one you do not know.", i18n.Typed(word))
		}
		players[seat].HandSize = size
	}
	return nil
}

// A Plan is the model of a game's settings, in the lobby or after it.
type Plan struct {
	Head ui.Head
	Lobby
	Dealing
	// ChannelSees and Assistance are as the game stores them.
	ChannelSees, PlayersSee Assistance
	Over                    bool
}

// Misfit says why the game cannot be played in the mansion, if that is the plan.
func (l Plan) Misfit() error {
	if !l.Mansion {
		return nil
	}
	return mansion.Check(l.Deck, len(l.Players)+l.Computers)
}

// Help is how much each player is helped.
func (l Plan) Help() Assistance {
	if l.Strategy != "" {
		return l.ChannelSees
	}
	return cmp.Or(l.PlayersSee, Odds)
}

// The ways to play, as the option mode and the lobby's menu name them.
const (
	TrackedMode = "table"
	DealtMode   = "dealt"
	MansionMode = "mansion"
)

// ModeChoices offers the ways to play.
func ModeChoices(s ui.Screen) []chat.Choice {
	return []chat.Choice{
		ui.Choice(s.Label("We play at a board"), TrackedMode),
		ui.Choice(s.Label("The bot deals"), DealtMode),
		ui.Choice(s.Label("The mansion, with dice and rooms"), MansionMode),
	}
}

// Assistances run from the least help to the most.
var Assistances = []Assistance{Log, Deductions, Odds}

// AssistanceChoices offers the levels under these labels.
func AssistanceChoices(s ui.Screen, labels map[Assistance]i18n.Sentence, selected Assistance) (choices []chat.Choice) {
	for _, level := range Assistances {
		choices = append(choices,
			ui.Choice(s.Label(labels[level]), level).SelectedIf(level == selected))
	}
	return choices
}

// AssistanceLabels words each level of help.
var AssistanceLabels = map[Assistance]i18n.Sentence{
	Log:        "Everyone gets a plain sheet",
	Deductions: "Everyone gets deductions",
	Odds:       "Everyone gets odds and hints",
}

// Section tells the setup, or why no game could start with it.
func (l Plan) Section(s ui.Screen) ui.Section {
	setup, err := l.Settled(s.Printer)
	if why, refused := s.Refusal(cmp.Or(l.Misfit(), err)); refused {
		return ui.Say(render.Words{Printer: s.Printer}.Box(&l.Setup), chat.Escape(why))
	}
	section := render.Words{Printer: s.Printer}.Setup(&setup)
	if l.Strategy != "" || l.Help() != Odds {
		section.Lines = append(section.Lines, s.Say(AssistanceLabels[l.Help()])+".")
	}
	if l.Minutes != 0 {
		section.Lines = append(section.Lines, s.Phrase(TimerLine(l.Timer()))+".")
	}
	return section
}

// DrawLobby draws the live message of a game that has not started.
func DrawLobby(_ context.Context, p *i18n.Printer, l Plan) (chat.Message, error) {
	return l.Draw(ui.NewScreen(p, l.Head)), nil
}

// Draw shows the lobby.
func (l Plan) Draw(s ui.Screen) chat.Message {
	if l.Over {
		return s.Notice(s.Say("This lobby has closed."),
			ui.Rows(s.Button(action.New.On(ui.NoGame), "New game"))...).Messages[0]
	}
	seats := ui.Section{Heading: s.Say("Seats, in the order of play")}
	if l.Shuffle {
		seats.Heading = s.Say("Seats, to be shuffled")
	}
	for seat, pick := range l.Picks(l.Players) {
		name := chat.Escape(l.Players[seat].Name)
		if l.Players[seat].User == "" {
			name = s.Say("{name} (guest)", name)
		} else if pick != 0 {
			name = s.Say("{name}, as {character}", name, render.Cards(&l.Setup, pick))
		}
		seats.Lines = append(seats.Lines, fmt.Sprint(seat+1, " · ", name))
	}
	if l.Strategy != "" {
		seats.Lines = append(seats.Lines, s.Say("The bot deals, and adds {n} "+
			"{n|computer|computers} at the {level} level.", l.Computers, StrategyName(l.Strategy)))
	}
	return s.Reply(s.Doc(s.Say("Clue lobby"), seats, l.Section(s)), l.Controls(s)...).Messages[0]
}

// Controls are the lobby's menus, and its buttons.
func (l Plan) Controls(s ui.Screen) []chat.Row {
	modes := ui.PickOne(action.Style.With(s, action.StyleArgs{Which: action.ModeSetting}),
		s.Label("How the table plays"), ui.Selecting(ModeChoices(s), l.Mode()))
	rows := []chat.Row{modes, l.HelpMenu(s)}
	if l.Mansion {
		rows = append(rows,
			ui.PickOne(action.Character.On(s), s.Label("Pick your character"),
				CardChoices(l.Deck, l.Deck.Suspects(), 0)))
	}
	return append(rows, l.Buttons(s)...)
}

// HelpMenu sets how much help the table gets.
func (l Plan) HelpMenu(s ui.Screen) chat.Row {
	return ui.PickOne(action.Style.With(s, action.StyleArgs{Which: action.HelpSetting}),
		s.Label("How much help"), AssistanceChoices(s, AssistanceLabels, l.Help()))
}

// Buttons are the lobby's.
func (l Plan) Buttons(s ui.Screen) []chat.Row {
	arrange := []chat.Button{
		l.FillSeats(s), s.Button(action.Seating.On(s), "Seat order"),
		s.Button(action.Settings.On(s), "Edition and hands"),
	}
	if shuffle := action.Shuffle.With(s, action.ShuffleArgs{On: !l.Shuffle}); l.Shuffle {
		arrange = append(arrange, s.Button(shuffle, "Keep the order"))
	} else if l.Strategy != "" {
		arrange = append(arrange, s.Button(shuffle, "Shuffle seats"))
	}
	return slices.Concat(
		ui.Rows(ui.Primary(s.Button(action.Join.On(s), "Join")),
			s.Button(action.Leave.On(s), "Leave"), s.Button(action.Start.On(s), "Start")),
		ui.Rows(arrange...))
}

// FillSeats leads to the guests or, if the bot deals, to the computers.
func (l Plan) FillSeats(s ui.Screen) chat.Button {
	if l.Strategy != "" {
		return s.Button(action.Computers.On(s), "Computers")
	}
	return s.Button(action.Guests.On(s), "Guests")
}
