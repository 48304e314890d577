package bot

import (
	"slices"

	"cluebot/internal/plumbing/chat"
)

const (
	doNew      actionName = "clue new"
	doJoin     actionName = "clue join"
	doLeave    actionName = "clue leave"
	doHand     actionName = "clue hand"
	doSuggest  actionName = "clue suggest"
	doAccuse   actionName = "clue accuse"
	doNote     actionName = "clue note"
	doNotebook actionName = "clue notebook"
	doBoard    actionName = "clue board"
	doOdds     actionName = "clue odds"
	doSimulate actionName = "clue simulate"
	doHistory  actionName = "clue history"
	doUndo     actionName = "clue undo"
	doEnd      actionName = "clue end"
	doWhy      actionName = "clue why"
	doHint     actionName = "clue hint"
	doReview   actionName = "clue review"
	doFix      actionName = "clue fix"
	doImport   actionName = "clue import"
	doExport   actionName = "clue export"
	doDeck     actionName = "clue deck"
	doSettings actionName = "clue settings"
	doForget   actionName = "clue forget"
	doHelp     actionName = "clue help"

	doPentagoPlay  actionName = "pentago play"
	doPentagoMove  actionName = "pentago move"
	doPentagoHint  actionName = "pentago hint"
	doPentagoBoard actionName = "pentago board"
	doResign       actionName = "pentago resign"
	doAccept       actionName = "pentago-accept"
	doPentagoLook  actionName = "pentago-look"

	doAnswer      actionName = "answer"
	doStart       actionName = "start"
	doDraft       actionName = "draft"
	doRecord      actionName = "record"
	doShown       actionName = "shown"
	doRestore     actionName = "restore"
	doKeep        actionName = "keep"
	doPage        actionName = "page"
	doCorrect     actionName = "correct"
	doCorrections actionName = "corrections"
	doNoteForm    actionName = "noteform"
	doNoteFix     actionName = "notefix"
	doGuests      actionName = "guests"
	doGuestNames  actionName = "guestnames"
	doHandMenus   actionName = "hand"
	doPublish     actionName = "publish"
	doSet         actionName = "set"
	doSeating     actionName = "seating"
	doSizes       actionName = "sizes"
	doDeckForm    actionName = "deckform"
	doDeckSave    actionName = "decksave"
	doDeckShow    actionName = "deckshow"
	doDeckShare   actionName = "deckshare"
	doDeckDelete  actionName = "deckdelete"
	doComputers   actionName = "computers"
	doMove        actionName = "move"
	doResume      actionName = "resume"
	doRematch     actionName = "rematch"
)

// actionTable is the one source of Discord's registration, the console's parsing and /clue help.
func actionTable() []action {
	return slices.Concat(clueCommands(), clueButtons(), dealtButtons(), pentagoActions())
}

