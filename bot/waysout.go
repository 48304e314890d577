package bot

import "cluebot/bot/engine"

const (
	outdated = "That button is out of date, and nothing was changed."
	deleted  = "That button belongs to a game that has been deleted."
	movedOn  = "The game has moved on since that button was made"
	answered = "That question is already answered, or out of date."
)

// waysOut are the buttons that a refusal may get, likeliest first.
var waysOut = []engine.WayOut{
	{Action: "clue new", Label: "New game", Starts: true},
	{Action: "pentago play", Label: "Play Pentago", Starts: true},
	{Action: "start", Label: "Start", After: []string{"The game has not started. Its host presses Start"}},
	{Action: "clue join", Label: "Take a seat"},
	{Action: "clue hand", Label: "My hand"},
	{Action: "clue notebook", Label: "Notebook", After: []string{
		outdated, movedOn, answered,
		"The game has already started, so that lobby button",
		"You are out, so you have no more turns to take.",
		"Only the players who saw the card in entry",
		"The game is not paused, so nothing was changed.",
	}},
	{Action: "clue board", Label: "Bring board down", After: []string{
		deleted,
		"A game is going on here. Only its host",
		"You have no seat in this game, and the cards are dealt",
	}},
	{
		Action: "pentago-look", Label: "See the board",
		After: []string{outdated, deleted, movedOn, answered, "A game is going on here. Only its host"},
	},
	{
		Action: "clue history", Label: "History", After: []string{
			"You have no shown card left to note", "The public log has nothing to undo.",
			"You have no private entry to undo.",
		},
	},
	{Action: "clue settings", Label: "Settings"},
	{Action: "clue deck", Label: "Decks"},
	{Action: "clue help", Label: "Help", After: []string{"There is no game here. Start one with"}},
}
