package pentago

import "cluebot/bot/chat"

var moveWords = []chat.Word{
	chat.NewWord("top left, upper left"), chat.NewWord("top right, upper right"),
	chat.NewWord("bottom left, lower left"), chat.NewWord("bottom right, lower right"),
	chat.NewWord("clockwise, right"), chat.NewWord("anticlockwise, left"),
	chat.NewWord("and, then, turn, place, on"),
}

// readMove takes a move as the notation reads it, or else in the words of any language.
func readMove(typed string) (m Move, whole bool, err error) {
	const longest = 200
	m, whole, err = parseMove(typed)
	if err == nil || len(typed) > longest {
		return m, whole, err
	}
	if m, whole, failed := parseMove(chat.Anglicise(typed, moveWords...)); failed == nil {
		return m, whole, nil
	}
	return m, whole, err
}
