package cluegame

import (
	"context"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// A position is what the learner knows at a step, and what the solver proves from it.
type position struct {
	view  clue.View
	table *solver.Table
}

func (g Guide) positionAt(ctx context.Context, p *i18n.Printer, at int) (position, error) {
	v, err := viewAt(p, at)
	if err != nil {
		return position{}, err
	}
	report, err := g.Odds.Odds(ctx, odds.Query{View: v})
	return position{v, report.Table}, err
}

// Practise shows a step of the guided game. The solver judges each answer, and a wrong one costs nothing.
func (g Guide) Practise(c *Call, a action.PractiseArgs) (chat.Reply, error) {
	c.Detach()
	if a.Step >= uint(len(steps)) || a.Answer != nil && *a.Answer >= uint(len(steps[a.Step].choices)) {
		return g.Practise(c, action.PractiseArgs{}) // a button of some other version's case
	}
	at := int(a.Step)
	if a.Answer == nil {
		return g.show(c, at, ui.Section{})
	}
	after, err := g.positionAt(c.Ctx, c.Printer, at+1)
	if err != nil {
		return chat.Reply{}, err
	}
	asked, chosen := steps[at].holder, steps[at].choices[*a.Answer]
	switch wrong := chosen &^ after.table.Held(asked); {
	case wrong != 0:
		fact := clue.Event{
			Kind: clue.Has, Holder: after.table.Possible[wrong.First()].First(), Cards: wrong.First().Set(),
		}
		return g.show(c, at, c.Line("Not quite. {fact} Have another go.", wordsFor(c).Event(&after.view.Setup, fact)))
	case at+1 < len(steps):
		return g.show(c, at+1, c.Line("Right! {fact}",
			wordsFor(c).Event(&after.view.Setup, clue.Event{Kind: clue.Has, Holder: asked, Cards: chosen})))
	}
	doc := c.Doc(c.Say("You solved the case"),
		c.Line("It was **{cards}**. A real game is the same, with more cards.",
			render.Cards(&after.view.Setup, chosen)))
	return c.Reply(doc, ui.Rows(
		ui.Primary(c.Button(action.New.On(ui.NoGame), "New game")),
		c.Button(action.New.With(ui.NoGame, action.NewArgs{Players: turnline.Me, Computers: new(2)}),
			"Play two computers"))...), nil
}

func (g Guide) show(c *Call, at int, verdict ui.Section) (chat.Reply, error) {
	s := steps[at]
	now, err := g.positionAt(c.Ctx, c.Printer, at)
	if err != nil {
		return chat.Reply{}, err
	}
	doc := c.Doc(c.Say("Guided game, {n} of {steps}: {title}", at+1, len(steps), c.Say(s.title)), verdict)
	if at > 0 {
		scene := view.Scene{View: now.view, ReaderSees: stored.Deductions, Display: stored.Display(c.Preference())}
		err = view.Studio{Odds: g.Odds}.Painter(c.Ctx, c.Printer, scene).AddTable(doc, now.table)
	}
	for _, sentence := range s.story {
		doc.Add(c.Line(sentence))
	}
	var buttons []chat.Button
	for i, cards := range s.choices {
		id := action.Practise.With(ui.NoGame, action.PractiseArgs{Step: uint(at), Answer: new(uint(i))})
		buttons = append(buttons, ui.Named(id, c.Names(now.view.Deck.Nouns(cards))))
	}
	if s.button != "" {
		buttons = append(buttons,
			ui.Primary(c.Button(action.Practise.With(ui.NoGame, action.PractiseArgs{Step: uint(at + 1)}), s.button)))
	}
	return c.Reply(doc, ui.Rows(buttons...)...), err
}
