// Package action names Clue's commands and controls, and types their arguments.
package action

import (
	"cluebot/bot/internal/route"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/rules/dealer"
)

// Setting a game up.
const (
	New        route.Action[NewArgs]         = "clue new"
	Join       route.Action[SeatArgs]        = "clue join"
	Leave      route.Action[SeatArgs]        = "clue leave"
	Import     route.Action[ImportArgs]      = "clue import"
	Settings   route.Action[route.None]      = "clue settings"
	End        route.Action[route.Confirmed] = "clue end"
	LetIn      route.Action[LetInArgs]       = "letin"
	Start      route.Action[route.None]      = "start"
	Guests     route.Action[GuestArgs]       = "guests"
	GuestNames route.Action[GuestArgs]       = "guestnames"
	Set        route.Action[SetArgs]         = "set"
	Seating    route.Action[SeatingArgs]     = "seating"
	Sizes      route.Action[SizeArgs]        = "sizes"
	Computers  route.Action[ComputersArgs]   = "computers"
	Rematch    route.Action[route.None]      = "rematch"
)

// NewArgs are the options of /clue new.
type NewArgs struct {
	Players string `arg:"players"`
	Edition string `arg:"edition"`
	Rule    string `arg:"rule"`
	SizeArgs
	Mode       string `arg:"mode"`
	Computers  *int   `arg:"computers"`
	Level      string `arg:"level"`
	Assistance string `arg:"assistance"`
	Character  string `arg:"character"`
}

// SizeArgs say how the cards were dealt out.
type SizeArgs struct {
	Hands    string       `arg:"hands"`
	FaceUp   route.Phrase `arg:"face_up"`
	FaceDown *int         `arg:"face_down"`
}

// SeatArgs name a seat. Sure asks for a new one, or agrees to remove a player.
type SeatArgs struct {
	Seat string `arg:"seat"`
	// Chosen is the seat that a button or a menu gave, in place of a typed name.
	Chosen *clue.Holder `arg:"at"`
	route.Confirmed
}

// LetInArgs name a newcomer, and the seat that they asked for or Nobody for a new one.
type LetInArgs struct {
	User chat.UserID `arg:"user"`
	Seat clue.Holder `arg:"seat"`
}

// ImportArgs hold a game file.
type ImportArgs struct {
	File route.File `arg:"file"`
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
	Suggest     route.Action[SuggestArgs]    = "clue suggest"
	Accuse      route.Action[AccuseArgs]     = "clue accuse"
	Hand        route.Action[HandArgs]       = "clue hand"
	Note        route.Action[NoteArgs]       = "clue note"
	Undo        route.Action[UndoArgs]       = "clue undo"
	Fix         route.Action[FixArgs]        = "clue fix"
	HandMenus   route.Action[HandMenuArgs]   = "hand"
	EditDraft   route.Action[DraftArgs]      = "draft"
	Record      route.Action[DraftArgs]      = "record"
	Correct     route.Action[DraftArgs]      = "correct"
	Corrections route.Action[CorrectionArgs] = "corrections"
	Shown       route.Action[ShownArgs]      = "shown"
	Restore     route.Action[EntryArgs]      = "restore"
	NoteForm    route.Action[EntryArgs]      = "noteform"
	NoteFix     route.Action[NoteFixArgs]    = "notefix"
	Move        route.Action[MoveArgs]       = "move"
	Resume      route.Action[route.None]     = "resume"
)

// TurnArgs are what a typed suggestion and a typed accusation share.
type TurnArgs struct {
	Cards route.Phrase `arg:"cards"`
	By    string       `arg:"by"`
	route.Moment
}

// SuggestArgs are the options of /clue suggest.
type SuggestArgs struct {
	TurnArgs
	ShownBy string       `arg:"shown_by"`
	Card    route.Phrase `arg:"card"`
	Passed  string       `arg:"passed"`
}

// AccuseArgs are the options of /clue accuse.
type AccuseArgs struct {
	TurnArgs
	Correct *bool `arg:"correct"`
}

// HandArgs are a typed hand.
type HandArgs struct {
	Cards route.Phrase `arg:"cards"`
}

// HandMenuArgs carry the cards picked so far.
type HandMenuArgs struct {
	Hand     clue.CardSet `arg:"hand"`
	Category *uint        `arg:"set"`
	Save     bool         `arg:"save"`
	Picks
}

// FactArgs are a typed fact.
type FactArgs struct {
	Holder string       `arg:"holder"`
	Fact   string       `arg:"fact"`
	Cards  route.Phrase `arg:"cards"`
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
	// Menu tells apart the ids of one message's menus.
	Menu int `arg:"n"`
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
	From   uint `arg:"from"`
	Public bool `arg:"public"`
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
	route.Moment
	route.Confirmed
	Act   dealer.Act   `arg:"act"`
	Cards clue.CardSet `arg:"c"`
	Go    bool         `arg:"go"`
	// Then fills in the form that opens at the end of a walk.
	Then clue.CardSet `arg:"then"`
	Picks
}

// Looking at a game.
const (
	Notebook  route.Action[NotebookArgs]    = "clue notebook"
	Board     route.Action[route.None]      = "clue board"
	Odds      route.Action[OddsArgs]        = "clue odds"
	Simulate  route.Action[SimulateArgs]    = "clue simulate"
	Why       route.Action[WhyArgs]         = "clue why"
	Hint      route.Action[HintArgs]        = "clue hint"
	History   route.Action[PageArgs]        = "clue history"
	Export    route.Action[route.None]      = "clue export"
	Review    route.Action[ReviewArgs]      = "clue review"
	BoardPage route.Action[PageArgs]        = "page"
	Publish   route.Action[route.Confirmed] = "publish"
	WhatIf    route.Action[WhatIfArgs]      = "whatif"
	Tells     route.Action[route.None]      = "tells"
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

// OddsArgs choose between the caller's view and a post from the public one.
type OddsArgs struct {
	Public bool `arg:"public"`
}

// ReviewArgs choose between a reply and a post.
type ReviewArgs struct {
	PageArgs
	OddsArgs
}

// SimulateArgs are the options of /clue simulate.
type SimulateArgs struct {
	Deals *int `arg:"deals"`
	Seed  *int `arg:"seed"`
	OddsArgs
}

// WhyArgs name a cell.
type WhyArgs struct {
	Card   route.Phrase `arg:"card"`
	Holder string       `arg:"holder"`
}

// HintArgs name a room, or say that a menu does.
type HintArgs struct {
	Room route.Phrase `arg:"room"`
	Menu string       `arg:"menu"`
}

// What needs no game.
const (
	Help       route.Action[route.None]      = "clue help"
	Forget     route.Action[route.Confirmed] = "clue forget"
	Decks      route.Action[route.None]      = "clue deck"
	DeckShow   route.Action[route.None]      = "deckshow"
	DeckForm   route.Action[DeckArgs]        = "deckform"
	DeckSave   route.Action[DeckArgs]        = "decksave"
	DeckShare  route.Action[DeckArgs]        = "deckshare"
	DeckDelete route.Action[DeckArgs]        = "deckdelete"
)

// DeckArgs name a saved deck by its key, and hold what its form says.
type DeckArgs struct {
	Key   string `arg:"deck"`
	Name  string `arg:"name"`
	Lists string `arg:"lists"`
}
