// Package cluegame is Clue for the engine: the stored game, and its handlers with a file for each subject.
// [Kind.Actions] lists them all. The packages beneath it cannot import the game:
//
//	stored      the parts of a game that are both stored and drawn
//	action      the names and arguments of commands and controls
//	view        messages, drawn from a plain model
//	turnline    reads /turn
//	dealer      the referee and its computers
package cluegame

import (
	"log/slog"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/odds"
	"cluebot/storage"
)

// Kind is Clue, for the engine.
type Kind struct {
	Odds       *odds.Service
	Store      *storage.Store
	Log        *slog.Logger
	PrivacyURL string
}

// Name is part of [engine.Kind], as are the methods below.
func (Kind) Name() storage.Kind { return "clue" }

// Blank has neither lobby nor logs.
func (k Kind) Blank() *Game { return &Game{Studio: view.Studio{Odds: k.Odds}} }

// NoGame points to the command that starts one.
func (Kind) NoGame() error { return i18n.ToFirstGame.Refuse("There is no game here.") }

// importPrice covers the first board, which may be hard to work out.
const importPrice = 5

// newGamePrice leaves a boxed edition free. Only a custom deck can be heavy.
func newGamePrice(a action.NewArgs) int {
	if _, err := clue.FindEdition(a.Edition); a.Edition == "" || err == nil {
		return 0
	}
	return 1
}

type option = engine.Option[*Game]

func opt(name string, description i18n.Sentence, complete completer) option {
	if complete == nil {
		return option{Name: name, Description: description}
	}
	return option{Name: name, Description: description, Complete: complete.publicly}
}

func choice(name string, description i18n.Sentence, choices ...i18n.Sentence) option {
	return option{Name: name, Description: description, Choices: choices}
}

func required(o option) option {
	o.Required = true
	return o
}

