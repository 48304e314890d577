// Package action names Clue's commands and controls, and types their arguments.
package action

import (
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/ident"
)

// Setting a game up.
const (
	New        ui.Action[NewArgs]       = "clue new"
	Join       ui.Action[SeatArgs]      = "clue join"
	Leave      ui.Action[SeatArgs]      = "clue leave"
	Import     ui.Action[ImportArgs]    = "clue import"
	Settings   ui.Action[ui.None]       = "clue settings"
	End        ui.Action[ui.Confirmed]  = "clue end"
	LetIn      ui.Action[LetInArgs]     = "letin"
	Start      ui.Action[ui.None]       = "start"
	Guests     ui.Action[GuestArgs]     = "guests"
	GuestNames ui.Action[GuestArgs]     = "guestnames"
	Set        ui.Action[SetArgs]       = "set"
	Seating    ui.Action[SeatingArgs]   = "seating"
	Sizes      ui.Action[SizeArgs]      = "sizes"
	Computers  ui.Action[ComputersArgs] = "computers"
	Rematch    ui.Action[ui.None]       = "rematch"
)

// NewArgs are the options of /clue new.
type NewArgs struct {
	Players string `arg:"players"`
	Edition string `arg:"edition"`
	Rule    string `arg:"rule"`
	SizeArgs
	Mode       stored.Mode `arg:"mode"`
	Computers  *int        `arg:"computers"`
	Level      string      `arg:"level"`
	Assistance string      `arg:"assistance"`
	Character  string      `arg:"character"`
}

// SizeArgs say how the cards were dealt out.
type SizeArgs struct {
	Hands    string    `arg:"hands"`
	FaceUp   ui.Phrase `arg:"face_up"`
	FaceDown *int      `arg:"face_down"`
}

// SeatArgs name a seat. Sure asks for a new one, or agrees to remove a player.
type SeatArgs struct {
	Seat string `arg:"seat"`
	// Chosen is the seat that a button or a menu gave, in place of a typed name.
	Chosen *clue.Holder `arg:"at"`
	ui.Confirmed
}

// LetInArgs name a newcomer, and the seat that they asked for or Nobody for a new one.
type LetInArgs struct {
	User ident.User  `arg:"user"`
	Seat clue.Holder `arg:"seat"`
}

// ImportArgs hold a game file.
type ImportArgs struct {
	File ui.FileArg `arg:"file"`
	Text string     `arg:"text"`
	// Read is the game that they were read into, while a question waits.
	Read string `arg:"read"`
}

// GuestArgs say what to do with the choices of a menu, or give names.
type GuestArgs struct {
	Add    bool   `arg:"add"`
	Remove bool   `arg:"remove"`
	Names  string `arg:"names"`
}

// A Setting is what one menu changes.
type Setting string

// The settings.
const (
	LevelSetting Setting = "level"
	RuleSetting  Setting = "rule"
	BoxSetting   Setting = "box"
	ExtraSetting Setting = "extra"
	CountSetting Setting = "count"
	TimerSetting Setting = "timer"
)

// SetArgs name a menu of the settings panel.
type SetArgs struct {
	Which Setting `arg:"which"`
}

// ComputersArgs name a menu of the computers' panel.
type ComputersArgs struct {
	Which Setting `arg:"set"`
}

// SeatingArgs hold the order so far, a digit a seat.
type SeatingArgs struct {
	Order string `arg:"order"`
}

// Playing, and recording play.
const (
	Suggest     ui.Action[SuggestArgs]    = "clue suggest"
	Accuse      ui.Action[AccuseArgs]     = "clue accuse"
	Hand        ui.Action[HandArgs]       = "clue hand"
	Note        ui.Action[NoteArgs]       = "clue note"
	Undo        ui.Action[UndoArgs]       = "clue undo"
	Fix         ui.Action[FixArgs]        = "clue fix"
	RetryHand   ui.Action[RetryHandArgs]  = "hand"
	EditDraft   ui.Action[DraftArgs]      = "draft"
	Record      ui.Action[DraftArgs]      = "record"
	Correct     ui.Action[DraftArgs]      = "correct"
	Corrections ui.Action[CorrectionArgs] = "corrections"
	FindSlip    ui.Action[SlipArgs]       = "slip"
	Shown       ui.Action[ShownArgs]      = "shown"
	Restore     ui.Action[EntryArgs]      = "restore"
	NoteForm    ui.Action[EntryArgs]      = "noteform"
	NoteFix     ui.Action[NoteFixArgs]    = "notefix"
	Move        ui.Action[MoveArgs]       = "move"
	Pause       ui.Action[ui.None]        = "pause"
	Resume      ui.Action[ui.None]        = "resume"
	Delegate    ui.Action[ui.None]        = "delegate"
)

// TurnArgs are what a typed suggestion and a typed accusation share.
type TurnArgs struct {
	Cards ui.Phrase `arg:"cards"`
	By    string    `arg:"by"`
	ui.Moment
}

// SuggestArgs are the options of /clue suggest.
type SuggestArgs struct {
	TurnArgs
	ShownBy string    `arg:"shown_by"`
	Card    ui.Phrase `arg:"card"`
	Passed  string    `arg:"passed"`
}

// AccuseArgs are the options of /clue accuse.
type AccuseArgs struct {
	TurnArgs
	Correct *bool `arg:"correct"`
}

// HandArgs are a typed hand.
type HandArgs struct {
	Cards ui.Phrase `arg:"cards"`
}

// RetryHandArgs carry the cards that were picked.
type RetryHandArgs struct {
	Hand clue.CardSet `arg:"hand"`
}

