package cluegame

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/live"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

// kept lets a user's decks, a server's and the editions share one menu.
const kept = 8

// Shelves hold a caller's decks, and their server's.
type Shelves struct {
	Store   *storage.Store
	Log     *slog.Logger
	unsaved *unsavedDecks
}

// A saved deck knows which shelf it is on.
type saved struct {
	storage.Deck
	shared bool
}

// key names a deck in a control, where its own name might not fit.
func (d saved) key() string {
	return fmt.Sprintf("%t.%x", d.shared, live.StampOfText(strings.ToLower(d.Name)))
}

func (d saved) label(c *Call) string {
	if d.shared {
		return c.Say("{deck} (this server's)", d.Name)
	}
	return c.Say("{deck} (yours)", d.Name)
}

func owner(c *Call, shared bool) storage.Owner {
	if shared {
		return storage.GuildOwner(c.Guild)
	}
	return storage.UserOwner(c.User.ID)
}

// all lists the caller's decks, then the server's.
func (s Shelves) all(c *Call) (all []saved) {
	err := s.Store.View(func(tx *storage.Tx) error {
		for _, shared := range []bool{false, true} {
			decks, err := tx.Decks(owner(c, shared))
			if err != nil {
				return err
			}
			for _, deck := range decks {
				all = append(all, saved{deck, shared})
			}
		}
		return nil
	})
	if err != nil {
		s.Log.Error("could not read custom decks", "error", err) // the editions still work
	}
	return all
}

func (s Shelves) find(c *Call, key string) (saved, error) {
	for _, deck := range s.all(c) {
		if deck.key() == key {
			return deck, nil
		}
	}
	return saved{}, i18n.ToDecks.Refuse("That deck is no longer saved.")
}

// Boxes lists what a game can be played with. Each value is a name for [Shelves.Box].
func (s Shelves) Boxes(c *Call) (choices []chat.Choice) {
	named := func(name string) func(chat.Choice) bool {
		return func(other chat.Choice) bool { return strings.EqualFold(other.Value, name) }
	}
	var decks []chat.Choice
	for _, deck := range s.all(c) {
		if !slices.ContainsFunc(decks, named(deck.Name)) {
			decks = append(decks, chat.Choice{Label: deck.label(c), Value: deck.Name})
		}
	}
	for _, edition := range clue.Editions() {
		// A deck may be older than the edition of its name, and then keeps that name.
		if !slices.ContainsFunc(decks, named(edition.ID)) {
			label := view.LabelOf(c.Printer, func(w render.Words) string { return w.EditionName(edition) })
			choices = append(choices, ui.Choice(label, edition.ID))
		}
	}
	return append(choices, decks...)
}

// Box returns a setup without players for a saved deck or an edition, by default the first.
func (s Shelves) Box(c *Call, name string) (_ clue.Setup, err error) {
	edition := clue.Editions()[0]
	if name != "" {
		for _, deck := range s.all(c) {
			if strings.EqualFold(deck.Name, clue.TidyName(name)) {
				deck, err := clue.NewDeck(deck.Categories)
				return clue.Setup{Deck: deck, Rule: clue.FirstAnswers}, err
			}
		}
		edition, err = clue.FindEdition(name)
	}
	if err != nil {
		return clue.Setup{}, err
	}
	return clue.Setup{Edition: edition.ID, Deck: edition.Deck.In(c.Printer), Rule: edition.Rule}, nil
}

// shelve puts a deck on its shelf or, if keep is false, takes it off.
func (s Shelves) shelve(c *Call, deck saved, mayReplace, keep bool) error {
	return s.Store.Update(func(tx *storage.Tx) error {
		decks, err := tx.Decks(owner(c, deck.shared))
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(decks,
			func(d storage.Deck) bool { return strings.EqualFold(d.Name, deck.Name) }); i >= 0 {
			if !mayReplace {
				return i18n.ToDecks.Refuse(
					"There is already a deck named {deck}. Choose another name, or edit that deck.", deck.Name)
			}
			if decks[i].Author != c.User.ID && !c.ManagesChannel {
				return i18n.Wait.Refuse("This server's {deck} is someone else's. "+
					"Only they, or someone with Manage Channels, may change it.", deck.Name)
			}
			decks = slices.Delete(decks, i, i+1)
		}
		if keep {
			decks = append(decks, deck.Deck)
		}
		if len(decks) > kept {
			return i18n.ToDecks.Refuse("A person or a server keeps at most {n} decks.", kept)
		}
		return tx.PutDecks(owner(c, deck.shared), decks)
	})
}

