package clue

import (
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/host"
)

func lineActions() []host.Action[*state.Game] { return nil }
