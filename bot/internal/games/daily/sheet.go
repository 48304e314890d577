package daily

import (
	"time"

	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/rules/daily"
)

func caseDoc(s screen.Screen, c daily.Case) *render.Doc {
	title := s.Say("Daily case {date} · {grade}", c.Date.Start().Format(time.DateOnly), render.GradeName(s.Printer, c.Grade))
	rule := "-# " + s.Say("Players may suggest cards that they hold.")
	return s.Doc(title, render.Say(append(render.CaseLines(s.Printer, c), rule)...))
}

func leadingToToday(s screen.Screen, doc *render.Doc) chat.Reply {
	return s.Reply(doc, screen.Rows(screen.Primary(s.Button(openAction.On(route.NoGame), "Today's case")))...)
}

// sheet is the case as its solver sees it.
func sheet(s screen.Screen, g *Game, c daily.Case, streak int) chat.Reply {
	a, doc, steps := g.Attempt, caseDoc(s, c), render.CaseSteps(s.Printer, c)
	var verdicts render.Section
	for _, cards := range a.Wrong {
		verdicts.Lines = append(verdicts.Lines, s.Say("❌ {cards}", render.Cards(&c.View.Setup, cards)))
	}
	if g.isOpen() {
		verdicts.Lines = append(verdicts.Lines, s.Say("What is in the envelope? You have {n} {n|try|tries}.", tries-len(a.Wrong)))
		doc.Add(render.Section{Heading: s.Say("The proof so far"), Lines: steps[:min(a.Steps, len(steps))]}, verdicts)
		buttons := []chat.Button{screen.Primary(s.Button(formAction.On(g), "Answer"))}
		if a.Steps < len(steps) {
			buttons = append(buttons, s.Button(stepAction.With(g, stepArgs{a.Steps + 1}), "Show a step"))
		}
		return s.Reply(doc, screen.Rows(buttons...)...)
	}
	verdicts.Lines = append(verdicts.Lines, verdict(s, a, render.Cards(&c.View.Setup, c.Envelope)))
	if a.Solved && streak > 1 {
		verdicts.Lines = append(verdicts.Lines, s.Say("🔥 {n} days in a row.", streak))
	}
	doc.Add(render.Section{Heading: s.Say("The proof"), Lines: steps}, verdicts)
	if g.IsAbandoned() {
		return leadingToToday(s, doc)
	}
	doc.Add(s.Line("The next case comes {time}.", screen.Countdown((a.Date + 1).Start())))
	return s.Reply(doc)
}

func verdict(s screen.Screen, a *Attempt, envelope string) string {
	switch {
	case a.Solved:
		return s.Say("✅ **{cards}**. You solved it.", envelope)
	case len(a.Wrong) < tries:
		return s.Say("That day is over. It was **{cards}**.", envelope)
	}
	return s.Say("No tries are left. It was **{cards}**.", envelope)
}
