// Package clue lists Clue's actions for a host. The packages beneath it do the work:
//
//	action           names and arguments
//	state            what is stored, and who may change it
//	scene            drawing, from a plain model
//	typed, menu      reading what is typed and picked
//	lobby, decks     setting up
//	tracked, dealt   the two ways to play
//	insight          notebooks, odds, tells, suppositions, hints and reviews
package clue

import (
	"log/slog"
	"slices"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/dealt"
	"cluebot/bot/internal/games/clue/decks"
	"cluebot/bot/internal/games/clue/insight"
	"cluebot/bot/internal/games/clue/lobby"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/tracked"
	"cluebot/bot/internal/host"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
	"cluebot/internal/reasoning/analysis"
	"cluebot/storage"
)

// Kind is Clue, for a host.
type Kind struct {
	Odds       *analysis.Service
	Store      *storage.Store
	Log        *slog.Logger
	PrivacyURL string
}

// Name is part of [host.Kind], as are the methods below.
func (Kind) Name() storage.Kind { return "clue" }

// Blank has neither lobby nor logs.
func (k Kind) Blank() *state.Game { return &state.Game{Studio: scene.Studio{Odds: k.Odds}} }

// NoGame points to the command that starts one.
func (Kind) NoGame() error { return text.Refuse("There is no game here. Start one with /clue new.") }

// importPrice is paid ahead, since the cost of a board is known only once it is drawn.
const importPrice = 5

// newGamePrice leaves a boxed edition free. Only a custom deck can be heavy.
func newGamePrice(a action.NewArgs) int {
	if _, err := clue.FindEdition(a.Edition); a.Edition == "" || err == nil {
		return 0
	}
	return 1
}

type option = host.Option[*state.Game]

func opt(name string, description text.Sentence, complete completer) option {
	if complete == nil {
		return option{Name: name, Description: description}
	}
	return option{Name: name, Description: description, Complete: complete.publicly}
}

func choice(name string, description text.Sentence, choices ...text.Sentence) option {
	return option{Name: name, Description: description, Choices: choices}
}

func required(o option) option {
	o.Required = true
	return o
}