// FactArgs are a typed fact.
type FactArgs struct {
	Holder string    `arg:"holder"`
	Fact   string    `arg:"fact"`
	Cards  ui.Phrase `arg:"cards"`
}

// NoteArgs are the options of /clue note.
type NoteArgs struct {
	FactArgs
	Public bool `arg:"public"`
}

// UndoArgs name an entry to void, or one to ask about first. With neither, it is the last.
type UndoArgs struct {
	Private bool         `arg:"private"`
	Entry   clue.EntryID `arg:"entry"`
	Ask     clue.EntryID `arg:"ask"`
	// Fix tells an offered correction's id from that of another button in its message.
	Fix bool `arg:"fix"`
}

// FixArgs are a typed entry number.
type FixArgs struct {
	Entry string `arg:"entry"`
}

// EntryArgs name an entry to change, or to insert before.
type EntryArgs struct {
	Entry  clue.EntryID `arg:"entry"`
	Insert bool         `arg:"insert"`
}

// NoteFixArgs are a fact retyped in a form.
type NoteFixArgs struct {
	EntryArgs
	Revision int `arg:"rev"`
	FactArgs
}

// CorrectionArgs pick a page of corrections.
type CorrectionArgs struct {
	From uint `arg:"from"`
}

// SlipArgs count the questions about a conflict that brought no correction.
type SlipArgs struct {
	Passed uint `arg:"n"`
	// Recalled tells apart the ids of the two answers that move on.
	Recalled bool `arg:"ok"`
}

// ShownArgs name a card that was shown. Without one, the caller is asked.
type ShownArgs struct {
	Turn     clue.EntryID `arg:"turn"`
	Revision int          `arg:"rev"`
	From     clue.Holder  `arg:"from"`
	Card     *clue.Card   `arg:"card"`
}

// Look is no move: it shows where the game stands.
const Look dealer.Act = "look"

// MoveArgs are a move in a dealt game, with the cards chosen so far.
type MoveArgs struct {
	ui.Moment
	ui.Confirmed
	Act   dealer.Act   `arg:"act"`
	Cards clue.CardSet `arg:"c"`
	Go    bool         `arg:"go"`
	// Then fills in the form that opens at the end of a walk.
	Then clue.CardSet `arg:"then"`
	Picks
}

// Looking at a game.
const (
	Notebook ui.Action[NotebookArgs] = "clue notebook"
	Board    ui.Action[ui.None]      = "clue board"
	Odds     ui.Action[OddsArgs]     = "clue odds"
	Simulate ui.Action[SimulateArgs] = "clue simulate"
	Why      ui.Action[WhyArgs]      = "clue why"
	Hint     ui.Action[HintArgs]     = "clue hint"
	History  ui.Action[PageArgs]     = "clue history"
	Export   ui.Action[ui.None]      = "clue export"
	Review   ui.Action[OddsArgs]     = "clue review"
	Clues    ui.Action[PageArgs]     = "clues"
	Publish  ui.Action[ui.Confirmed] = "publish"
	WhatIf   ui.Action[WhatIfArgs]   = "whatif"
	Tells    ui.Action[ui.None]      = "tells"
)

// PageArgs pick a page, from 1.
type PageArgs struct {
	Page int `arg:"page"`
}

// NotebookArgs may also switch the copy in the caller's direct messages.
type NotebookArgs struct {
	PageArgs
	DM *bool `arg:"dm"`
}

// OddsArgs choose between a reply and a post, which is made from the public view.
type OddsArgs struct {
	Public bool     `arg:"public"`
	Show   OddsPart `arg:"show"`
	PageArgs
}

// An OddsPart is something to show in place of the envelope's odds.
type OddsPart string

// The parts.
const (
	EveryHand OddsPart = "hands"
	OverTime  OddsPart = "chart"
)

// SimulateArgs are the options of /clue simulate.
type SimulateArgs struct {
	Deals *int `arg:"deals"`
	Seed  *int `arg:"seed"`
	OddsArgs
}

// WhyArgs name a cell.
type WhyArgs struct {
	Card   ui.Phrase `arg:"card"`
	Holder string    `arg:"holder"`
	// Cell names it by number, for another page.
	Cell   *clue.Card  `arg:"c"`
	Column clue.Holder `arg:"h"`
	PageArgs
}

// HintArgs name a room, or say that a menu does.
type HintArgs struct {
	Room ui.Phrase `arg:"room"`
	Menu string    `arg:"menu"`
}

// What needs no game.
const (
	Help       ui.Action[ui.None]      = "clue help"
	Forget     ui.Action[ui.Confirmed] = "clue forget"
	Decks      ui.Action[ui.None]      = "clue deck"
	DeckShow   ui.Action[ui.None]      = "deckshow"
	DeckForm   ui.Action[DeckArgs]     = "deckform"
	DeckCheck  ui.Action[DeckArgs]     = "deckcheck"
	DeckSave   ui.Action[DeckArgs]     = "decksave"
	DeckShare  ui.Action[DeckArgs]     = "deckshare"
	DeckDelete ui.Action[DeckArgs]     = "deckdelete"
)

// DeckArgs name a saved deck or an unsaved form by its key, and hold what the form says.
type DeckArgs struct {
	Key      string `arg:"deck"`
	Unsaved  string `arg:"unsaved"`
	Name     string `arg:"name"`
	Suspects string `arg:"suspects"`
	Weapons  string `arg:"weapons"`
	Rooms    string `arg:"rooms"`
	Others   string `arg:"others"`
}
