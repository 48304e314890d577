package daily

import (
	"context"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view/picture"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

func caseName(p *i18n.Printer, c Case) string {
	return p.Say("Daily case {date} · {grade}", c.Date.In(p), gradeName(p, c.Grade))
}

func todayButton(s ui.Screen) chat.Button {
	return ui.Primary(s.Button(openAction.On(ui.NoGame), "Today's case"))
}

// playersIn names the solver's own seat in their language.
func playersIn(p *i18n.Printer, players []clue.Player) []clue.Player {
	players = slices.Clone(players)
	players[you].Name = p.Say("You")
	return players
}

// addSheet shows a case as its sheet, which has all that the turns tell but the hand sizes.
func addSheet(ctx context.Context, s ui.Screen, doc *ui.Doc, c Case, marks []stored.Pencilled) error {
	lines := render.CaseLines(s.Printer, c.View)
	doc.Aside(caseName(s.Printer, c), lines[0])
	drawn := picture.Sheet{View: c.View, Table: render.SheetTable(c.View), Pencil: marks}
	drawn.View.Players = playersIn(s.Printer, c.View.Players)
	draw := func() (chat.File, error) { return picture.HeatMap(s.Printer, drawn) }
	pencilled := render.Words{Printer: s.Printer}.PencilList(c.View, drawn.Table, marks)
	return ui.AddPicture(ctx, doc, draw, ui.Say(lines[1:]...), pencilled)
}

// sheet is an open case as its solver sees it, with the latest step that they asked for.
func sheet(ctx context.Context, s ui.Screen, g *Game, c Case, display stored.Display) (_ chat.Reply, err error) {
	a, steps := g.Attempt, proofSteps(s.Printer, c)
	doc := s.Doc(s.Say("What is in the envelope? You have {n} {n|try|tries}.", tries-len(a.Wrong))).As(ui.Notebook, "")
	if display == "" {
		err = addSheet(ctx, s, doc, c, a.Marks)
	} else {
		words := render.Words{Printer: s.Printer}
		doc.Name = caseName(s.Printer, c)
		doc.Add(
			ui.Say(render.CaseLines(s.Printer, c.View)...),
			words.PencilList(c.View, render.SheetTable(c.View), a.Marks),
		)
	}
	doc.Add(
		ui.Say(append(wrongLines(s, a, c), steps[max(0, min(a.Steps, len(steps))-1):min(a.Steps, len(steps))]...)...),
	)
	if g.isPast() {
		doc.Aside(s.Say("That day is over, so this is just for practice."))
	}
	buttons := []chat.Button{ui.Primary(s.Button(formAction.On(g), "Answer")), s.Button(markAction.On(g), "Mark")}
	buttons = append(buttons, s.Button(lookAction.With(g, lookArgs{Page: 1}), "Turns"))
	if a.Steps < len(steps) {
		buttons = append(buttons, s.Button(stepAction.With(g, stepArgs{a.Steps + 1}), "Show a step"))
	}
	return s.Reply(doc, ui.Rows(append(buttons, s.Button(earlierAction.On(ui.NoGame), "Earlier cases"))...)...), err
}

func wrongLines(s ui.Screen, a *Attempt, c Case) (lines []string) {
	for _, cards := range a.Wrong {
		lines = append(lines, s.Say("❌ {cards}", render.Cards(&c.View.Setup, cards)))
	}
	return lines
}

// caseInWords has the turns, and as much of the proof as the solver has been given.
func caseInWords(s ui.Screen, g *Game, c Case, page int) chat.Reply {
	proof := ui.Section{Heading: s.Say("The proof"), Lines: proofSteps(s.Printer, c)}
	turns := ui.Say(render.CaseLines(s.Printer, c.View)...)
	doc := s.Doc(caseName(s.Printer, c), proof, turns).As(ui.Notebook, "")
	if !g.IsOver() {
		proof.Heading, proof.Lines = s.Say("The proof so far"), proof.Lines[:min(g.Attempt.Steps, len(proof.Lines))]
		doc.Sections = []ui.Section{turns, proof}
	}
	doc.Aside(s.Say("Players may suggest cards that they hold."))
	turnTo := func(page int) chat.ControlID { return lookAction.With(g, lookArgs{page}) }
	return ui.Just(s.Page(doc, page, turnTo, ui.Rows(s.Button(lookAction.On(g), "Back"))...))
}

// outcome is a closed case.
func outcome(s ui.Screen, g *Game, c Case, b storage.Bulletin, streak int) chat.Reply {
	a := g.Attempt
	doc := s.Doc(verdict(s, a, c)).As(ui.Ending, caseName(s.Printer, c))
	lines := wrongLines(s, a, c)
	var buttons []chat.Button
	if a.Solved {
		lines = append(lines, score(s.Printer, a))
		buttons = append(buttons, s.Button(shareAction.On(g), "Share"))
	}
	if a.Solved && !a.Unranked && streak > 1 {
		lines = append(lines, s.Say("🔥 {n} days in a row.", streak))
	}
	if a.Date < DateOf(b.Today(g.Now())) {
		buttons = append(buttons, todayButton(s))
	} else {
		lines = append(lines, s.Say("The next case comes {time}.", ui.Countdown(a.Date.EndIn(b.Location()))))
	}
	doc.Add(ui.Say(lines...))
	buttons = append(buttons, s.Button(lookAction.With(g, lookArgs{Page: 1}), "The proof"),
		s.Button(earlierAction.On(ui.NoGame), "Earlier cases"))
	return s.Reply(doc, ui.Rows(ui.Leading(buttons...)...)...)
}

// effort tells how a case was solved, and nothing of its answer.
func effort(p *i18n.Printer, r storage.Result) string {
	if r.Steps == 0 {
		return p.Say("{tries} {tries|try|tries}", r.Tries)
	}
	return p.Say("{tries} {tries|try|tries}, {steps} {steps|step|steps} shown", r.Tries, r.Steps)
}

func score(p *i18n.Printer, a *Attempt) string {
	points := p.Say("**{n} {n|point|points}**", a.result().Points())
	if a.Unranked {
		points = p.Say("just for practice")
	}
	return effort(p, a.result()) + " · " + points
}

func boast(p *i18n.Printer, a *Attempt, name string) string {
	return p.Say("✅ {who} solved the case of {date}: {score}", chat.Escape(name), a.Date.In(p), score(p, a))
}

func verdict(s ui.Screen, a *Attempt, c Case) string {
	envelope := render.Words{Printer: s.Printer}.ByRole(&c.View.Setup, c.Envelope)
	switch {
	case a.Solved:
		return s.Say("✅ You solved it: **{cards}**.", envelope)
	case len(a.Wrong) < tries:
		return s.Say("That day is over. It was **{cards}**.", envelope)
	}
	return s.Say("No tries are left. It was **{cards}**.", envelope)
}

var gradeNames = map[Grade]i18n.Sentence{
	beginner: "Beginner",
	easy:     "Easy",
	medium:   "Medium",
	tricky:   "Tricky",
	hard:     "Hard",
	fiendish: "Fiendish",
}

// gradeName says how hard a daily case is, in a word.
func gradeName(p *i18n.Printer, g Grade) string { return p.Say(gradeNames[g]) }

func proofSteps(p *i18n.Printer, c Case) []string { return render.CaseSteps(p, c.View, c.Proof) }