func control(to ui.Action[action.DeckArgs], key string) chat.ControlID {
	return to.With(ui.NoGame, action.DeckArgs{Key: key})
}

// List offers the saved decks, and a new one.
func (s Shelves) List(c *Call, _ ui.None) (chat.Reply, error) {
	doc := &ui.Doc{Title: c.Say("Custom decks")}
	doc.Add(c.Line("Paste your box's cards as a deck, then give its name as the edition in /clue new."))
	var choices []chat.Choice
	for _, deck := range s.all(c) {
		choices = append(choices, chat.Choice{Label: deck.label(c), Value: deck.key()})
	}
	rows := ui.Rows(ui.Primary(c.Button(action.DeckForm.On(ui.NoGame), "New deck")))
	if len(choices) > 0 {
		rows = append(rows, ui.PickOne(action.DeckShow.On(ui.NoGame), c.Label("Open a saved deck"), choices))
	}
	return c.Reply(doc, rows...), nil
}

// Show opens the deck that was picked.
func (s Shelves) Show(c *Call, _ ui.None) (chat.Reply, error) {
	deck, err := s.find(c, strings.Join(c.Picked, ""))
	return show(c, "Custom deck", deck), err
}

func show(c *Call, title i18n.Sentence, deck saved) chat.Reply {
	doc := c.Doc(c.Say(title),
		ui.Say(chat.Escape(c.Say("{deck}. Play it with /clue new edition: {name}", deck.label(c), deck.Name))))
	doc.Add(counted(c, deck.Categories)...)
	buttons := []chat.Button{c.Button(control(action.DeckForm, deck.key()), "Edit")}
	if !deck.shared && c.Guild != "" {
		buttons = append(buttons, c.Button(control(action.DeckShare, deck.key()), "Save for this server"))
	}
	return c.Reply(doc,
		ui.Rows(append(buttons, ui.Danger(c.Button(control(action.DeckDelete, deck.key()), "Delete")))...)...)
}

// counted lists each category under its number of cards, with some in bold.
func counted(c *Call, categories []clue.Category, bold ...string) (sections []ui.Section) {
	for _, category := range categories {
		var names []string
		for _, card := range category.Cards {
			name := chat.Escape(card)
			if slices.Contains(bold, card) {
				name = "**" + name + "**"
			}
			names = append(names, name)
		}
		sections = append(sections, ui.Section{
			Heading: c.Say("{category}, {n} {n|card|cards}", chat.Escape(c.Category(category.Name)), len(names)),
			Lines:   []string{strings.Join(names, " · ")},
		})
	}
	return sections
}

// Share copies a deck to the server's shelf.
func (s Shelves) Share(c *Call, a action.DeckArgs) (chat.Reply, error) {
	deck, err := s.find(c, a.Key)
	if err != nil || c.Guild == "" {
		return chat.Reply{}, ui.ErrStale
	}
	deck.shared = true
	return show(c, "Saved for this server", deck), s.shelve(c, deck, true, true)
}

// Delete offers the deck's form as it goes, which is the way to undo it.
func (s Shelves) Delete(c *Call, a action.DeckArgs) (chat.Reply, error) {
	deck, err := s.find(c, a.Key)
	if err == nil {
		err = s.shelve(c, deck, true, false)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	doc := c.Doc(c.Say("Deck deleted"), c.Line("Games that use it go on. It held:"))
	doc.Add(counted(c, deck.Categories)...)
	form, err := deck.form()
	if err != nil {
		return c.Reply(doc), nil //nolint:nilerr // a damaged deck is still deleted
	}
	form.Key = ""
	again := unsavedControl(action.DeckForm, s.unsaved.hold(c.User.ID, form))
	return c.Reply(doc, ui.Rows(c.Button(again, "Edit"))...), nil
}

// forgetting makes /clue forget drop the caller's unsaved forms too.
func (s Shelves) forgetting(forget forgetHandler) forgetHandler {
	return func(c *Call, a ui.Confirmed) (chat.Reply, error) {
		if a.Sure {
			s.unsaved.discard(func(d *unsavedDeck) bool { return d.author == c.User.ID })
		}
		return forget(c, a)
	}
}

type forgetHandler = func(*Call, ui.Confirmed) (chat.Reply, error)
