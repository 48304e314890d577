package daily

import (
	"slices"
	"sync"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

const (
	openAction     ui.Action[openArgs]     = "daily"
	formAction     ui.Action[ui.None]      = "daily-form"
	answerAction   ui.Action[action.Picks] = "daily-answer"
	languageAction ui.Action[ui.None]      = "daily-language"
	stepAction     ui.Action[stepArgs]     = "daily-step"
)

type (
	openArgs struct {
		Post *bool `arg:"post"`
	}
	// stepArgs says how many steps to show, so that a double tap shows no more.
	stepArgs struct {
		Steps int `arg:"n"`
	}
	call = engine.Call[*Game]
)

// Kind is the daily case, for a host.
type Kind struct {
	Store *storage.Store

	mu sync.Mutex
	// made holds the case last made for an even date and for an odd one, since two are open after midnight.
	made [2]*Case
}

func (k *Kind) caseOn(d Date) Case {
	k.mu.Lock()
	defer k.mu.Unlock()
	slot := &k.made[d&1]
	if *slot == nil || (*slot).Date != d {
		*slot = new(On(d))
	}
	return **slot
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
			}),
		engine.Row(languageAction, k.chooseLanguage),
		engine.Row(formAction, k.form, engine.Admitted),
		engine.Row(answerAction, k.answer, engine.Admitted),
		engine.Row(stepAction, k.step, engine.Admitted),
	}
}

func (k *Kind) open(c *call, a openArgs) (chat.Reply, error) {
	if a.Post != nil {
		return k.subscribe(c, *a.Post)
	}
	if c.Game == nil || c.Game.IsAbandoned() {
		g := c.NewGame()
		next, err := c.WaitsUntil()
		if err != nil || next.After(g.Now()) {
			return c.Notice(c.Say("You had today's case before you deleted your data. The next comes {time}.",
				ui.Countdown(next))), err
		}
		g.Attempt = &Attempt{Date: DateOf(g.Now()), Name: engine.NameOf(g.English, c.User)}
		if err := c.Start(g); err != nil {
			return chat.Reply{}, err
		}
	}
	return k.show(c)
}

func (k *Kind) form(c *call, _ ui.None) (chat.Reply, error) {
	if !c.Game.isOpen() {
		return k.show(c)
	}
	fields := view.CardFields(c.Screen, k.caseOn(c.Game.Attempt.Date).View.Deck, 0, false)
	return view.Form(answerAction.On(c.Game), c.Say("What is in the envelope?"),
		c.Label("Give the answer"), fields...), nil
}

func (k *Kind) answer(c *call, a action.Picks) (chat.Reply, error) {
	today := k.caseOn(c.Game.Attempt.Date)
	deck := today.View.Deck
	cards := view.Picked(a.Values(), deck.Cards())
	for _, group := range deck.Groups() {
		if (cards & group).Len() != 1 {
			return c.Retry(i18n.Refuse("Pick one card of each kind. That cost no try."), formAction.On(c.Game)), nil
		}
	}
	return k.change(c, func(a *Attempt) {
		a.Solved = cards == today.Envelope
		if !a.Solved && !slices.Contains(a.Wrong, cards) {
			a.Wrong = append(a.Wrong, cards)
		}
	})
}

func (k *Kind) step(c *call, asked stepArgs) (chat.Reply, error) {
	steps := len(proofSteps(c.Printer, k.caseOn(c.Game.Attempt.Date)))
	return k.change(c, func(a *Attempt) { a.Steps = max(a.Steps, min(asked.Steps, a.Steps+1, steps)) })
}

// change leaves a closed case as it is, and shows it.
func (k *Kind) change(c *call, apply func(*Attempt)) (chat.Reply, error) {
	err := c.Change(func(g *Game) error {
		if g.isOpen() {
			apply(g.Attempt)
		}
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return k.show(c)
}

// show also enters a result in the records of the server where it is looked at, under the name used there.
func (k *Kind) show(c *call) (chat.Reply, error) {
	g := c.Game
	own, round := storage.Book{User: g.Host, Contest: Contest.Key(false)}, roundOn(g.Attempt.Date)
	var streak int
	var post storage.Bulletin
	err := k.Store.Update(func(tx *storage.Tx) error {
		streak, post = tx.Tally(own).StreakAt(g.Now()), tx.Bulletin(c.Guild)
		result, decided := tx.ResultOf(own, round)
		if !decided || c.Guild == "" || g.isOutOfTime() {
			return nil
		}
		result.Name = engine.NameOf(g.English, c.User)
		return tx.Record(storage.Book{User: own.User, Guild: c.Guild, Contest: own.Contest}, round, result)
	})
	if err != nil {
		g.Log.Warn("could not enter a result in a server's records", "error", err) // the next look tries again
	}
	reply := sheet(c.Screen, g, k.caseOn(g.Attempt.Date), streak)
	if c.ManagesChannel && isOverdue(post, g.Now()) {
		warning := c.Say("⚠️ Today's case could not be posted in {channel}. Let the bot send messages "+
			"and embeds there, or move the post with `/daily post:true`.", ui.Channel(post.Channel))
		reply.Messages[0].Content = warning + "\n" + reply.Messages[0].Content
	}
	return reply, nil
}
