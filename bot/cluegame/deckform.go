package cluegame

import (
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

func unsavedControl(to ui.Action[action.DeckArgs], key string) chat.ControlID {
	return to.With(ui.NoGame, action.DeckArgs{Unsaved: key})
}

// form is the deck's form, filled in.
func (d saved) form() (action.DeckArgs, error) {
	deck, err := clue.NewDeck(d.Categories)
	if err != nil {
		return action.DeckArgs{}, err
	}
	f := deck.Form()
	return action.DeckArgs{
		Key: d.key(), Name: d.Name, Suspects: f.Suspects, Weapons: f.Weapons, Rooms: f.Rooms, Others: f.Others,
	}, nil
}

// filledIn gives the form that a button stands for: an unsaved one, a saved deck's, or a blank.
func (s Shelves) filledIn(c *Call, a action.DeckArgs) (action.DeckArgs, error) {
	if a.Unsaved != "" {
		return s.unsaved.find(c.User.ID, a.Unsaved)
	}
	if a.Key == "" {
		return action.DeckArgs{}, nil
	}
	deck, err := s.find(c, a.Key)
	if err != nil {
		return a, err
	}
	return deck.form()
}

// Form opens a deck's form.
func (s Shelves) Form(c *Call, a action.DeckArgs) (chat.Reply, error) {
	a, err := s.filledIn(c, a)
	if err != nil {
		return chat.Reply{}, err
	}
	list := func(name, value string, label, example i18n.Sentence) chat.Field {
		return chat.Field{Name: name, Label: c.Say(label), Value: value, Placeholder: c.Say(example), Multiline: true}
	}
	fields := []chat.Field{
		{Name: "name", Label: c.Say("Name"), Value: a.Name, Required: true},
		list("suspects", a.Suspects, "Suspects", "Cook, Maid, Vicar"),
		list("weapons", a.Weapons, "Weapons", "Saw, Vase, Brick"),
		list("rooms", a.Rooms, "Rooms", "Attic, Cellar, Porch"),
		list("others", a.Others, "Other categories, if your box has any", "Motives: Greed, Revenge"),
	}
	return chat.Reply{
		Form: &chat.Form{ID: control(action.DeckCheck, a.Key), Title: c.Say("Custom deck"), Fields: fields},
	}, nil
}

// Check shows the deck that a form makes, and saves nothing.
func (s Shelves) Check(c *Call, a action.DeckArgs) (chat.Reply, error) {
	key := s.unsaved.hold(c.User.ID, a)
	deck, doubts, err := s.read(c, a)
	if err != nil {
		return c.Retry(err, unsavedControl(action.DeckForm, key)), nil
	}
	questions := askAboutCards(c, doubts)
	doc := c.Doc(c.Say("Count the cards, then press Save"), ui.Say(questions...))
	doc.Add(counted(c, deck.Categories, doubts.Odd...)...)
	save := c.Button(unsavedControl(action.DeckSave, key), "Save")
	edit := c.Button(unsavedControl(action.DeckForm, key), "Edit")
	if len(doubts.Odd) > 0 {
		return c.Reply(doc, ui.Rows(ui.Primary(edit), save)...), nil
	}
	return c.Reply(doc, ui.Rows(ui.Primary(save), edit)...), nil
}

func askAboutCards(c *Call, doubts clue.DeckDoubts) (questions []string) {
	if len(doubts.Odd) > 0 {
		questions = append(questions, c.Say("Is each name in bold one whole card?"))
	}
	if len(doubts.Headings) > 0 {
		questions = append(questions, c.Say("Is any of these a heading? Then put a colon after it: {names}",
			chat.Escape(strings.Join(doubts.Headings, " · "))))
	}
	return questions
}

// Save keeps the deck that was shown.
func (s Shelves) Save(c *Call, a action.DeckArgs) (chat.Reply, error) {
	form, err := s.unsaved.find(c.User.ID, a.Unsaved)
	if err != nil {
		return chat.Reply{}, err
	}
	deck, _, err := s.read(c, form)
	if err == nil {
		err = s.shelve(c, deck, deck.key() == form.Key, true)
	}
	if err != nil {
		return c.Retry(err, unsavedControl(action.DeckForm, a.Unsaved)), nil
	}
	return show(c, "Saved", deck), nil
}

func (s Shelves) read(c *Call, a action.DeckArgs) (_ saved, doubts clue.DeckDoubts, _ error) {
	old, _ := s.find(c, a.Key) // a new deck is the caller's own
	deck := saved{storage.Deck{Name: clue.TidyName(a.Name), Author: c.User.ID}, old.shared}
	isEdition := slices.ContainsFunc(clue.Editions(), func(e clue.Edition) bool {
		return strings.EqualFold(e.ID, deck.Name)
	})
	if deck.Name == "" || chat.Length(deck.Name) > clue.MaxNameLength || isEdition && deck.Name != old.Name {
		return deck, doubts,
			i18n.Refuse("A deck needs a name of 1 to {n} characters that no edition has.", clue.MaxNameLength)
	}
	form := clue.DeckForm{Suspects: a.Suspects, Weapons: a.Weapons, Rooms: a.Rooms, Others: a.Others}
	cards, doubts, err := form.Read()
	if err == nil {
		deck.Categories = cards.Categories()
	}
	return deck, doubts, err
}
