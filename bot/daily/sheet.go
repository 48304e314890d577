package daily

import (
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
)

func caseDoc(s ui.Screen, c Case) *ui.Doc {
	title := s.Say("Daily case {date} · {grade}", c.Date.Start().Format(time.DateOnly), gradeName(s.Printer, c.Grade))
	rule := "-# " + s.Say("Players may suggest cards that they hold.")
	return s.Doc(title, ui.Say(append(render.CaseLines(s.Printer, c.View), rule)...))
}

func leadingToToday(s ui.Screen, doc *ui.Doc) chat.Reply {
	return s.Reply(doc, ui.Rows(ui.Primary(s.Button(openAction.On(ui.NoGame), "Today's case")))...)
}

// sheet is the case as its solver sees it.
func sheet(s ui.Screen, g *Game, c Case, streak int) chat.Reply {
	a, doc, steps := g.Attempt, caseDoc(s, c), proofSteps(s.Printer, c)
	var verdicts ui.Section
	for _, cards := range a.Wrong {
		verdicts.Lines = append(verdicts.Lines, s.Say("❌ {cards}", render.Cards(&c.View.Setup, cards)))
	}
	if g.isOpen() {
		verdicts.Lines = append(verdicts.Lines,
			s.Say("What is in the envelope? You have {n} {n|try|tries}.", tries-len(a.Wrong)))
		doc.Add(ui.Section{Heading: s.Say("The proof so far"), Lines: steps[:min(a.Steps, len(steps))]}, verdicts)
		buttons := []chat.Button{ui.Primary(s.Button(formAction.On(g), "Answer"))}
		if a.Steps < len(steps) {
			buttons = append(buttons, s.Button(stepAction.With(g, stepArgs{a.Steps + 1}), "Show a step"))
		}
		return s.Reply(doc, ui.Rows(buttons...)...)
	}
	verdicts.Lines = append(verdicts.Lines, verdict(s, a, render.Cards(&c.View.Setup, c.Envelope)))
	if a.Solved && streak > 1 {
		verdicts.Lines = append(verdicts.Lines, s.Say("🔥 {n} days in a row.", streak))
	}
	doc.Add(ui.Section{Heading: s.Say("The proof"), Lines: steps}, verdicts)
	if g.IsAbandoned() {
		return leadingToToday(s, doc)
	}
	doc.Add(s.Line("The next case comes {time}.", ui.Countdown((a.Date + 1).Start())))
	return s.Reply(doc)
}

func verdict(s ui.Screen, a *Attempt, envelope string) string {
	switch {
	case a.Solved:
		return s.Say("✅ **{cards}**. You solved it.", envelope)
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
