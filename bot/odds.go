package bot

import (
	"encoding/binary"
	"fmt"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/streams"
	"cluebot/internal/presentation/render"
	"cluebot/internal/reasoning/analysis"
	"cluebot/internal/reasoning/race"
	"cluebot/montecarlo"
)

const (
	solutionsShown = 5
	defaultDeals   = 200_000
)

// chosenView is the caller's view or, for a post to the channel, the public one.
func (c *call) chosenView() (clue.View, error) {
	if !c.isTrue("public") {
		return c.game.Clue.View(c.User.ID), nil
	}
	if c.game.Level != showOdds {
		return clue.View{}, refuse("This table keeps odds out of the channel. Leave out public, or have the host change /clue settings.")
	}
	return c.game.Clue.PublicView(), nil
}

// present sends a document drawn from chosenView to whoever that view is for.
func (c *call) present(doc *render.Doc, v clue.View, rows ...chat.Row) chat.Reply {
	if latest := latestPublic(v); latest != 0 {
		doc.Title += " after entry " + latest.String()
	}
	if !c.isTrue("public") {
		doc.Title = "Your " + doc.Title
		return reply(doc, rows...)
	}
	doc.Title = "Public " + doc.Title
	c.post(c.game, reply(doc, c.game.panel()...).Messages...)
	return c.say("Posting to the channel, from the public entries only.")
}

func (c *call) probabilities(title string, v clue.View, r analysis.Report) (*render.Doc, error) {
	doc := c.game.doc(title)
	if !r.Consistent {
		return doc, c.game.addConflict(c.ctx, doc, v)
	}
	doc.Add(render.Probabilities(v, r)...)
	return doc, addHeatMap(c.ctx, doc, v, r.Table)
}

func (c *call) odds() (chat.Reply, error) {
	v, err := c.chosenView()
	if err != nil {
		return chat.Reply{}, err
	}
	report, err := c.reports.Analyze(c.ctx, v, solutionsShown)
	if err != nil {
		return chat.Reply{}, err
	}
	doc, err := c.probabilities("odds", v, report)
	if err == nil && report.Consistent {
		err = addChart(c.ctx, doc, v)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	var rows []chat.Row
	if c.game.Level == showOdds && !c.game.isSolo() {
		rows = buttonRows(button("Post the public odds", c.game.control(doOdds, "public", "true")))
	}
	return c.present(doc, v, rows...), nil
}

func (c *call) simulate() (chat.Reply, error) {
	v, err := c.chosenView()
	if err != nil {
		return chat.Reply{}, err
	}
	deals, seed, err := c.simulationSize()
	if err != nil {
		return chat.Reply{}, err
	}
	options := montecarlo.Options{Deals: deals, Seed: uint64(seed), Progress: c.progress("Dealing")}
	report, err := analysis.Simulate(c.ctx, v, options, solutionsShown)
	if err != nil {
		return chat.Reply{}, err
	}
	doc, err := c.probabilities("simulation", v, report)
	if err != nil {
		return chat.Reply{}, err
	}
	if report.Consistent && !c.game.isOver() {
		result, err := race.Run(c.ctx, v, race.Options{Playouts: min(deals, race.Playouts), Seed: streams.Seed(seed), Progress: c.progress("Playing the deals out")})
		if err != nil {
			return chat.Reply{}, err
		}
		doc.Add(render.Race(v, result)...)
	}
	doc.Add(render.Say(fmt.Sprintf("Seed %d.", seed)))
	return c.present(doc, v), nil
}

func (c *call) simulationSize() (deals, seed int, err error) {
	if deals, err = c.integer("deals", defaultDeals); err != nil {
		return 0, 0, err
	}
	if deals < 1 || deals > montecarlo.MaxDeals {
		return 0, 0, refuse("A simulation draws 1 to %s deals. Choose a number in that range.", render.Number(montecarlo.MaxDeals))
	}
	random, err := c.randomSeed()
	if err != nil {
		return 0, 0, err
	}
	const easyToRetype = 1_000_000
	seed, err = c.integer("seed", int(random%easyToRetype))
	return deals, seed, err
}

func (b *Bot) randomSeed() (seed streams.Seed, err error) {
	err = binary.Read(b.options.Random, binary.BigEndian, &seed)
	return seed, err
}

func (c *call) progress(doing string) func(done, total int) {
	if c.Progress == nil {
		return nil
	}
	return func(done, total int) { c.Progress(fmt.Sprintf("%s… %d%%", doing, 100*done/total)) }
}
