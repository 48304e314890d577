package state

import (
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/live"
	"cluebot/clue"
	"cluebot/internal/presentation/text"
)

type trackedMode struct{ *Game }

func (trackedMode) dress(s *scene.Scene)              { s.Mode = scene.Tracked{} }
func (trackedMode) help() scene.Level                 { return scene.Odds }
func (trackedMode) prompt(scene.Scene) []live.Surface { return nil }
func (trackedMode) vacated()                          {}
func (trackedMode) isExhausted() bool                 { return false }

func (g trackedMode) openView(seat clue.Holder) (clue.View, bool) {
	if g.IsSolo() && g.SeatOf(g.Host) == seat {
		return g.Clue.View(g.Host), true
	}
	return g.Clue.PublishedView(seat)
}

func (trackedMode) unseated(writing bool) error {
	if writing {
		return text.Refuse("Only the players and the host write to this game's public log. Take a seat with /clue join.")
	}
	return text.Refuse("You have no seat in this game. Take one with /clue join.")
}
