package daily

import (
	"context"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/outbox"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

// earlierCases is as many as a menu holds.
const earlierCases = chat.MaxChoices

// place is the caller's server's bulletin, or a blank one.
func (k *Kind) place(c *call) (b storage.Bulletin, err error) {
	err = k.store.View(func(tx *storage.Tx) error {
		b = tx.Bulletin(c.Guild)
		return nil
	})
	return b, err
}

func (k *Kind) open(c *call, a openArgs) (chat.Reply, error) {
	if a.Post != nil || a.Zone != "" {
		return k.subscribe(c, a)
	}
	b, err := k.place(c)
	if err != nil {
		return chat.Reply{}, err
	}
	return k.openOn(c, b, DateOf(b.Today(c.Wire().Now())))
}

// earlier offers the cases before today's, and opens the one that is picked.
func (k *Kind) earlier(c *call, _ ui.None) (chat.Reply, error) {
	b, err := k.place(c)
	if err != nil {
		return chat.Reply{}, err
	}
	var choices []chat.Choice
	for back := range Date(earlierCases) {
		date := DateOf(b.Today(c.Wire().Now())) - 1 - back
		if slices.Contains(c.Picked, date.String()) {
			return k.openOn(c, b, date)
		}
		grade := gradeNames[week[date.Start().Weekday()].grade]
		label := i18n.Label{
			Text: date.In(c.Printer) + " · " + c.Say(grade), English: date.String() + " · " + string(grade),
		}
		choices = append(choices, ui.Choice(label, date.String()))
	}
	return c.Notice(c.Say("Pick a day. Earlier cases are just for practice."),
		ui.PickOne(earlierAction.On(ui.NoGame), c.Label("Earlier cases"), choices)), nil
}

// openOn shows the caller's one attempt at a date, wherever they began it.
func (k *Kind) openOn(c *call, b storage.Bulletin, date Date) (chat.Reply, error) {
	ends := date.EndIn(b.Location())
	isOnDate := func(g *Game) bool { return g != nil && g.Attempt.Date == date }
	if err := c.Find(isOnDate); err != nil {
		return chat.Reply{}, err
	}
	switch {
	case !isOnDate(c.Game):
		return k.begin(c, b, date)
	case ends.After(c.Game.Attempt.ends()):
		return k.change(c, func(a *Attempt) { a.Ends = ends })
	}
	return k.show(c)
}

func (k *Kind) begin(c *call, b storage.Bulletin, date Date) (chat.Reply, error) {
	g, ends := c.NewGame(), date.EndIn(b.Location())
	spent, err := c.WaitsUntil()
	if err != nil {
		return chat.Reply{}, err
	}
	g.Attempt = &Attempt{Date: date, Name: engine.NameOf(g.English, c.User), Ends: ends.UTC()}
	if spent.After(g.Now()) && date < DateOf(spent) {
		return c.Notice(c.Say("You had today's case before you deleted your data. The next comes {time}.",
			ui.Countdown((DateOf(spent) - 1).EndIn(b.Location())))), nil
	}
	started, err := c.StartSequel(g)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case !started:
		return k.openOn(c, b, date) // a double tap may have begun it
	}
	return k.show(c)
}

func (k *Kind) form(c *call, _ ui.None) (chat.Reply, error) {
	if c.Game.IsOver() {
		return k.show(c)
	}
	fields := view.CardFields(c.Screen, k.caseOn(c.Printer, c.Game.Attempt.Date).View.Deck, 0, false)
	return view.Form(answerAction.On(c.Game), c.Say("What is in the envelope?"),
		c.Label("Give the answer"), fields...), nil
}

