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
)

const solutionsShown = 5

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
		return p, p.Doc(p.Say(after, latest)), nil
	}
	return p, p.Doc(p.Say(title)), nil
}

// present sends a document to whoever its view is for.
func present(c *Call, a action.OddsArgs, p view.Painter, doc *ui.Doc, rows ...chat.Row) chat.Reply {
	if !a.Public {
		return p.Reply(doc, rows...)
	}
	c.Post(p.Reply(doc, p.Panel()...))
	return c.Notice(c.Say("Posting to the channel, from the public entries only."))
}

// addOdds reports whether any deal fits.
func addOdds(c *Call, p view.Painter, doc *ui.Doc, sample *montecarlo.Options) (consistent bool, err error) {
	report, err := c.Game.Studio.Odds.Odds(c.Ctx, odds.Query{View: p.View, Solutions: solutionsShown, Sample: sample})
	switch {
	case err != nil:
		return false, err
	case !report.Consistent:
		return false, p.AddConflict(doc)
	}
	doc.Add(p.Solutions(p.View, report))
	err = p.AddTable(doc, report.Table, true)
	doc.Add(p.Method(report.Table))
	return true, err
}

// showOdds gives the chance of every cell.
func showOdds(c *Call, a action.OddsArgs) (chat.Reply, error) {
	p, doc, err := titles{
		"Your odds", "Your odds after entry {n}", "Public odds", "Public odds after entry {n}",
	}.open(c, a)
	if err != nil {
		return chat.Reply{}, err
	}
	consistent, err := addOdds(c, p, doc, nil)
	if err == nil && consistent && p.Display != stored.Lists {
		err = p.AddChart(doc, p.View)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	var buttons []chat.Button
	if c.Game.ChannelSees == stored.Odds && !c.Game.IsSolo() && engine.Insider(c.Caller, c.Game) == nil {
		buttons = append(buttons, c.Button(action.Odds.With(c, action.OddsArgs{Public: true}), "Post the public odds"))
	}
	if consistent {
		buttons = append(buttons, c.Button(action.Tells.On(c), "Tells"))
	}
	return present(c, a, p, doc, ui.Rows(buttons...)...), nil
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
	consistent, err := addOdds(c, p, doc,
		&montecarlo.Options{Deals: deals, Seed: uint64(seed), Progress: progress(c, "Dealing… {n}%")})
	if err == nil && consistent && !p.Over {
		var result race.Result
		options := race.Options{
			Playouts: min(deals, race.Playouts), Seed: seeded.Seed(seed),
			Board: p.Outset(), Progress: progress(c, "Playing the deals out… {n}%"),
		}
		result, err = race.Run(c.Ctx, c.Game.Studio.Odds, p.View, options)
		if err == nil {
			doc.Add(p.Race(p.View, result)...)
		}
	}
	if err != nil {
		return chat.Reply{}, err
	}
	doc.Add(p.Line("Seed {n}.", seed))
	return present(c, a.OddsArgs, p, doc), nil
}

func progress(c *Call, doing i18n.Sentence) func(done, total int) {
	if c.Progress == nil {
		return nil
	}
	return func(done, total int) { c.Progress(c.Say(doing, 100*done/total)) }
}
