package action

import (
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
)

// Learning the game, and choosing how to play it.
const (
	Read     ui.Action[ReadArgs]     = "read"
	Practise ui.Action[PractiseArgs] = "practise"
	Style    ui.Action[StyleArgs]    = "style"
)

// A Topic is a page of the help.
type Topic string

// The topics.
const (
	RulesTopic    Topic = "rules"
	CommandsTopic Topic = "commands"
	PrivacyTopic  Topic = "privacy"
)

// ReadArgs name a page of the help. Without one, it is the first.
type ReadArgs struct {
	Topic Topic `arg:"topic"`
	PageArgs
}

// PractiseArgs are all the state of a guided game: its step, and the answer given there.
type PractiseArgs struct {
	Step   uint  `arg:"step"`
	Answer *uint `arg:"a"`
}

// The menus of a table's style.
const (
	ModeSetting Setting = "mode"
	HelpSetting Setting = "help"
)

// StyleArgs name a menu. Sure has the bot deal, although guests lose their seats.
type StyleArgs struct {
	Which Setting     `arg:"which"`
	Mode  stored.Mode `arg:"mode"`
	ui.Confirmed
}