func clueCommands() []action {
	public := flag("public", "Post it to the channel, from public entries only")
	return []action{
		{doNew, "Start a game here, or open a lobby", []option{
			text("players", "Everyone in seat order: names, @mentions or me, with commas", nil),
			text("edition", "The box you play with (classic by default)", completeEdition),
			text("hands", "Hand sizes in seat order, like 5,5,4,4", nil),
			choice("rule", "Who answers: the first who can, or all", "first", "all"),
			text("face_up", "Leftover cards that everyone can see", nil),
			number("face_down", "How many cards were dealt to nobody"),
			choice("mode", "Track a game at a real board, or have the bot deal", modeTable, modeDealt),
			number("computers", "How many computer players join a dealt game"),
			choice("level", "How well the computers play (logician by default)", "paper", "logician", "advisor"),
			choice("assistance", "How much a dealt game's notebooks work out (odds by default)", "sheet", "deductions", "odds"),
		}, 0, (*call).newGame},
		{doJoin, "Take a seat", []option{
			text("seat", "The guest's seat that is yours", completePlayer),
		}, needsLive | needsTable, (*call).join},
		{doLeave, "Give up your seat", []option{
			text("seat", "The seat to free, if you are the host and it is not yours", completePlayer),
		}, needsLive, (*call).leave},
		{doHand, "Tell your notebook which cards you hold", []option{
			text("cards", "Your whole hand", completeCards),
		}, needsPlay | needsTable | needsSeat, (*call).hand},
		{doSuggest, "Record a turn, or make your suggestion in a dealt game", []option{
			text("cards", "The cards suggested, like plum rope hall", completeOneOfEach),
			text("by", "Who suggested them (you by default)", completePlayer),
			text("shown_by", "Who showed a card, or nobody", completePlayers),
			text("card", "The card shown, if you saw it (kept private)", completeShown),
			text("passed", "Who passed, if it does not follow from the seating", completePlayers),
		}, needsPlay | needsWriter, (*call).suggest},
		{doAccuse, "Record an accusation, or make yours in a dealt game", []option{
			required(text("cards", "The cards named", completeOneOfEach)),
			text("by", "Who accused (you by default)", completePlayer),
			flag("correct", "Whether it was right"),
		}, needsPlay | needsWriter, (*call).accuse},
		{doNote, "Record something learned outside a turn", []option{
			required(text("holder", "A player, envelope or face_down", completeHolder)),
			required(choice("fact", "Has them all, lacks them all, or has at least one", "has", "lacks", "one_of")),
			required(text("cards", "The cards", completeCards)),
			flag("public", "Everyone learned it"),
		}, needsPlay | needsTable, (*call).note},
		{doNotebook, "See your private table and open clues", []option{
			flag("dm", "Keep a live copy in your direct messages"),
		}, needsStarted, (*call).notebook},
		{doBoard, "Bring the board to the bottom of the channel", nil, needsGame, (*call).repostBoard},
		{doOdds, "See the chance of every card with every holder", []option{public}, needsStarted | needsOdds, (*call).odds},
		{doSimulate, "Estimate the odds from random deals, and who will solve it first", []option{
			number("deals", "How many deals (200,000 by default)"),
			number("seed", "The same seed gives the same result"),
			public,
		}, needsStarted | needsOdds, (*call).simulate},
		{doWhy, "Explain a cell of your notebook", []option{
			required(text("card", "The card", completeCard)),
			text("holder", "A player or the envelope (by default, wherever the card is)", completeHolder),
		}, needsStarted | needsDeductions, (*call).why},
		{doHint, "What to suggest, and whether to accuse", []option{
			text("room", "The room you are in (by default, the best for each room)", completeRoom),
		}, needsPlay | needsSeat | needsOdds, (*call).hint},
		{doHistory, "List the entries that you may see", nil, needsStarted, (*call).history},
		{doUndo, "Void the last entry", []option{
			flag("private", "Your last private entry, not the last public one"),
		}, needsRepairable, (*call).undo},
		{doFix, "Edit, void, restore or insert before any entry", []option{
			required(text("entry", "Its number in the history, like 4 or P2", completeEntry)),
		}, needsRepairable, (*call).fix},
		{doImport, "Start a game from a game file or a Clue Solver save string", []option{
			{Option: chat.Option{Name: "file", Description: "A game file", Type: chat.FileOption}},
			text("text", "A save string, or a game file's text", nil),
		}, 0, (*call).importGame},
		{doExport, "Get what you know of this game as a file", nil, needsStarted, (*call).export},
		{doDeck, "Make and keep custom decks", nil, 0, (*call).decks},
		{doSettings, "Change hand sizes, seating and how much the channel is shown", nil, needsLive | needsHost, (*call).settings},
		{doEnd, "Close the game", nil, needsLive | needsHost, (*call).end},
		{doReview, "Look back over the last game that ended", nil, 0, (*call).review},
		{doForget, "Delete everything that the bot keeps about you", nil, 0, (*call).forget},
		{doHelp, "How the bot works", nil, 0, (*call).help},
	}
}

