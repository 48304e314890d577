package bot

import (
	"context"
	"slices"
	"strconv"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/engine"
	"cluebot/bot/live"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// This file adds a whole game, and nothing else knows of it. Whoever lets their time run out loses.

type noughts struct {
	engine.Game
	Grid grid `json:"noughts"`
}

type grid struct {
	Sides [2]engine.Seat `json:"sides"`
	Moves []int          `json:"moves"`
	Late  bool           `json:"late"`
}

func (g grid) mover() int { return len(g.Moves) % 2 }

func (g grid) marks(side int) (cells int) {
	for i := side; i < len(g.Moves); i += 2 {
		cells |= 1 << g.Moves[i]
	}
	return cells
}

func (n *noughts) IsWhole() bool        { return n.Grid.Sides[0].Name != "" }
func (n *noughts) Seats() []engine.Seat { return n.Grid.Sides[:] }
func (n *noughts) Public() live.Stamp   { return live.StampOf(n.Grid) }
func (n *noughts) Due() time.Time       { return n.Since.Add(n.TurnTimeout) }

func (n *noughts) Admits(user ident.User) error {
	if n.Grid.Sides[n.Grid.mover()].User != user {
		return i18n.Refuse("It is not your move.")
	}
	return nil
}

func (n *noughts) Think(context.Context) (engine.Commit, error) {
	return engine.Apply(func(now *noughts) error {
		now.Grid.Late = len(now.Grid.Moves) == len(n.Grid.Moves)
		return nil
	}), nil
}

func (n *noughts) Forget(user ident.User, _ []string) bool {
	for i, side := range n.Grid.Sides {
		if side.User == user {
			n.Grid.Sides[i] = engine.Seat{Name: n.FormerName()}
		}
	}
	return false
}

func (n *noughts) Result() (engine.Result, bool) {
	last := 1 - n.Grid.mover()
	inLine := func(line int) bool { return n.Grid.marks(last)&line == line }
	if n.Grid.Late || slices.ContainsFunc([]int{0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}, inLine) {
		return engine.Result{Winners: []int{last}}, true
	}
	return engine.Result{}, len(n.Grid.Moves) == 9
}

type noughtsBoard struct {
	Head ui.Head
	Grid grid
	Over bool
	engine.Result
}

func (n *noughts) Surfaces() []live.Surface {
	result, _ := n.Result()
	return []live.Surface{live.Show(live.Board, noughtsBoard{n.Head(), n.Grid, n.IsOver(), result}, drawNoughts)}
}

func drawNoughts(_ context.Context, p *i18n.Printer, b noughtsBoard) (chat.Message, error) {
	s := ui.NewScreen(p, b.Head)
	status := s.Say("{who} to move.", b.Grid.Sides[b.Grid.mover()].Name)
	if len(b.Winners) > 0 {
		status = s.Say("{who} wins.", b.Grid.Sides[b.Winners[0]].Name)
	} else if b.Over {
		status = s.Say("Nobody wins.")
	}
	var free []chat.Button
	for cell := range 9 {
		if !slices.Contains(b.Grid.Moves, cell) {
			free = append(free, ui.Named(markCell.With(s, cellArgs{cell}), strconv.Itoa(cell)))
		}
	}
	return s.Reply(s.Doc(s.Say("Noughts"), ui.Say(status)), ui.Rows(free...)...).Messages[0], nil
}

type (
	noughtsKind struct{}
	rivalArgs   struct {
		Rival ui.UserArg `arg:"rival"`
	}
	cellArgs struct {
		Cell int `arg:"cell"`
	}
)

const markCell ui.Action[cellArgs] = "noughts-mark"

func (noughtsKind) Name() storage.Kind { return "noughts" }
func (noughtsKind) Blank() *noughts    { return &noughts{} }
func (noughtsKind) NoGame() error      { return i18n.Refuse("Start with /noughts play.") }

func (noughtsKind) Actions() []engine.Action[*noughts] {
	play := func(c *engine.Call[*noughts], a rivalArgs) (chat.Reply, error) {
		rival, _ := engine.Mentioned(string(a.Rival))
		n := c.NewGame()
		n.Grid.Sides = [2]engine.Seat{
			{Name: c.User.Name, User: c.User.ID}, {Name: c.Mentioned[rival].Name, User: rival},
		}
		return c.Notice(c.Say("Started.")), c.Start(n)
	}
	mark := func(c *engine.Call[*noughts], a cellArgs) (chat.Reply, error) {
		return c.Notice(c.Say("Marked.")), c.Change(func(n *noughts) error {
			if n.IsOver() || slices.Contains(n.Grid.Moves, a.Cell) {
				return ui.ErrStale
			}
			n.Grid.Moves = append(n.Grid.Moves, a.Cell)
			return nil
		})
	}
	return []engine.Action[*noughts]{
		engine.Row("noughts play", play).Command("Play noughts and crosses",
			engine.Option[*noughts]{Name: "rival", Description: "Against whom", Required: true}),
		engine.Row(markCell, mark, engine.Admitted),
	}
}

func startNoughts(t *testing.T) (w *world, ann, zelda player, board func() screen) {
	w = newWorld(t)
	w.games = func(o Options) []engine.Offering { return append(games(o), engine.Offer(noughtsKind{})) }
	w.restart()
	ann, zelda = w.player("Ann"), w.player("Zelda")
	ann.run("noughts play", "rival", "<@Zelda>").has("Started")
	return w, ann, zelda, func() screen { return w.find(tableChannel, "Noughts") }
}

func TestANewGameGetsALiveBoardAndSurvivesARestart(t *testing.T) {
	w, ann, zelda, board := startNoughts(t)
	zelda.press(board().has("Ann to move"), "0").has("not your move")
	for i, cell := range []string{"0", "3", "1", "4", "2"} {
		[]player{ann, zelda}[i%2].press(board(), cell).has("Marked")
		w.restart()
	}
	zelda.press(board().has("Ann wins"), "5").has("out of date")
	if n := len(w.visible(tableChannel)); n != 1 {
		t.Errorf("%d messages, want one board that was edited", n)
	}
}

func TestANewGameGetsATimer(t *testing.T) {
	w, ann, _, board := startNoughts(t)
	w.runTimersAfter(turnTimeout - time.Second)
	ann.press(board(), "4")
	w.restart()
	w.runTimersAfter(turnTimeout - time.Second)
	board().has("Zelda to move")
	w.runTimersAfter(time.Second)
	board().has("Ann wins")
}

func TestANewGameExpires(t *testing.T) {
	w, ann, _, board := startNoughts(t)
	w.cleanUpAfter(11 * day)
	ann.press(w.find(tableChannel, "gone quiet"), "Keep").has("goes on")
	w.cleanUpAfter(14 * day)
	board().has("Nobody wins")
	w.cleanUpAfter(30 * day)
	ann.press(board(), "4").has("has been deleted")
}

func TestANewGameForgets(t *testing.T) {
	w, _, zelda, board := startNoughts(t)
	zelda.press(zelda.run("clue forget"), "Delete my data")
	board().has("Former player", "Nobody wins")
	if w.fileHolds("Zelda") {
		t.Error("the file still holds her id or her name")
	}
}
