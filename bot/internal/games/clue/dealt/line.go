package dealt

import (
	"slices"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
)

// Line is /turn, which in a dealt game is the caller's suggestion.
func Line(c *state.Call, a action.LineArgs) (chat.Reply, error) {
	line, err := typed.SplitLine(c.Caller, c.Game.Setup(), a.Line.Text)
	if err != nil {
		return chat.Reply{}, err
	}
	mover := c.Game.Clue.PublicView().NextPlayer()
	if seat := c.Game.SeatOf(c.User.ID); c.Game.Setup().Seats().Has(seat) {
		mover = seat
	}
	readings, err := line.Read(0, mover)
	if len(line.Turns) > 1 || err == nil && !slices.ContainsFunc(readings, func(r typed.Reading) bool { return !r.Answered && r.Holder == mover }) {
		return chat.Reply{}, text.Refuse("The bot referees this game, so give only the cards of your own suggestion. It deals with the answers.")
	}
	return Suggest(c, action.SuggestArgs{TurnArgs: action.TurnArgs{Cards: a.Line, Moment: a.Moment}})
}
