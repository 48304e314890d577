package cluegame

import (
	"errors"
	"slices"
	"strings"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// suggestAtTable records a typed turn, or asks for what it lacks.
func suggestAtTable(c *Call, a action.SuggestArgs) (chat.Reply, error) {
	switch d, err := readSuggestion(c, a); {
	case err != nil:
		return chat.Reply{}, err
	case d.Cards != 0 && !d.Answered:
		return askWhoShowed(c, d), nil
	case !d.IsComplete(c.Game.Setup()):
		return openDraft(c, d), nil
	default:
		return record(c, d, false)
	}
}

func readSuggestion(c *Call, a action.SuggestArgs) (d action.Draft, err error) {
	s := c.Game.Setup()
	d = action.NextTurn(c.Game.Clue.PublicView(), clue.Suggestion)
	if a.Cards.Text != "" {
		d.Cards, err = readOneOfEach(c, a.Cards)
	}
	if err == nil && (a.Cards.Text != "" || a.By != "") {
		d.AsNext, d.AsCaller = false, a.By == ""
		d.Holder, err = turnline.HolderOrCaller(c.Caller, s, a.By)
	}
	unknown := turnline.IsUnknown(a.ShownBy) && !slices.ContainsFunc(s.Players, func(p clue.Player) bool {
		return strings.EqualFold(p.Name, a.ShownBy)
	})
	d.Answered = a.ShownBy != ""
	if err == nil && d.Answered && !unknown {
		d.Shows, err = turnline.Seats(c.Caller, s, a.ShownBy)
	}
	d.Literal = a.Passed != "" || unknown
	if err == nil && a.Passed != "" {
		d.Passes, err = turnline.Seats(c.Caller, s, a.Passed)
	}
	if err == nil && a.Card.Text != "" {
		d.Seen, err = readCard(c, a.Card, d.Cards)
	}
	if err != nil {
		return d, err
	}
	return d, d.Check(s)
}

// showAdvice says which card to show, if a draft that still waits for its answer asks for one of the caller's.
func showAdvice(c *Call, d action.Draft) ui.Section {
	if d.Answered || d.Kind != clue.Suggestion || d.Target != 0 || d.Cards.Len() != len(c.Game.Clue.Deck.Groups()) {
		return ui.Section{}
	}
	return ownPainter(c).CardFor(clue.Entry{Event: d.Event})
}

// askWhoShowed finishes a turn with one tap, or with a menu where several may show.
func askWhoShowed(c *Call, d action.Draft) chat.Reply {
	s := c.Game.Setup()
	if s.Rule == clue.AllAnswer {
		return openDraft(c, d)
	}
	question := strings.Join(append(showAdvice(c, d).Lines, summary(c, d)+" "+c.Say("Who showed a card?")), "\n")
	d.Answered = true
	var buttons []chat.Button
	for seat := range s.After(d.Holder) {
		if shown := d; !d.Passes.Has(seat) {
			shown.Shows = seat.Set()
			buttons = append(buttons, ui.Named(shown.Control(c, action.Record), s.HolderName(seat)))
		}
	}
	if d.Seen == 0 {
		buttons = append(buttons, c.Button(d.Control(c, action.Record), "Nobody"))
		unknown := d
		unknown.Literal = true
		buttons = append(buttons,
			c.Button(action.Record.WithSeats(c, action.DraftArgs{Draft: unknown, Menu: 1}), "Don't know"))
	}
	return c.Notice(question, ui.Rows(buttons...)...)
}

// accuseAtTable records a typed accusation, or asks whether it was right.
func accuseAtTable(c *Call, a action.AccuseArgs) (chat.Reply, error) {
	by, err := turnline.HolderOrCaller(c.Caller, c.Game.Setup(), a.By)
	if err != nil {
		return chat.Reply{}, err
	}
	d := action.NewDraft(c.Game.Clue.PublicView(), clue.Accusation, by)
	d.AsCaller = a.By == ""
	d.Cards, err = readOneOfEach(c, a.Cards)
	if err != nil {
		return chat.Reply{}, err
	}
	if err := d.Check(c.Game.Setup()); err != nil {
		return chat.Reply{}, err
	}
	question := summary(c, d) + " " + c.Say("Was it right?")
	d.Answered = true
	if a.Correct != nil {
		d.Correct = *a.Correct
		return record(c, d, false)
	}
	right := d
	right.Correct = true
	return c.Notice(question, ui.Rows(c.Button(right.Control(c, action.Record), "Right"),
		c.Button(d.Control(c, action.Record), "Wrong"))...), nil
}

// recordDraft takes a finished draft.
func recordDraft(c *Call, a action.DraftArgs) (chat.Reply, error) {
	if err := a.Draft.Suits(c.Game.Setup()); err != nil {
		return chat.Reply{}, err
	}
	if a.Draft.Target != 0 && !a.Draft.Insert {
		return replace(c, a.Draft, nil)
	}
	if a.Draft.Kind == clue.Accusation && a.Draft.AsNext {
		return askWhoAccused(c, a.Draft), nil
	}
	return record(c, a.Draft, a.Sure)
}

// A repeatedTurn stops a draft that looks like an entry just made.
type repeatedTurn struct{ earlier clue.Entry }

func (repeatedTurn) Error() string { return "the turn is already recorded" }

func record(c *Call, d action.Draft, mayRepeat bool) (chat.Reply, error) {
	var notes []string
	var before clue.View
	id, err := addEntry(c, d.Target, func(g *Game) (id clue.EntryID, err error) {
		before = g.Clue.PublicView()
		if earlier, found := duplicate(g, d, !mayRepeat); found {
			return 0, repeatedTurn{earlier}
		}
		if err := d.Check(g.Setup()); err != nil {
			return 0, err
		}
		id, err = addTurn(c.Caller, g, d)
		if err == nil {
			notes, err = noteSeenCard(c, g, d, id)
		}
		return id, err
	})
	if repeated, is := errors.AsType[repeatedTurn](err); is {
		return askAboutRepeat(c, d, repeated.earlier)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if c.Game.IsOver() && !d.Insert {
		c.Announce(func(s ui.Screen) chat.Reply {
			news := channelPainter(c).EntryLine(id) + " " + s.Say("The game is over.")
			return s.Notice(news+"\n"+s.Say("Recorded by {who}.", c.Signature(c.Game)), engine.Overrule(s, c.Game)...)
		})
	}
	next := askCardShown(c, callersView(c), id, d.Seen)
	if (d.AsNext || d.AsCaller) && !c.Game.IsOver() {
		next = withTurnOrder(c, next, before, d, id)
	}
	return recorded(c, "Recorded", id, next, notes...)
}

// withTurnOrder says when a turn that named no player was not that player's, and offers it to whoever was next.
// Anyone may take the first.
func withTurnOrder(c *Call, next view.NextStep, before clue.View, d action.Draft, id clue.EntryID) view.NextStep {
	due := before.NextPlayer()
	if due == d.Holder ||
		!slices.ContainsFunc(before.Entries, func(e clue.Entry) bool { return e.IsTurn() || e.Kind == clue.Skipped }) {
		return next
	}
	next.Alert = c.Say("**{due} was next**, not {who}.",
		wordsFor(c).Holder(&before.Setup, due), wordsFor(c).Holder(&before.Setup, d.Holder))
	if d.Shows.Has(due) {
		return next // they cannot have answered their own suggestion
	}
	d.AsNext, d.AsCaller = false, false
	d.Holder, d.Passes, d.Seen, d.Target = due, d.Passes&^due.Set(), 0, id
	next.Buttons = slices.Insert(next.Buttons, 0,
		c.Button(d.Control(c, action.Record), "Give it to {who}", before.HolderName(due)))
	return next
}

// recorded confirms an entry, and leads with what it proved.
func recorded(c *Call, title i18n.Sentence, id clue.EntryID, next view.NextStep, notes ...string) (chat.Reply, error) {
	p := ownPainter(c)
	lead := ui.Say(append([]string{p.EntryLine(id)}, notes...)...)
	if e, _ := p.View.Entry(id); e.Void {
		id = 0
	}
	return c.Game.Confirmed(p.Recorded(title, lead, id, next))
}

// addPublic records an event at the end of the log, or before an entry if that is not 0.
func addPublic(c engine.Caller, g *Game, e clue.Event, before clue.EntryID) (clue.EntryID, error) {
	if err := g.Admits(c.User.ID); err != nil {
		return 0, err
	}
	g.Scribe = c.User.ID
	if before != 0 {
		return g.Clue.Insert(before, e)
	}
	return g.Clue.Record(e)
}

// addTurn is addPublic for a draft.
func addTurn(c engine.Caller, g *Game, d action.Draft) (clue.EntryID, error) {
	id, err := addPublic(c, g, d.Final(g.Clue.PublicView()), d.Target)
	g.notePasses(id, d)
	return id, err
}

// addEntry commits what add records. Before an entry, that is a repair.
func addEntry(c *Call, before clue.EntryID, add func(*Game) (clue.EntryID, error)) (id clue.EntryID, err error) {
	if before != 0 {
		return repair(c, inserted, add)
	}
	err = c.Change(func(g *Game) (err error) {
		err = isLive(c.Caller, g)
		if err == nil {
			id, err = add(g)
		}
		return err
	})
	return id, err
}

// duplicate finds the same turn recorded since the draft began or, if orLatest, moments ago.
// A form that was opened after that names the next player, so its player need not be the same.
func duplicate(g *Game, d action.Draft, orLatest bool) (clue.Entry, bool) {
	const moments = 2 * time.Minute
	v := g.Clue.PublicView()
	justNow := orLatest && g.Now().Sub(g.Since) < moments
	for _, e := range v.Entries {
		recent := int(e.ID) > d.Since || justNow && int(e.ID) == len(v.History)
		if recent && e.Kind == d.Kind && e.Cards == d.Cards && (e.Holder == d.Holder || d.AsNext) {
			return e, true
		}
	}
	return clue.Entry{}, false
}

func askAboutRepeat(c *Call, d action.Draft, earlier clue.Entry) (chat.Reply, error) {
	s := c.Game.Setup()
	d.Since = max(d.Since, int(earlier.ID))
	lines := ui.Say(c.Say("That turn is already recorded, so it was not added again:"), wordsFor(c).Entry(s, earlier))
	buttons := []chat.Button{
		c.Button(action.Record.WithSeats(c, action.DraftArgs{Draft: d, Confirmed: ui.Agreed}),
			"It happened twice: add it"),
	}
	d.Holder = earlier.Holder
	if mine := d.Final(callersView(c)); mine != earlier.Event && s.CheckEvent(mine) == nil {
		lines.Lines = append(lines.Lines, c.Say("You have it differently: {turn}", wordsFor(c).Event(s, mine)))
		buttons = append(buttons,
			c.Button(action.Replacing(s, earlier, mine).Control(c, action.Record), "Mine is right: replace it"))
	}
	next := askCardShown(c, callersView(c), earlier.ID, 0)
	return c.Reply(c.Doc("", lines, next.Question), ui.Rows(append(next.Buttons, buttons...)...)...), nil
}
