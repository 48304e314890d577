package cluegame

import (
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/turnline"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// lineDealt is /turn, which in a dealt game is the caller's suggestion.
func lineDealt(c *Call, a action.LineArgs) (chat.Reply, error) {
	line, err := turnline.SplitLine(c.Caller, c.Game.Setup(), a.Line.Text)
	if err != nil {
		return chat.Reply{}, err
	}
	mover := c.Game.Clue.PublicView().NextPlayer()
	if seat := c.Game.SeatOf(c.User.ID); c.Game.Setup().Seats().Has(seat) {
		mover = seat
	}
	readings, err := line.Read(0, mover)
	if len(line.Turns) > 1 || err == nil && !slices.ContainsFunc(readings,
		func(r turnline.Reading) bool {
			return r.Kind == clue.Suggestion && !r.Answered && r.Passes == 0 && r.Holder == mover
		}) {
		return chat.Reply{}, i18n.Refuse(
			"The bot referees this game, so give only the cards of your own suggestion. It deals with the answers.")
	}
	return suggestDealt(c, action.SuggestArgs{TurnArgs: action.TurnArgs{Cards: a.Line, Moment: a.Moment}})
}
