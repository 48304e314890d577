package daily

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"cluebot/bot/cluegame/action"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

const (
	openAction     ui.Action[openArgs]        = "daily"
	earlierAction  ui.Action[ui.None]         = "daily-earlier"
	lookAction     ui.Action[lookArgs]        = "daily-look"
	formAction     ui.Action[ui.None]         = "daily-form"
	answerAction   ui.Action[action.Picks]    = "daily-answer"
	markAction     ui.Action[action.MarkArgs] = "daily-mark"
	stepAction     ui.Action[stepArgs]        = "daily-step"
	shareAction    ui.Action[ui.None]         = "daily-share"
	languageAction ui.Action[ui.None]         = "daily-language"
	zoneAction     ui.Action[ui.None]         = "daily-zone"
)

type (
	openArgs struct {
		Post *bool  `arg:"post"`
		Zone string `arg:"zone"`
	}
	// lookArgs pick a page of the turns and the proof, from 1, or else the sheet.
	lookArgs struct {
		Page int `arg:"page"`
	}
	// stepArgs says how many steps to show, so that a double tap shows no more.
	stepArgs struct {
		Steps int `arg:"n"`
	}
	call = engine.Call[*Game]
)

// Kind is the daily case, for the engine.
type Kind struct {
	store *storage.Store
	cases *lru.Cache[Date, Case]
}

// NewKind makes one.
func NewKind(store *storage.Store) *Kind {
	cases, _ := lru.New[Date, Case](earlierCases + 3) // only a size below 1 is refused
	return &Kind{store, cases}
}

// caseOn gives a date's case, with its cards named in a language.
func (k *Kind) caseOn(p *i18n.Printer, d Date) Case {
	c, made := k.cases.Get(d)
	if !made {
		c = On(d)
		k.cases.Add(d, c)
	}
	c.View.Deck = c.View.Deck.In(p)
	return c
}

// Name is part of [engine.Kind], as are the methods below.
func (*Kind) Name() storage.Kind { return "daily" }

// Blank has no attempt.
func (*Kind) Blank() *Game { return &Game{} }

// NoGame points to the command.
func (*Kind) NoGame() error { return i18n.ToDaily.Refuse("Open today's case with /daily.") }

// Personal makes the three tries the same three in every chat.
func (*Kind) Personal() {}

// Actions has one command.
func (k *Kind) Actions() []engine.Action[*Game] {
	return []engine.Action[*Game]{
		engine.Row(openAction, k.open).Command("Solve today's case",
			engine.Option[*Game]{
				Name: "post", Description: "Post each day's case in this channel (needs Manage Channels)",
			},
			engine.Option[*Game]{
				Name:        "zone",
				Description: "Where this server's day turns, like America/Chicago (needs Manage Channels)",
				Complete:    completeZone,
			}),
		engine.Row(earlierAction, k.earlier),
		engine.Row(languageAction, k.chooseLanguage),
		engine.Row(zoneAction, k.chooseZone),
		engine.Row(lookAction, k.look, engine.Admitted),
		engine.Row(formAction, k.form, engine.Admitted),
		engine.Row(answerAction, k.answer, engine.Admitted),
		engine.Row(markAction, k.mark, engine.Admitted),
		engine.Row(stepAction, k.step, engine.Admitted),
		engine.Row(shareAction, k.share, engine.Admitted),
	}
}