func clueButtons() []action {
	return []action{
		{name: doAnswer, needs: needsGame, run: (*call).answer},
		{name: doStart, needs: needsLobby | needsHost, run: (*call).start},
		{name: doDraft, needs: needsRepairable, run: (*call).editDraft},
		{name: doRecord, needs: needsRepairable, run: (*call).submitDraft},
		{name: doShown, needs: needsPlay | needsTable | needsSeat, run: (*call).shown},
		{name: doRestore, needs: needsRepairable, run: (*call).restore},
		{name: doKeep, needs: needsGame, run: (*call).keep},
		{name: doCorrect, needs: needsRepairable, run: (*call).correct},
		{name: doCorrections, needs: needsRepairable, run: (*call).corrections},
		{name: doNoteForm, needs: needsRepairable, run: (*call).noteForm},
		{name: doNoteFix, needs: needsRepairable, run: (*call).submitNoteForm},
		{name: doGuests, needs: needsLobby | needsWriter, run: (*call).guests},
		{name: doGuestNames, needs: needsLobby | needsWriter, run: (*call).guestNames},
		{name: doHandMenus, needs: needsPlay | needsTable | needsSeat, run: (*call).handMenus},
		{name: doPublish, needs: needsStarted | needsTable | needsSeat, run: (*call).publish},
		{name: doSet, needs: needsLive | needsHost, run: (*call).set},
		{name: doSeating, needs: needsLive | needsTable | needsHost, run: (*call).seating},
		{name: doSizes, needs: needsLive | needsTable | needsHost, run: (*call).sizes},
		{name: doDeckForm, run: (*call).deckForm},
		{name: doDeckSave, run: (*call).saveDeck},
		{name: doDeckShow, run: (*call).showDeck},
		{name: doDeckShare, run: (*call).shareDeck},
		{name: doDeckDelete, run: (*call).deleteDeck},
		{name: doPage, needs: needsStarted, run: (*call).boardPage},
	}
}

func dealtButtons() []action {
	return []action{
		{name: doComputers, needs: needsLobby | needsHost, run: (*call).computers},
		{name: doMove, needs: needsLive | needsDealt, run: (*call).move},
		{name: doResume, needs: needsLive | needsDealt | needsWriter, run: (*call).resume},
		{name: doRematch, needs: needsDealt | needsWriter, run: (*call).rematch},
	}
}

func pentagoActions() []action {
	return []action{
		{doPentagoPlay, "Play Pentago against the bot, or challenge someone", []option{
			{Option: chat.Option{Name: "opponent", Description: "Who to challenge (the bot by default)", Type: chat.UserOption}},
			choice("level", "How well the bot plays (medium by default)", "easy", "medium", "hard"),
		}, 0, (*call).playPentago},
		{doPentagoMove, "Place a marble and turn a quadrant", []option{
			required(text("move", "A cell, a quadrant and a direction, like b2 tr cw", nil)),
		}, needsGame, (*call).movePentago},
		{doPentagoHint, "Ask the engine for your best move", nil, needsGame, (*call).hintPentago},
		{doPentagoBoard, "Bring the Pentago board to the bottom of the channel", nil, needsGame, (*call).repostPentago},
		{doResign, "Give up the game, or call off a challenge", nil, needsGame, (*call).resign},
		{name: doAccept, needs: needsGame, run: (*call).accept},
		{name: doPentagoLook, needs: needsGame, run: (*call).pentagoReply},
	}
}

func text(name, description string, complete completer) option {
	return option{chat.Option{Name: name, Description: description}, complete}
}

func choice(name, description string, choices ...string) option {
	return option{Option: chat.Option{Name: name, Description: description, Choices: choices}}
}

func number(name, description string) option {
	return option{Option: chat.Option{Name: name, Description: description, Type: chat.IntOption}}
}

func flag(name, description string) option {
	return option{Option: chat.Option{Name: name, Description: description, Type: chat.BoolOption}}
}

func required(o option) option {
	o.Required = true
	return o
}