// Actions is the one source of Discord's registration, the console's parsing and /clue help.
func (k Kind) Actions() []host.Action[*state.Game] {
	shelves := decks.Shelves{Store: k.Store, Log: k.Log}
	setup := lobby.Handlers{Shelves: shelves}
	public := opt("public", "Post it to the channel, from public entries only", nil)
	withOdds := state.Helped(scene.Odds)
	return slices.Concat([]host.Action[*state.Game]{
		host.Row(action.New, setup.New).CostsBy(newGamePrice).Command("Start a game here, or open a lobby",
			opt("players", "Everyone in seat order: names, @mentions or me, with commas", nil),
			option{Name: "edition", Description: "The box you play with (classic by default)", Complete: completeEdition(shelves)},
			opt("hands", "Hand sizes in seat order, like 5,5,4,4", nil),
			choice("rule", "Who answers: the first who can, or all", "first", "all"),
			opt("face_up", "Leftover cards that everyone can see", nil),
			opt("face_down", "How many cards were dealt to nobody", nil),
			choice("mode", "table: track a real board. dealt: a quick game. mansion: the whole board game", lobby.TrackedMode, lobby.DealtMode, lobby.MansionMode),
			opt("computers", "How many computer players join a dealt game", nil),
			choice("level", "How well the computers play (logician by default)", "paper", "logician", "advisor"),
			choice("assistance", "How much a dealt game's notebooks work out (odds by default)", "sheet", "deductions", "odds"),
			opt("character", "Whom you play in the mansion", nil)),
		host.Row(action.Join, lobby.Join, state.Live, state.Tracked).Command("Take a seat",
			opt("seat", "The guest's seat that is yours", completePlayer)),
		host.Row(action.Leave, lobby.Leave, state.Live).Command("Give up your seat",
			opt("seat", "The seat to free, if you are the host and it is not yours", completePlayer)),
		host.Row(action.Hand, tracked.Hand, state.InPlay, state.Tracked, state.Seated).Command("Tell your notebook which cards you hold",
			opt("cards", "Your whole hand", completeCards)),
		host.Row(action.Suggest, byMode(tracked.Suggest, dealt.Suggest), state.InPlay, host.Admitted).Command("Record a turn, or make your suggestion in a dealt game",
			opt("cards", "The cards suggested, like plum rope hall", completeOneOfEach),
			opt("by", "Who suggested them (you by default)", completePlayer),
			opt("shown_by", "Who showed a card, or nobody", completePlayers),
			opt("card", "The card shown, if you saw it (kept private)", completeShown),
			opt("passed", "Who passed, if it does not follow from the seating", completePlayers)),
		host.Row(action.Accuse, byMode(tracked.Accuse, dealt.Accuse), state.InPlay, host.Admitted).Command("Record an accusation, or make yours in a dealt game",
			required(opt("cards", "The cards named", completeOneOfEach)),
			opt("by", "Who accused (you by default)", completePlayer),
			opt("correct", "Whether it was right", nil)),
		host.Row(action.Note, byMode(tracked.Note, insight.MarkTyped), state.InPlay).Command("Record something learned outside a turn",
			required(opt("holder", "A player, envelope or face_down", completeHolder)),
			required(choice("fact", "Has them all, lacks them all, or has at least one", "has", "lacks", "one_of")),
			required(opt("cards", "The cards", completeCards)),
			opt("public", "Everyone learned it", nil)),
		host.Row(action.Notebook, insight.Notebook, state.Started).Command("See your private table and open clues",
			opt("dm", "Keep a live copy in your direct messages", nil)),
		host.Row(action.Board, insight.Board, host.Exists).Command("Bring the board to the bottom of the channel"),
		host.Row(action.Odds, insight.Odds, state.Started, withOdds).Costs(1).Command("See the chance of every card with every holder", public),
		host.Row(action.Simulate, insight.Simulate, state.Started, withOdds).CostsBy(insight.SimulationPrice).Command("Estimate the odds from random deals, and who will solve it first",
			opt("deals", "How many deals (200,000 by default)", nil),
			opt("seed", "The same seed gives the same result", nil),
			public),
		host.Row(action.Why, insight.Why, state.Started, state.Helped(scene.Deductions)).Costs(1).Command("Explain a cell of your notebook",
			required(opt("card", "The card", completeCard)),
			opt("holder", "A player or the envelope (by default, wherever the card is)", completeHolder)),
		host.Row(action.Hint, insight.Hint, state.InPlay, withOdds, state.Seated).Costs(1).Command("What to suggest, and whether to accuse",
			opt("room", "The room you are in (by default, the best of any room)", completeRoom)),
		host.Row(action.History, insight.History, state.Started).Command("List the entries that you may see"),
		host.Row(action.Undo, tracked.Undo, state.Repairable).Command("Void the last entry",
			opt("private", "Your last private entry, not the last public one", nil)),
		host.Row(action.Fix, tracked.Fix, state.Repairable).Command("Edit, void, restore or insert before any entry",
			required(opt("entry", "Its number in the history, like 4 or P2", completeEntry))),
		host.Row(action.Import, lobby.Import).Costs(importPrice).Command("Start a game from a game file or a Clue Solver save string",
			opt("file", "A game file", nil),
			opt("text", "A save string, or a game file's text", nil)),
		host.Row(action.Export, insight.Export, state.Started).Command("Get what you know of this game as a file"),
		host.Row(action.Decks, shelves.List).Command("Make and keep custom decks"),
		host.Row(action.Settings, setup.Settings, state.Live, host.Manager).Command("Change hand sizes, seating and how much the channel is shown"),
		host.Row(action.End, lobby.End, state.Live, host.Manager).Command("Close the game"),
		host.Row(action.Review, insight.Review).Costs(1).Command("Look back over the last game that ended"),
		host.Row(action.Forget, k.forget).Command("Delete everything that the bot keeps about you"),
	}, k.helpActions(), lineActions(), []host.Action[*state.Game]{
		host.Row(action.Start, lobby.Start, state.InLobby, host.Manager),
		host.Row(action.LetIn, lobby.LetIn, state.Live, state.Tracked, host.Insider),
		host.Row(action.Style, setup.Style, state.Live, host.Manager),
		host.Row(action.Guests, lobby.Guests, state.InLobby, host.Admitted),
		host.Row(action.GuestNames, lobby.GuestNames, state.InLobby, host.Admitted),
		host.Row(action.Computers, lobby.Computers, state.InLobby, host.Manager),
		host.Row(action.Set, setup.Set, state.Live, host.Manager),
		host.Row(action.Seating, setup.Seating, state.Live, state.Tracked, host.Manager),
		host.Row(action.Sizes, setup.Sizes, state.Live, state.Tracked, host.Manager),
		host.Row(action.DeckForm, shelves.Form),
		host.Row(action.DeckSave, shelves.Save),
		host.Row(action.DeckShow, shelves.Show),
		host.Row(action.DeckShare, shelves.Share),
		host.Row(action.DeckDelete, shelves.Delete),
		host.Row(action.TurnForm, tracked.TurnForm, state.Repairable),
		host.Row(action.HandForm, tracked.HandForm, state.InPlay, state.Tracked, state.Seated),
		host.Row(action.Departure, lobby.Departure, state.InPlay, state.Tracked),
		host.Row(action.LateGuest, lobby.LateGuest, state.InPlay, state.Tracked, host.Admitted),
		host.Row(action.More, insight.More, state.Started),
		host.Row(action.Display, insight.Display, state.Started),
		host.Row(action.HandMenus, tracked.HandMenus, state.InPlay, state.Tracked, state.Seated),
		host.Row(action.EditDraft, tracked.EditDraft, state.Repairable),
		host.Row(action.Record, tracked.Record, state.Repairable),
		host.Row(action.Shown, tracked.Shown, state.InPlay, state.Tracked, state.Seated),
		host.Row(action.Restore, tracked.Restore, state.Repairable),
		host.Row(action.Correct, tracked.Correct, state.Repairable),
		host.Row(action.Corrections, tracked.Corrections, state.Repairable).Costs(1),
		host.Row(action.NoteForm, tracked.NoteForm, state.Repairable),
		host.Row(action.NoteFix, tracked.NoteFix, state.Repairable),
		host.Row(action.BoardPage, insight.BoardPage, state.Started),
		host.Row(action.Tells, insight.Tells, state.Started, withOdds).Costs(1),
		host.Row(action.WhatIf, insight.WhatIf, state.Started, state.Helped(scene.Deductions)).CostsBy(insight.WhatIfPrice),
		host.Row(action.Publish, insight.Publish, state.Started, state.Tracked, state.Seated),
		host.Row(action.Move, dealt.Move, state.Live, state.Refereed),
		host.Row(action.Character, lobby.Character, state.InLobby),
		host.Row(action.Shuffle, lobby.Shuffle, state.InLobby, host.Manager),
		host.Row(action.Map, insight.Map, state.Refereed, state.InMansion),
		host.Row(action.Seal, insight.Seal, state.Refereed),
		host.Row(action.Mark, insight.Mark, state.InPlay),
		host.Row(action.Resume, dealt.Resume, state.Live, state.Refereed, host.Admitted),
		host.Row(action.Rematch, dealt.Rematch, state.Refereed, host.Admitted),
	})
}

func byMode[A any](track, referee func(*state.Call, A) (chat.Reply, error)) func(*state.Call, A) (chat.Reply, error) {
	return func(c *state.Call, args A) (chat.Reply, error) {
		if c.Game.IsDealt() {
			return referee(c, args)
		}
		return track(c, args)
	}
}