// Actions is the one source of Discord's registration, the console's parsing and /clue help.
func (k Kind) Actions() []engine.Action[*Game] {
	shelves := Shelves{Store: k.Store, Log: k.Log, unsaved: &unsavedDecks{}}
	setup := lobbies{Shelves: shelves}
	public := opt("public", "Post it to the channel, from public entries only", nil)
	withOdds := helped(stored.Odds)
	return slices.Concat([]engine.Action[*Game]{
		engine.Row(action.New, setup.New).CostsBy(newGamePrice).Command("Start a game here, or open a lobby",
			opt("players", "Everyone in seat order: names, @mentions or me, with commas", nil),
			option{
				Name: "edition", Description: "The box you play with (classic by default)",
				Complete: completeEdition(shelves),
			},
			opt("hands", "Hand sizes in seat order, like 5,5,4,4", nil),
			choice("rule", "Who answers: the first who can, or all", "first", "all"),
			opt("face_up", "Leftover cards that everyone can see", nil),
			opt("face_down", "How many cards were dealt to nobody", nil),
			choice("mode", "table: track a real board. dealt: a quick game. mansion: the whole board game",
				"table", "dealt", "mansion"),
			opt("computers", "How many computer players join a dealt game", nil),
			choice("level", "How well the computers play (logician by default)", "paper", "logician", "advisor"),
			choice("assistance", "How much notebooks work out (sheet among people, odds alone)",
				"sheet", "deductions", "odds"),
			opt("character", "Whom you play in the mansion", nil)),
		engine.Row(action.Join, join, isLive).Command("Take a seat",
			opt("seat", "The guest's or computer's seat that you want", completePlayer)),
		engine.Row(action.Leave, leave, isLive).Command("Give up your seat",
			opt("seat", "The seat to free, if you are the host and it is not yours", completePlayer)),
		engine.Row(action.Hand, hand, inPlay, atTable, seated).Command("Tell your notebook which cards you hold",
			opt("cards", "Your whole hand", completeCards)),
		engine.Row(action.Suggest, byMode(suggestAtTable, suggestDealt), inPlay, engine.Admitted).
			Command("Record a turn, or make your suggestion in a dealt game",
				opt("cards", "The cards suggested, like plum rope hall", completeOneOfEach),
				opt("by", "Who suggested them (you by default)", completePlayer),
				opt("shown_by", "Who showed a card, or nobody", completePlayers),
				opt("card", "The card shown, if you saw it (kept private)", completeShown),
				opt("passed", "Who passed, if it does not follow from the seating", completePlayers)),
		engine.Row(action.Accuse, byMode(accuseAtTable, accuseDealt), inPlay, engine.Admitted).
			Command("Record an accusation, or make yours in a dealt game",
				required(opt("cards", "The cards named", completeOneOfEach)),
				opt("by", "Who accused (you by default)", completePlayer),
				opt("correct", "Whether it was right", nil)),
		engine.Row(action.Note, byMode(note, markTyped), inPlay).Command("Record something learned outside a turn",
			required(opt("holder", "Players, everyone, envelope or face_down", completeHolder)),
			required(choice("fact", "Has them all, lacks them all, or has at least one", "has", "lacks", "one_of")),
			required(opt("cards", "The cards", completeCards)),
			opt("public", "Everyone learned it", nil)),
		engine.Row(action.Notebook, showNotebook, started).Command("See your private table and open clues",
			opt("dm", "Keep a live copy in your direct messages", nil)),
		engine.Row(action.Board, showBoard, engine.Exists).Command("Bring the board to the bottom of the channel"),
		engine.Row(action.Odds, showOdds, started, withOdds).Costs(1).
			Command("See what the envelope most likely holds", public),
		engine.Row(action.Simulate, simulate, started, withOdds).CostsBy(simulationPrice).
			Command("Estimate the odds from random deals, and who will solve it first",
				opt("deals", "How many deals (200,000 by default)", nil),
				opt("seed", "The same seed gives the same result", nil),
				public),
		engine.Row(action.Why, why, started, helped(stored.Deductions)).Costs(1).
			Command("Explain a cell of your notebook",
				required(opt("card", "The card", completeCard)),
				opt("holder", "A player or the envelope (by default, wherever the card is)", completeHolder)),
		engine.Row(action.Hint, showHint, inPlay, withOdds, seated).Costs(1).
			Command("What to suggest, and whether to accuse",
				opt("room", "The room you are in (by default, the best of any room)", completeRoom)),
		engine.Row(action.History, showHistory, started).Command("List the entries that you may see"),
		engine.Row(action.Undo, undo, repairable).Command("Void the last entry",
			opt("private", "Your last private entry, not the last public one", nil)),
		engine.Row(action.Fix, fix, repairable).Command("Edit, void, restore or insert before any entry",
			required(opt("entry", "Its number in the history, like 4 or P2", completeEntry))),
		engine.Row(action.Import, importGame).Costs(importPrice).
			Command("Start a game from a game file or a Clue Solver save string",
				opt("file", "A game file", nil),
				opt("text", "A save string, or a game file's text", nil)),
		engine.Row(action.Export, export, started).Command("Get what you know of this game as a file"),
		engine.Row(action.Decks, shelves.List).Command("Make and keep custom decks"),
		engine.Row(action.Settings, setup.Settings, isLive, engine.Manager).
			Command("Change hand sizes, seating and how much the channel is shown"),
		engine.Row(action.End, end, isLive, engine.Manager).Command("Close the game"),
		engine.Row(action.Review, showReview).Costs(1).Command("Look back over the last game that ended"),
		engine.Row(action.Forget, shelves.forgetting(k.forget)).
			Command("Delete everything that the bot keeps about you"),
	}, k.helpActions(), lineActions(), []engine.Action[*Game]{
		engine.Row(action.Start, start, needLobby, engine.Manager),
		engine.Row(action.LetIn, letIn, isLive, engine.Insider),
		engine.Row(action.Style, setup.Style, isLive, engine.Manager),
		engine.Row(action.Guests, guests, needLobby, engine.Admitted),
		engine.Row(action.GuestNames, guestNames, needLobby, engine.Admitted),
		engine.Row(action.Computers, computers, needLobby, engine.Manager),
		engine.Row(action.Set, setup.Set, isLive, engine.Manager),
		engine.Row(action.Seating, setup.Seating, isLive, atTable, engine.Manager),
		engine.Row(action.Sizes, setup.Sizes, isLive, atTable, engine.Manager),
		engine.Row(action.DeckForm, shelves.Form),
		engine.Row(action.DeckCheck, shelves.Check),
		engine.Row(action.DeckSave, shelves.Save),
		engine.Row(action.DeckShow, shelves.Show),
		engine.Row(action.DeckShare, shelves.Share),
		engine.Row(action.DeckDelete, shelves.Delete),
		engine.Row(action.TurnForm, turnForm, repairable),
		engine.Row(action.Reveal, reveal, inPlay, atTable),
		engine.Row(action.HandForm, submitHand, inPlay, atTable, seated),
		engine.Row(action.Departure, departure, inPlay, atTable),
		engine.Row(action.LateGuest, lateGuest, inPlay, atTable, engine.Admitted),
		engine.Row(action.More, showMore, started),
		engine.Row(action.Display, setDisplay, started),
		engine.Row(action.RetryHand, retryHand, inPlay, atTable, seated),
		engine.Row(action.EditDraft, editDraft, repairable),
		engine.Row(action.Record, recordDraft, repairable),
		engine.Row(action.Shown, shown, inPlay, atTable, seated),
		engine.Row(action.Restore, restore, repairable),
		engine.Row(action.Correct, correct, repairable),
		engine.Row(action.Corrections, corrections, repairable).Costs(1),
		engine.Row(action.FindSlip, findSlip, repairable).Costs(1),
		engine.Row(action.NoteForm, noteForm, repairable),
		engine.Row(action.NoteFix, noteFix, repairable),
		engine.Row(action.Clues, showClues, started),
		engine.Row(action.Tells, showTells, started, withOdds).Costs(1),
		engine.Row(action.WhatIf, whatIf, started, helped(stored.Deductions)).CostsBy(whatIfPrice),
		engine.Row(action.Publish, publish, started, atTable, seated),
		engine.Row(action.Move, makeMove, isLive, refereed),
		engine.Row(action.Character, character, needLobby),
		engine.Row(action.Shuffle, shuffle, needLobby, engine.Manager),
		engine.Row(action.Map, showMap, refereed, inMansion),
		engine.Row(action.Seal, showSeal, refereed),
		engine.Row(action.Mark, mark, inPlay),
		engine.Row(action.Pause, pauseClock, isLive, refereed, engine.Admitted),
		engine.Row(action.Delegate, delegate, isLive, refereed, seated),
		engine.Row(action.Resume, resume, isLive, refereed, engine.Admitted),
		engine.Row(action.Rematch, rematch, started, engine.Admitted),
	})
}

func byMode[A any](track, referee func(*Call, A) (chat.Reply, error)) func(*Call, A) (chat.Reply, error) {
	return func(c *Call, args A) (chat.Reply, error) {
		if c.Game.IsDealt() {
			return referee(c, args)
		}
		return track(c, args)
	}
}
