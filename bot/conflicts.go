package bot

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/reasoning/conflict"
)

const (
	// firstCorrections leaves room in their row for the button that shows more.
	firstCorrections   = chat.MaxRowButtons - 1
	correctionsPerPage = 15
)

// addConflict names the entries of a view that cannot all be true, and offers the likeliest ways out.
func (g *game) addConflict(ctx context.Context, doc *render.Doc, v clue.View) error {
	return g.addCorrections(ctx, doc, v, 0, firstCorrections)
}

func (g *game) addCorrections(ctx context.Context, doc *render.Doc, v clue.View, first, count int) error {
	found, err := conflict.Find(ctx, v)
	if err != nil {
		return err
	}
	if len(found.Entries) == 0 {
		return refuse("The entries fit together now, so there is nothing to correct.")
	}
	doc.Add(render.Conflict(v, found))
	if g.isOver() && g.Ending != endedByPlay {
		return nil
	}
	all, err := conflict.Corrections(ctx, v, found)
	if err != nil {
		return err
	}
	if len(all) == 0 {
		doc.Add(render.Say("No single change makes everything fit. Correct them one by one with /clue fix."))
		return nil
	}
	first = min(first, len(all)-1)
	list := render.Section{Heading: "Any one of these would make it all fit, likeliest first"}
	var buttons []chat.Button
	for i, c := range all[first:min(first+count, len(all))] {
		label := fmt.Sprint("Fix ", first+i+1)
		list.Lines = append(list.Lines, fmt.Sprintf("`%s` %s", label, render.Correction(v, c)))
		buttons = append(buttons, button(label, g.correctionControl(v, c)))
	}
	if next := first + count; next < len(all) {
		buttons = append(buttons, button("More fixes", g.control(doCorrections, "from", strconv.Itoa(next), "public", strconv.FormatBool(isPublic(v)))))
	}
	if !isPublic(v) {
		list.Lines = append(list.Lines, "The whole table is told of a change to a public entry.")
	}
	doc.Add(list)
	doc.Rows = buttonRows(buttons...)
	return nil
}

func isPublic(v clue.View) bool {
	return !slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return e.ID.IsPrivate() })
}

// correctionControl carries the whole change, so what a press does to the
// public log cannot depend on the private log of whoever presses.
func (g *game) correctionControl(v clue.View, c conflict.Correction) chat.ControlID {
	if c.Void {
		return g.control(doUndo, "entry", entryOption(c.Entry), "fix", "true")
	}
	old, _ := v.Entry(c.Entry)
	return g.draftControl(doCorrect, replacing(&v.Setup, old, c.Event))
}

func (c *call) corrections() (chat.Reply, error) {
	v := c.game.Clue.View(c.User.ID)
	if c.isTrue("public") {
		v = c.game.Clue.PublicView()
	}
	doc := c.game.doc("Corrections")
	err := c.game.addCorrections(c.ctx, doc, v, max(0, c.index("from")), correctionsPerPage)
	return reply(doc), err
}

// correct applies an offered correction. The caller's own shown card goes with
// the turn, since the offer counted on it.
func (c *call) correct() (chat.Reply, error) {
	d, err := c.decodeDraft()
	if err != nil {
		return chat.Reply{}, err
	}
	carried := c.carriedBy(d)
	return c.reportEdit(c.mend(edited, func(g *game) (clue.EntryID, error) {
		if err := c.applyEdit(g, d); err != nil {
			return 0, err
		}
		for _, shown := range carried {
			// One that no longer fits stays set aside, and its owner is told.
			_ = g.Clue.Edit(c.User.ID, shown.ID, shown.Event)
		}
		return d.target, nil
	}))
}

// carriedBy finds the shown cards that the caller's own list of corrections would carry over, if it has this one.
func (c *call) carriedBy(d draft) []clue.Entry {
	v := c.game.Clue.View(c.User.ID)
	found, _ := conflict.Find(c.ctx, v)
	all, _ := conflict.Corrections(c.ctx, v, found)
	for _, offer := range all {
		if offer.Entry == d.target && !offer.Void && offer.Event == d.event(&v.Setup) {
			return offer.Shown
		}
	}
	return nil
}
