package pentago

import (
	"cluebot/internal/presentation/language"
	"cluebot/internal/rules/pentago"
)

var moveWords = []language.Word{
	language.NewWord("top left, upper left"), language.NewWord("top right, upper right"),
	language.NewWord("bottom left, lower left"), language.NewWord("bottom right, lower right"),
	language.NewWord("clockwise, right"), language.NewWord("anticlockwise, left"),
	language.NewWord("and, then, turn, place, on"),
}

// readMove takes a move as the notation reads it, or else in the words of any language.
func readMove(typed string) (m pentago.Move, whole bool, err error) {
	const longest = 200
	if m, whole, err = pentago.ParseMove(typed); err == nil || len(typed) > longest {
		return m, whole, err
	}
	if m, whole, failed := pentago.ParseMove(language.Anglicise(typed, moveWords...)); failed == nil {
		return m, whole, nil
	}
	return m, whole, err
}
