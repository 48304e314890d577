package cluegame

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// entryNumber also reads the start of an autocompleted entry.
var entryNumber = regexp.MustCompile(`(?i)^(?:entry|turn|no\.?|#|\s)*(p?)\s*(\d{1,4})\b`)

var entryWord = chat.NewWord("entry, turn")

func readEntry(c *Call, typed string) (clue.Entry, error) {
	match := entryNumber.FindStringSubmatch(chat.Anglicise(i18n.Typed(typed), entryWord))
	if match == nil {
		return clue.Entry{}, i18n.ToHistory.Refuse("“{typed}” is not an entry's number, like 4 or P2.",
			i18n.Typed(typed))
	}
	number, _ := strconv.Atoi(match[2]) // the pattern allows nothing else
	id := clue.EntryID(number)
	if match[1] != "" {
		id = -id
	}
	switch e, found := callersView(c).Entry(id); {
	case !found:
		return e, i18n.ToHistory.Refuse("There is no entry {n}.", id)
	case e.Kind == clue.Published:
		return e, i18n.Wait.Refuse("A published notebook has been seen, so entry {n} cannot be changed.", id)
	case id.IsPrivate():
		return e, nil
	default:
		return e, c.Game.Admits(c.User.ID)
	}
}

// fix offers everything that can be done to one entry.
func fix(c *Call, a action.FixArgs) (chat.Reply, error) {
	e, err := readEntry(c, a.Entry+strings.Join(c.Picked, ""))
	if err != nil {
		return chat.Reply{}, err
	}
	g, this := c.Game, action.EntryArgs{Entry: e.ID}
	var buttons []chat.Button
	var otherCard view.NextStep
	switch {
	case e.IsTurn():
		buttons = append(buttons, c.Button(action.Replacing(g.Setup(), e, e.Event).Form(c), "Edit"))
	case e.Kind == clue.Shown:
		otherCard = askCardShown(c, callersView(c).Without(e.ID), e.After, 0)
	case e.Kind != clue.Skipped && e.Kind != clue.Left:
		buttons = append(buttons, c.Button(action.NoteForm.With(c, this), "Edit"))
	}
	if !e.Counts() {
		buttons = append(buttons, c.Button(action.Restore.With(c, this), "Restore"))
	}
	if !e.Void {
		buttons = append(buttons, ui.Danger(c.Button(action.Undo.With(c, action.UndoArgs{Entry: e.ID}), "Void")))
	}
	if !e.ID.IsPrivate() {
		d := action.NewDraft(g.Clue.PublicView(), clue.Suggestion, playerBefore(g.Clue.PublicView(), e.ID))
		d.Target, d.Insert, this.Insert = e.ID, true, true
		buttons = append(buttons, c.Button(d.Form(c), "Insert a turn before"),
			c.Button(action.NoteForm.With(c, this), "Insert a note before"))
	}
	doc := c.Doc(c.Say("Fix an entry"), ui.Say(wordsFor(c).Entry(g.Setup(), e)), otherCard.Question)
	return c.Reply(doc, append(ui.Rows(otherCard.Buttons...), ui.Rows(buttons...)...)...), nil
}

// playerBefore is whose turn it was just before an entry.
func playerBefore(v clue.View, id clue.EntryID) clue.Holder {
	earlier := slices.Clone(v.History[:slices.IndexFunc(v.History, func(e clue.Entry) bool { return e.ID == id })])
	return v.With(slices.DeleteFunc(earlier, func(e clue.Entry) bool { return !e.Counts() })).NextPlayer()
}

// noteForm opens a note or a hand for retyping, or a blank note to insert.
func noteForm(c *Call, a action.EntryArgs) (chat.Reply, error) {
	e, found := callersView(c).Entry(a.Entry)
	if !found {
		return chat.Reply{}, ui.ErrStale
	}
	s := c.Game.Setup()
	form := &chat.Form{ID: action.NoteFix.With(c, action.NoteFixArgs{EntryArgs: a, Revision: e.Revision}), Title: c.Say(
		"Edit entry {n}", e.ID), Fields: []chat.Field{
		{
			Name: "holder", Label: c.Say("Holder: a player, envelope or face_down"),
			Value: strings.Join(holderNames(c.Printer, s, e.Subjects()), ", "), Required: true,
		},
		{
			Name: "fact", Label: c.Say("Fact: has, lacks or one_of"),
			Value: turnline.FactName(c.Printer, e.Kind), Required: true,
		},
		{
			Name: "cards", Label: c.Say("Cards"), Value: strings.Join(s.Deck.Names(e.Cards),
				", "), Required: true, Multiline: true,
		},
	}}
	if a.Insert {
		form.Title = c.Say("Insert a note before entry {n}", e.ID)
		for i := range form.Fields {
			form.Fields[i].Value = ""
		}
	} else if e.Kind == clue.Hand {
		form.Fields = form.Fields[2:]
	}
	return chat.Reply{Form: form}, nil
}

// noteFix reads that form.
func noteFix(c *Call, a action.NoteFixArgs) (_ chat.Reply, err error) {
	old, found := callersView(c).Entry(a.Entry)
	e := old.Event
	switch {
	case !found:
		err = ui.ErrStale
	case old.Kind == clue.Hand && !a.Insert:
		e.Cards, err = readCards(c, c.Game.Clue.Deck, a.Cards)
	default:
		e, err = readFact(c, a.FactArgs)
	}
	switch {
	case err != nil:
		return chat.Reply{}, err
	case a.Insert:
		return recordFact(c, e, old.ID)
	}
	return replace(c, action.Draft{Event: e, Target: old.ID, Revision: a.Revision}, nil)
}
