package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n"
)

// A Plan is the model of a game's settings, in the lobby or after it.
type Plan struct {
	Head ui.Head
	stored.Lobby
	stored.Dealing
	// ChannelSees and PlayersSee are as the game stores them.
	ChannelSees, PlayersSee stored.Assistance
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
func (l Plan) Help() stored.Assistance {
	if l.Strategy != "" && l.UsualHelp && len(l.Players) > 1 {
		return stored.PlainSheet // among people, the deducing is the game
	}
	if l.Strategy != "" {
		return l.ChannelSees
	}
	return cmp.Or(l.PlayersSee, stored.Odds)
}

// ModeChoices offers the ways to play.
func ModeChoices(s ui.Screen) []chat.Choice {
	return []chat.Choice{
		ui.Choice(s.Label("We play with our own box"), stored.TableMode),
		ui.Choice(s.Label("The bot deals"), stored.DealtMode),
		ui.Choice(s.Label("The mansion, with dice and rooms"), stored.MansionMode),
	}
}

// AssistanceChoices offers the levels under these labels.
func AssistanceChoices(
	s ui.Screen,
	labels map[stored.Assistance]i18n.Sentence,
	selected stored.Assistance,
) (choices []chat.Choice) {
	for _, level := range stored.Assistances {
		choices = append(choices,
			ui.Choice(s.Label(labels[level]), level).SelectedIf(level == selected))
	}
	return choices
}

// AssistanceLabels words each level of help.
var AssistanceLabels = map[stored.Assistance]i18n.Sentence{
	stored.PlainSheet: "Everyone gets a plain sheet",
	stored.Deductions: "Everyone gets deductions",
	stored.Odds:       "Everyone gets odds and hints",
}

// setup tells the box and the hands, or why no game could start with them.
func (l Plan) setup(s ui.Screen) ui.Section {
	setup, err := l.Settled(s.Printer)
	if why, refused := s.Refusal(cmp.Or(l.Misfit(), err)); refused {
		return ui.Say(render.Words{Printer: s.Printer}.Box(&l.Setup), chat.Escape(why))
	}
	return ui.Say(render.Words{Printer: s.Printer}.Setup(&setup).Lines...)
}

// lobbySetup leaves out what the lobby's list of seats and its menus say.
func (l Plan) lobbySetup(s ui.Screen) ui.Section {
	section := l.setup(s)
	setup, err := l.Settled(s.Printer)
	isCounted := func(p clue.Player) bool { return p.HandSize != clue.UnknownSize }
	if err == nil && l.Misfit() == nil && !slices.ContainsFunc(setup.Players, isCounted) {
		section.Lines = slices.Delete(section.Lines, 1, 2)
	}
	if l.Minutes != 0 {
		section.Lines = append(section.Lines, s.Phrase(TimerLine(l.Timer()))+".")
	}
	return section
}

// Section tells all the settings.
func (l Plan) Section(s ui.Screen) ui.Section {
	section := l.setup(s)
	if l.Strategy != "" || l.Help() != stored.Odds {
		section.Lines = append(section.Lines, s.Say(AssistanceLabels[l.Help()])+".")
	}
	if l.Minutes != 0 {
		section.Lines = append(section.Lines, s.Phrase(TimerLine(l.Timer()))+".")
	}
	return section
}

// DrawLobby draws the live message of a game that has not started.
func DrawLobby(_ context.Context, p *i18n.Printer, l Plan) (chat.Message, error) {
	l.Deck = l.Deck.In(p)
	return l.Draw(ui.NewScreen(p, l.Head.SeenIn(l.Head.Channel))), nil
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
	doc := s.Doc(s.Say("Press **Join** to play."), seats, l.lobbySetup(s)).As(ui.Board, s.Say("Clue lobby"))
	return s.Reply(doc, l.Controls(s)...).Messages[0]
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

// TimerLine says how long a move may take.
func TimerLine(d time.Duration) i18n.Phrase {
	switch {
	case d == 24*time.Hour:
		return i18n.Later("A day for each move")
	case d%time.Hour == 0:
		return i18n.Later("{n} {n|hour|hours} for each move", int(d.Hours()))
	}
	return i18n.Later("{n} {n|minute|minutes} for each move", int(d.Minutes()))
}
