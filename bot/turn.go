package bot

import (
	"errors"
	"time"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/rules/dealer"
)

func (c *call) suggest() (chat.Reply, error) {
	if c.game.isDealt() {
		return c.typedMove(dealer.Suggest)
	}
	d, err := c.typedSuggestion()
	switch {
	case err != nil:
		return chat.Reply{}, err
	case d.Cards != 0 && !d.answered && c.game.Clue.Rule == clue.FirstAnswers:
		return c.askWhoShowed(d)
	case !d.isComplete(c.game.setup()):
		return c.draftPanel(d, ""), nil
	}
	return c.record(d)
}

func (c *call) typedSuggestion() (d draft, err error) {
	d = c.newDraft(clue.Suggestion, c.game.Clue.PublicView().NextPlayer())
	if c.given("cards") {
		if d.Cards, err = c.oneOfEach("cards"); err != nil {
			return d, err
		}
	}
	if c.given("cards") || c.given("by") {
		if d.Holder, err = c.actor(); err != nil {
			return d, err
		}
	}
	if d.answered = c.given("shown_by"); d.answered {
		if d.Shows, err = c.seats("shown_by"); err != nil {
			return d, err
		}
	}
	if d.literal = c.given("passed"); d.literal {
		if d.Passes, err = c.seats("passed"); err != nil {
			return d, err
		}
	}
	if c.given("card") {
		if d.card, err = c.oneCard("card", d.Cards); err != nil {
			return d, err
		}
	}
	return d, d.check(c.game.setup())
}

// askWhoShowed finishes a typed turn with one tap.
func (c *call) askWhoShowed(d draft) (chat.Reply, error) {
	g, s := c.game, c.game.setup()
	question := d.summary(s) + " Who showed a card?"
	d.answered = true
	var buttons []chat.Button
	for seat := range s.After(d.Holder) {
		if shown := d; !d.Passes.Has(seat) {
			shown.Shows = seat.Set()
			buttons = append(buttons, button(s.HolderName(seat), g.draftControl(doRecord, shown)))
		}
	}
	if d.card == 0 {
		buttons = append(buttons, button("Nobody", g.draftControl(doRecord, d)))
	}
	return c.say(question, buttonRows(buttons...)...), nil
}

func (c *call) accuse() (chat.Reply, error) {
	if c.game.isDealt() {
		return c.typedMove(dealer.Accuse)
	}
	by, err := c.actor()
	if err != nil {
		return chat.Reply{}, err
	}
	d := c.newDraft(clue.Accusation, by)
	if d.Cards, err = c.oneOfEach("cards"); err != nil {
		return chat.Reply{}, err
	}
	if err := d.check(c.game.setup()); err != nil {
		return chat.Reply{}, err
	}
	if c.given("correct") {
		d.Correct, d.answered = c.isTrue("correct"), true
		return c.record(d)
	}
	question := d.summary(c.game.setup()) + " Was it right?"
	d.answered = true
	right := d
	right.Correct = true
	return c.say(question, buttonRows(
		button("Right", c.game.draftControl(doRecord, right)),
		button("Wrong", c.game.draftControl(doRecord, d)))...), nil
}

func (c *call) submitDraft() (chat.Reply, error) {
	d, err := c.decodeDraft()
	if err != nil {
		return chat.Reply{}, err
	}
	if d.target != 0 && !d.insert {
		return c.replace(d)
	}
	return c.record(d)
}

// A repeatedTurn stops a draft that looks like an entry just made.
type repeatedTurn struct{ earlier clue.Entry }

func (repeatedTurn) Error() string { return "the turn is already recorded" }

func (c *call) record(d draft) (chat.Reply, error) {
	var id clue.EntryID
	var notes []string
	add := func(g *game) (_ clue.EntryID, err error) {
		if err := d.check(g.setup()); err != nil {
			return 0, err
		}
		if earlier, found := c.twin(g, d); found {
			return 0, repeatedTurn{earlier}
		}
		if id, err = c.addPublic(g, d.event(g.setup()), d.target); err != nil {
			return 0, err
		}
		notes, err = c.noteTypedCard(g, d, id)
		return id, err
	}
	err := c.changeLog(d.target, add)
	var repeated repeatedTurn
	if errors.As(err, &repeated) {
		return c.askAboutRepeat(d, repeated.earlier)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if c.game.isOver() && !d.insert {
		c.announce(c.game, c.told(id)+" The game is over.")
	}
	next := c.game.shownPrompt(c.game.Clue.View(c.User.ID), id, d.card)
	return c.recorded("Recorded", render.Say(append([]string{c.told(id)}, notes...)...), id, next), nil
}

// addPublic records an event at the end of the log, or before an entry if that is not 0.
func (c *call) addPublic(g *game, e clue.Event, before clue.EntryID) (clue.EntryID, error) {
	if err := c.allowed(g, needsWriter); err != nil {
		return 0, err
	}
	g.Scribe = c.User.ID
	if before != 0 {
		return g.Clue.Insert(before, e)
	}
	return g.Clue.Record(e)
}

// changeLog commits what add records. Before an entry, that is a repair.
func (c *call) changeLog(before clue.EntryID, add func(*game) (clue.EntryID, error)) error {
	if before != 0 {
		_, err := c.mend(inserted, add)
		return err
	}
	return c.change(func(g *game) error {
		if g.isOver() {
			return errOver
		}
		_, err := add(g)
		g.followWinner(c.options.Now())
		return err
	})
}

// twin finds the same turn, recorded since the draft began or by someone else moments ago.
func (c *call) twin(g *game, d draft) (clue.Entry, bool) {
	const moments = 2 * time.Minute
	v := g.Clue.PublicView()
	justNow := !c.isTrue("sure") && g.Scribe != c.User.ID && c.options.Now().Sub(g.Since) < moments
	for _, e := range v.Entries {
		recent := int(e.ID) > d.since || justNow && int(e.ID) == len(v.History)
		if recent && e.Kind == d.Kind && e.Holder == d.Holder && e.Cards == d.Cards {
			return e, true
		}
	}
	return clue.Entry{}, false
}

func (c *call) askAboutRepeat(d draft, earlier clue.Entry) (chat.Reply, error) {
	g, err := c.load(c.game.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	s := g.setup()
	d.since = max(d.since, int(earlier.ID))
	text := "That turn is already recorded, so it was not added again:\n" + render.Entry(s, earlier)
	buttons := []chat.Button{button("It happened twice: add it", g.draftControl(doRecord, d, "sure", "true"))}
	if d.event(s) != earlier.Event {
		text += "\nYou have it differently: " + render.Event(s, d.event(s))
		buttons = append(buttons, button("Mine is right: replace it", g.draftControl(doRecord, replacing(s, earlier, d.event(s)))))
	}
	next := g.shownPrompt(g.Clue.View(c.User.ID), earlier.ID, 0)
	return reply(g.doc("", render.Say(text), render.Say(next.prompt...)), append(next.rows, buttonRows(buttons...)...)...), nil
}
