package cluegame

import (
	"cmp"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/seeded"
	"cluebot/montecarlo"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/race"
	"cluebot/solver"
)

const solutionsShown = 3

// titles head a table of odds, before the first entry and after one.
type titles struct{ own, ownAfter, public, publicAfter i18n.Sentence }

// open starts a document from the caller's view or, for a post to the channel, from the public one.
func (t titles) open(c *Call, a action.OddsArgs) (view.Painter, *ui.Doc, error) {
	p, title, after := ownPainter(c), t.own, t.ownAfter
	if a.Public {
		if c.Game.Muted {
			return p, nil, engine.ErrNoBoard
		}
		if err := engine.Insider(c.Caller, c.Game); err != nil {
			return p, nil, err
		}
		if c.Game.ChannelSees != stored.Odds {
			return p, nil, i18n.ToSettings.Refuse(
				"This table keeps odds out of the channel. Leave out public, or have the host change /clue settings.")
		}
		p, title, after = channelPainter(c), t.public, t.publicAfter
	}
	if latest := view.LatestPublic(p.View); latest != 0 {
		return p, p.Doc(p.Say(after, latest)).As(ui.Odds, ""), nil
	}
	return p, p.Doc(p.Say(title)).As(ui.Odds, ""), nil
}

// present sends a document to whoever its view is for.
func present(c *Call, a action.OddsArgs, p view.Painter, doc *ui.Doc) chat.Reply {
	if !a.Public {
		return p.Reply(doc)
	}
	c.Post(p.Reply(doc, ui.Rows(p.Button(action.Odds.On(p), "My odds"))...))
	return c.Notice(c.Say("Posting to the channel, from the public entries only."))
}

// oddsFor has no table if the entries conflict. The document then has the odds that allow for a slip.
func oddsFor(c *Call, p view.Painter, doc *ui.Doc, sample *montecarlo.Options) (odds.Report, error) {
	report, err := c.Game.Studio.Odds.Odds(c.Ctx, odds.Query{View: p.View, Solutions: solutionsShown, Sample: sample})
	switch {
	case err != nil:
		return odds.Report{}, err
	case !report.Consistent:
		return odds.Report{}, p.WithTable(doc, stored.Odds, func(t *solver.Table) error {
			return p.AddEnvelopeOdds(doc, t, p.Envelope(p.View, t, true))
		})
	}
	return report, nil
}

// showOdds gives the envelope's odds, and leads to those of every hand and of earlier turns.
func showOdds(c *Call, a action.OddsArgs) (chat.Reply, error) {
	p, doc, err := titles{
		"Your odds", "Your odds after entry {n}", "Public odds", "Public odds after entry {n}",
	}.open(c, a)
	if err != nil {
		return chat.Reply{}, err
	}
	report, err := oddsFor(c, p, doc, nil)
	switch {
	case report.Table == nil:
	case a.Show == action.EveryHand:
		err = p.AddAllOdds(doc, report.Table)
	case a.Show == action.OverTime:
		err = p.AddChart(doc, p.View)
	default:
		words := append([]ui.Section{p.Envelope(p.View, report.Table, true)}, p.Odds(p.View, report.Table)...)
		err = p.AddEnvelopeOdds(doc, report.Table, words...)
		const linesUnderPoster = 4
		doc.Add(p.Solutions(p.View, report).Within(linesUnderPoster))
		doc.Footer = p.Method(report.Table)
	}
	switch {
	case err != nil:
		return chat.Reply{}, err
	case a.Public, report.Table == nil:
		return present(c, a, p, doc), nil
	}
	turnTo := func(page int) chat.ControlID {
		return action.Odds.With(c, action.OddsArgs{Show: a.Show, PageArgs: action.PageArgs{Page: page}})
	}
	return ui.Just(p.PageOfText(doc, a.Page, turnTo, ui.Rows(oddsButtons(c, p, a.Show)...)...)), nil
}

func oddsButtons(c *Call, p view.Painter, shown action.OddsPart) []chat.Button {
	if shown != "" {
		return []chat.Button{c.Button(action.Odds.On(c), "The envelope")}
	}
	buttons := []chat.Button{c.Button(action.Odds.With(c, action.OddsArgs{Show: action.EveryHand}), "Every hand")}
	if view.LatestPublic(p.View) != 0 && p.Display != stored.Lists {
		buttons = append(buttons, c.Button(action.Odds.With(c, action.OddsArgs{Show: action.OverTime}), "Chart"))
	}
	buttons = append(buttons, c.Button(action.Tells.On(c), "Tells"))
	if c.Game.ChannelSees == stored.Odds && !c.Game.IsSolo() && engine.Insider(c.Caller, c.Game) == nil {
		buttons = append(buttons, c.Button(action.Odds.With(c, action.OddsArgs{Public: true}), "Post the public odds"))
	}
	return buttons
}

// simulationPrice grows with the deals asked for.
func simulationPrice(a action.SimulateArgs) int {
	const least, dealsPerPoint = 5, 500_000
	return least + max(0, *cmp.Or(a.Deals, new(0)))/dealsPerPoint
}

// simulate estimates the odds, and plays the deals out.
func simulate(c *Call, a action.SimulateArgs) (chat.Reply, error) {
	const defaultDeals, easyToRetype = 200_000, 1_000_000
	p, doc, err := titles{
		"Your simulation", "Your simulation after entry {n}", "Public simulation", "Public simulation after entry {n}",
	}.open(c, a.OddsArgs)
	if err != nil {
		return chat.Reply{}, err
	}
	deals := *cmp.Or(a.Deals, new(defaultDeals))
	if deals < 1 || deals > montecarlo.MaxDeals {
		return chat.Reply{}, i18n.Refuse("A simulation draws 1 to {n} deals. Choose a number in that range.",
			i18n.Count(montecarlo.MaxDeals))
	}
	random, err := c.Game.Seed()
	if err != nil {
		return chat.Reply{}, err
	}
	seed := *cmp.Or(a.Seed, new(int(random%easyToRetype)))
	sample := montecarlo.Options{Deals: deals, Seed: uint64(seed), Progress: progress(c, "Dealing… {n}%")}
	report, err := oddsFor(c, p, doc, &sample)
	if report.Table != nil {
		doc.Footer = p.Method(report.Table)
		err = addRace(c, p, doc, sample)
		report.Solutions = report.Solutions[:min(1, len(report.Solutions))]
		doc.Add(p.Solutions(p.View, report))
		doc.Footer += " " + p.Say("Seed {n}.", seed)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return present(c, a.OddsArgs, p, doc), nil
}

func addRace(c *Call, p view.Painter, doc *ui.Doc, sample montecarlo.Options) error {
	if p.Over {
		return nil
	}
	result, err := race.Run(c.Ctx, c.Game.Studio.Odds, p.View, race.Options{
		Playouts: min(sample.Deals, race.Playouts), Seed: seeded.Seed(sample.Seed),
		Board: p.Outset(), Progress: progress(c, "Playing the deals out… {n}%"),
	})
	if err != nil {
		return err
	}
	return p.AddRace(doc, result)
}

func progress(c *Call, doing i18n.Sentence) func(done, total int) {
	if c.Progress == nil {
		return nil
	}
	return func(done, total int) { c.Progress(c.Say(doing, 100*done/total)) }
}
