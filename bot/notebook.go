package bot

import (
	"context"
	"math"
	"slices"
	"strconv"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// notebookDoc is a user's notebook, leading with what one entry newly proved.
func (b *Bot) notebookDoc(ctx context.Context, g *game, v clue.View, newest clue.EntryID) (*render.Doc, error) {
	doc := g.doc("Your notebook")
	if _, known := v.Hand(); !known && v.Viewer != clue.Nobody && !g.isOver() {
		doc.Add(render.Say("Press My hand and enter your cards, and the notebook will prove much more."))
	}
	var err error
	if g.assistance() == showOdds {
		doc.Add(showAdvice(ctx, v))
	}
	if g.assistance() == showLog {
		doc.Add(render.Sheet(v)...)
	} else {
		err = b.addDeductions(ctx, g, doc, v, newest, g.assistance())
	}
	doc.Add(render.Seen(v))
	return doc, err
}

// newest is the entry that a notebook leads with: the last in play, or the turn of a card just shown.
func newest(v clue.View) clue.EntryID {
	if len(v.Entries) == 0 {
		return 0
	}
	last := v.Entries[len(v.Entries)-1]
	if last.Kind == clue.Shown {
		return last.After
	}
	return last.ID
}

func (b *Bot) notebookPage(ctx context.Context, g *game, user chat.UserID, page int) (chat.Message, error) {
	v := g.Clue.View(user)
	doc, err := b.notebookDoc(ctx, g, v, newest(v))
	if err != nil {
		return chat.Message{}, err
	}
	doc.Sections = append(g.notebookLead(v), doc.Sections...)
	if g.isDealt() && g.isSolo() && !g.isOver() {
		doc.Add(g.dealtFooter()...)
	}
	if g.assistance() == showOdds && page <= 1 {
		if report, err := b.reports.Analyze(ctx, v, 0); err == nil && report.Consistent {
			if err := addHeatMap(ctx, doc, v, report.Table); err != nil {
				return chat.Message{}, err
			}
		}
	}
	return g.page(doc, page, doNotebook, append(g.ownPanel(v), g.notebookButtons(user)...)...), nil
}

func (g *game) notebookLead(v clue.View) []render.Section {
	if g.isDealt() {
		return g.dealtLead(v)
	}
	lead := g.status(v)
	if e, found := v.Entry(latestPublic(v)); found {
		lead.Lines = append(lead.Lines, render.Entry(&v.Setup, e))
	}
	return []render.Section{lead}
}

func (g *game) notebookButtons(user chat.UserID) []chat.Row {
	if g.isSolo() || g.isOver() {
		return nil
	}
	if p := g.People[user]; p != nil && p.DM {
		return buttonRows(button("Stop DMs", g.control(doNotebook, "dm", "false")))
	}
	return buttonRows(button("DM me my notebook", g.control(doNotebook, "dm", "true")))
}

func (b *Bot) liveNotebook(ctx context.Context, g *game, user chat.UserID) (chat.Message, error) {
	m, err := b.notebookPage(ctx, g, user, 1)
	// A notification previews the content, which keeps cards off the lock screen.
	m.Content = "Your Clue notebook, kept up to date."
	return m, err
}

func (c *call) notebook() (chat.Reply, error) {
	if c.given("dm") && !c.game.isSolo() {
		err := c.change(func(g *game) error {
			p := g.person(c.User.ID)
			if p.DM = c.isTrue("dm"); p.DM {
				p.DMRefused = false
				p.Notebook.Reposts++
			}
			return nil
		})
		if err != nil {
			return chat.Reply{}, err
		}
	}
	m, err := c.notebookPage(c.ctx, c.game, c.User.ID, c.pageAsked(1))
	if err != nil {
		return chat.Reply{}, err
	}
	switch {
	case !c.given("dm") || c.game.isSolo():
	case c.isTrue("dm"):
		m.Content = "A live copy is on its way to your DMs."
	default:
		m.Content = "The DM copy is no longer updated."
	}
	return replyWith(m), nil
}

// recorded confirms an entry and shows the notebook after it. The entry is on
// disk, so it is confirmed even if the analysis fails.
func (c *call) recorded(title string, lead render.Section, id clue.EntryID, next nextStep) chat.Reply {
	doc, err := c.notebookDoc(c.ctx, c.game, c.game.Clue.View(c.User.ID), id)
	if err != nil {
		c.log.Warn("could not analyse a new entry", "error", err)
	}
	doc.Title, doc.Sections = title, append([]render.Section{lead}, doc.Sections...)
	doc.Add(render.Say(next.prompt...))
	if len(doc.Pages()) > 1 {
		doc = c.game.doc(title, lead, render.Say("Press Notebook for the whole table."), render.Say(next.prompt...))
	}
	return reply(doc, slices.Concat(next.rows, c.game.panel())...)
}

// A nextStep closes a reply: perhaps a question, and right under it the controls that answer it.
type nextStep struct {
	prompt []string
	rows   []chat.Row
}

func offering(buttons ...chat.Button) nextStep { return nextStep{rows: buttonRows(buttons...)} }

func asking(question string, buttons []chat.Button) nextStep {
	return nextStep{[]string{"**" + question + "**"}, buttonRows(buttons...)}
}

// told puts one of the caller's entries into words.
func (c *call) told(id clue.EntryID) string {
	v := c.game.Clue.View(c.User.ID)
	e, _ := v.Entry(id)
	return render.Entry(&v.Setup, e)
}

func (c *call) history() (chat.Reply, error) {
	v := c.game.Clue.View(c.User.ID)
	log := render.Section{Heading: "Entries"}
	for _, e := range v.History {
		log.Lines = append(log.Lines, c.game.entryText(e)+c.game.repairNote(e.ID))
	}
	if len(log.Lines) == 0 {
		log.Lines = []string{"None yet."}
	}
	doc := c.game.doc("History", render.Setup(&v.Setup), log, render.Say("Entries numbered with a P are yours alone."))
	return replyWith(c.game.page(doc, c.pageAsked(math.MaxInt), doHistory)), nil
}

func entryOption(id clue.EntryID) string { return strconv.Itoa(int(id)) }
