package bot

import (
	"regexp"
	"strconv"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// entryNumber also reads the start of an autocompleted entry.
var entryNumber = regexp.MustCompile(`(?i)^(?:entry|turn|no\.?|#|\s)*(p?)\s*(\d{1,4})\b`)

func (c *call) typedEntry() (clue.Entry, error) {
	match := entryNumber.FindStringSubmatch(c.Options["entry"])
	if match == nil {
		return clue.Entry{}, refuse("“%.40s” is not an entry's number. /clue history lists them, like 4 or P2.", c.Options["entry"])
	}
	number, _ := strconv.Atoi(match[2]) // the pattern allows nothing else
	id := clue.EntryID(number)
	if match[1] != "" {
		id = -id
	}
	e, found := c.game.Clue.View(c.User.ID).Entry(id)
	if !found {
		return e, refuse("There is no entry %s. /clue history lists them all.", id)
	}
	if e.Kind == clue.Published {
		return e, refuse("A published notebook has been seen, so entry %s cannot be changed.", id)
	}
	if !id.IsPrivate() {
		return e, c.allowed(c.game, needsWriter)
	}
	return e, nil
}

// fix offers everything that can be done to one entry.
func (c *call) fix() (chat.Reply, error) {
	e, err := c.typedEntry()
	if err != nil {
		return chat.Reply{}, err
	}
	g, number := c.game, entryOption(e.ID)
	var buttons []chat.Button
	switch {
	case e.IsTurn():
		buttons = append(buttons, button("Edit", g.draftControl(doDraft, replacing(g.setup(), e, e.Event))))
	case e.Kind != clue.Shown:
		buttons = append(buttons, button("Edit", g.control(doNoteForm, "entry", number)))
	}
	if !e.Counts() {
		buttons = append(buttons, button("Restore", g.control(doRestore, "entry", number)))
	}
	if !e.Void {
		buttons = append(buttons, styled(chat.Danger, button("Void", g.control(doUndo, "entry", number))))
	}
	if !e.ID.IsPrivate() {
		d := c.newDraft(clue.Suggestion, playerBefore(g.Clue.PublicView(), e.ID))
		d.target, d.insert = e.ID, true
		buttons = append(buttons,
			button("Insert a turn before", g.draftControl(doDraft, d)),
			button("Insert a note before", g.control(doNoteForm, "entry", number, "insert", "true")))
	}
	var other nextStep
	if e.Kind == clue.Shown {
		other = g.shownPrompt(g.Clue.View(c.User.ID).Without(e.ID), e.After, 0)
	}
	doc := g.doc("Fix an entry", render.Say(c.told(e.ID)), render.Say(other.prompt...))
	return reply(doc, append(other.rows, buttonRows(buttons...)...)...), nil
}

// playerBefore is whose turn it was just before an entry.
func playerBefore(v clue.View, id clue.EntryID) clue.Holder {
	var earlier []clue.Entry
	for _, e := range v.History {
		if e.ID == id {
			break
		}
		if e.Counts() {
			earlier = append(earlier, e)
		}
	}
	return v.With(earlier).NextPlayer()
}

func (c *call) applyEdit(g *game, d draft) error {
	old, found := g.Clue.View(c.User.ID).Entry(d.target)
	e := d.event(g.setup())
	switch {
	case found && old.Event == e && old.Counts():
		return refuse("Entry %s already says that, so nothing was changed.", old.ID)
	case !found || old.Revision != d.revision:
		return refuse("Entry %s has been changed meanwhile. Open it again with /clue fix.", d.target)
	}
	return g.Clue.Edit(c.User.ID, old.ID, e)
}

func (c *call) replace(d draft) (chat.Reply, error) {
	return c.reportEdit(c.mend(edited, func(g *game) (clue.EntryID, error) { return d.target, c.applyEdit(g, d) }))
}

func (c *call) reportEdit(id clue.EntryID, err error) (chat.Reply, error) {
	if err != nil {
		return chat.Reply{}, err
	}
	return c.recorded("Corrected", render.Say(c.told(id)), id, c.game.shownPrompt(c.game.Clue.View(c.User.ID), id, 0)), nil
}

// noteForm opens a note or a hand for retyping, or a blank note to insert.
func (c *call) noteForm() (chat.Reply, error) {
	e, err := c.entryNamed("entry")
	if err != nil {
		return chat.Reply{}, err
	}
	s := c.game.setup()
	fields := []chat.Field{
		{Name: "holder", Label: "Holder: a player, envelope or face_down", Value: s.HolderName(e.Holder), Required: true},
		{Name: "fact", Label: "Fact: has, lacks or one_of", Value: string(e.Kind), Required: true},
		{Name: "cards", Label: "Cards", Value: strings.Join(s.Deck.Names(e.Cards), ", "), Required: true, Multiline: true},
	}
	form := &chat.Form{Title: "Edit entry " + e.ID.String(), Fields: fields}
	form.ID = c.game.control(doNoteFix, "entry", entryOption(e.ID), "rev", strconv.Itoa(e.Revision), "insert", c.Options["insert"])
	if c.isTrue("insert") {
		form.Title = "Insert a note before entry " + e.ID.String()
		for i := range fields {
			fields[i].Value = ""
		}
	} else if e.Kind == clue.Hand {
		form.Fields = fields[2:]
	}
	return chat.Reply{Form: form}, nil
}

func (c *call) submitNoteForm() (chat.Reply, error) {
	old, err := c.entryNamed("entry")
	if err != nil {
		return chat.Reply{}, err
	}
	e := old.Event
	if old.Kind == clue.Hand && !c.isTrue("insert") {
		e.Cards, err = c.anyCards("cards", c.game.Clue.Deck)
	} else {
		e, err = c.typedFact()
	}
	switch {
	case err != nil:
		return chat.Reply{}, err
	case c.isTrue("insert"):
		return c.recordFact(e, old.ID)
	}
	return c.replace(draft{Event: e, target: old.ID, revision: c.index("rev")})
}