func (k *Kind) answer(c *call, a action.Picks) (chat.Reply, error) {
	today := k.caseOn(c.Printer, c.Game.Attempt.Date)
	deck := today.View.Deck
	cards := view.Picked(a.Values(), deck.Cards())
	for _, group := range deck.Groups() {
		if (cards & group).Len() != 1 {
			return c.Retry(i18n.Refuse("Pick one card of each kind. That cost no try."), formAction.On(c.Game)), nil
		}
	}
	wasOver := c.Game.IsOver()
	err := changeAttempt(c, func(a *Attempt) {
		a.Solved = cards == today.Envelope
		if !a.Solved && !slices.Contains(a.Wrong, cards) {
			a.Wrong = append(a.Wrong, cards)
		}
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if !wasOver && c.Game.IsOver() {
		k.enterHere(c)
	}
	return k.show(c)
}

func (k *Kind) mark(c *call, a action.MarkArgs) (chat.Reply, error) {
	setup := k.caseOn(c.Printer, c.Game.Attempt.Date).View.Setup
	setup.Players = playersIn(c.Printer, setup.Players)
	if c.How != chat.Submit {
		return view.MarkForm(c.Screen, markAction.On(c.Game), &setup), nil
	}
	marks, err := view.ReadMarks(c.Screen, &setup, a)
	if err != nil {
		return c.Retry(err, markAction.On(c.Game)), nil
	}
	return k.change(c, func(a *Attempt) {
		for _, mark := range marks {
			a.Marks = stored.Pencil(a.Marks, mark)
		}
	})
}

func (k *Kind) step(c *call, asked stepArgs) (chat.Reply, error) {
	steps := len(proofSteps(c.Printer, k.caseOn(c.Printer, c.Game.Attempt.Date)))
	return k.change(c, func(a *Attempt) { a.Steps = max(a.Steps, min(asked.Steps, a.Steps+1, steps)) })
}

func (k *Kind) change(c *call, apply func(*Attempt)) (chat.Reply, error) {
	if err := changeAttempt(c, apply); err != nil {
		return chat.Reply{}, err
	}
	return k.show(c)
}

// changeAttempt leaves a closed one as it is.
func changeAttempt(c *call, apply func(*Attempt)) error {
	return c.Change(func(g *Game) error {
		if !g.IsOver() {
			apply(g.Attempt)
			g.Attempt.Unranked = g.isPast()
		}
		return nil
	})
}

// enterHere puts a result in the records of the caller's server, under the name used there.
func (k *Kind) enterHere(c *call) {
	own, round := storage.Book{User: c.Game.Host, Contest: Contest.Key(false)}, roundOn(c.Game.Attempt.Date)
	err := k.store.Update(func(tx *storage.Tx) error {
		result, decided := tx.ResultOf(own, round)
		if !decided || c.Guild == "" || c.Game.isPast() {
			return nil
		}
		result.Name = engine.NameOf(c.Game.English, c.User)
		return tx.Record(storage.Book{User: own.User, Guild: c.Guild, Contest: own.Contest}, round, result)
	})
	if err != nil {
		c.Game.Log.Warn("could not enter a result in a server's records", "error", err) // Share tries again
	}
}

// share posts a result once, and enters it in this server's records. Elsewhere it gives the line to pass on.
func (k *Kind) share(c *call, _ ui.None) (chat.Reply, error) {
	a, name := c.Game.Attempt, engine.NameOf(c.Game.English, c.User)
	if !a.Solved {
		return chat.Reply{}, ui.ErrStale
	}
	k.enterHere(c)
	if c.Guild == "" || c.Lacks() != "" || a.Shared {
		return c.Notice(boast(c.Printer, a, name)), nil
	}
	first := false
	err := c.Change(func(g *Game) error {
		first, g.Attempt.Shared = !g.Attempt.Shared, true
		return nil
	})
	if err == nil && first {
		w, channel := c.Wire(), c.In
		s := ui.NewScreen(w.PrinterOf(c.ServerLanguage), ui.Head{})
		m := s.Notice(boast(s.Printer, a, name), ui.Rows(todayButton(s))...).Messages[0]
		w.Outbox.Add(outbox.Job{Lane: string(channel), Run: func(ctx context.Context) error {
			_, err := w.Sender.Post(ctx, channel, m)
			return err
		}})
	}
	return c.Notice(c.Say("Your result is posted, without the answer.")), err
}

func (k *Kind) look(c *call, a lookArgs) (chat.Reply, error) {
	if a.Page == 0 {
		return k.show(c)
	}
	return caseInWords(c.Screen, c.Game, k.caseOn(c.Printer, c.Game.Attempt.Date), a.Page), nil
}

func (k *Kind) show(c *call) (chat.Reply, error) {
	g, puzzle := c.Game, k.caseOn(c.Printer, c.Game.Attempt.Date)
	var b storage.Bulletin
	var own storage.Tally
	err := k.store.View(func(tx *storage.Tx) error {
		b, own = tx.Bulletin(c.Guild), tx.Tally(storage.Book{User: g.Host, Contest: Contest.Key(false)})
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	var reply chat.Reply
	if g.IsOver() {
		reply = outcome(c.Screen, g, puzzle, b, own.StreakAt(b.Today(g.Now())))
	} else {
		reply, err = sheet(c.Ctx, c.Screen, g, puzzle, stored.Display(c.Preference()))
	}
	if err == nil && c.ManagesChannel && isOverdue(b, g.Now()) {
		warning := c.Say("⚠️ Today's case could not be posted in {channel}. Let the bot send messages "+
			"and embeds there, or move the post with `/daily post:true`.", ui.Channel(b.Channel))
		reply.Messages[0].Content = warning + "\n" + reply.Messages[0].Content
	}
	return reply, err
}
