package bot

import (
	"cluebot/bot/engine"
	"cluebot/internal/i18n"
)

var (
	newClue      = engine.Shortcut{Action: "clue new", Label: "New game", Starts: true}
	newPentago   = engine.Shortcut{Action: "pentago play", Label: "Play Pentago", Starts: true}
	clueBoard    = engine.Shortcut{Action: "clue board", Label: "Bring board down"}
	pentagoBoard = engine.Shortcut{Action: "pentago-look", Label: "See the board"}
	notebook     = engine.Shortcut{Action: "clue notebook", Label: "Notebook"}
	help         = engine.Shortcut{Action: "clue help", Label: "Help"}
)

// waysOut has the buttons for each way out of a refusal, likeliest first. A reader gets those that they could use.
var waysOut = map[i18n.WayOut][]engine.Shortcut{
	i18n.ToBoard:     {clueBoard, pentagoBoard},
	i18n.ToPresent:   {notebook, pentagoBoard},
	i18n.ToAnyGame:   {newClue, newPentago, clueBoard, pentagoBoard},
	i18n.ToHelp:      {help},
	i18n.ToFirstGame: {newClue, help},
	i18n.ToNewGame:   {newClue, clueBoard},
	i18n.ToStart:     {{Action: "start", Label: "Start"}},
	i18n.ToSeat:      {{Action: "clue join", Label: "Take a seat"}},
	i18n.ToHand:      {{Action: "clue hand", Label: "My hand"}},
	i18n.ToNotebook:  {notebook},
	i18n.ToHistory:   {{Action: "clue history", Label: "History"}},
	i18n.ToSettings:  {{Action: "clue settings", Label: "Settings"}},
	i18n.ToDecks:     {{Action: "clue deck", Label: "Decks"}},
	i18n.ToPentago:   {newPentago, pentagoBoard},
	i18n.ToDaily:     {{Action: "daily", Label: "Today's case"}},
}
