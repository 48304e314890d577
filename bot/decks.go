package bot

import (
	"fmt"
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/storage"
)

// decksKept lets a user's decks, a server's and the editions share one menu.
const decksKept = 8

// A savedDeck is a deck and the shelf it is on.
type savedDeck struct {
	storage.Deck
	shared bool
}

// key names a deck in a control, where its own name might not fit.
func (d savedDeck) key() string {
	return fmt.Sprintf("%t.%x", d.shared, hashOf(strings.ToLower(d.Name)))
}

func (d savedDeck) label() string {
	if d.shared {
		return d.Name + " (this server's)"
	}
	return d.Name + " (yours)"
}

func (c *call) shelf(shared bool) storage.Owner {
	if shared {
		return storage.GuildOwner(c.Guild)
	}
	return storage.UserOwner(c.User.ID)
}

// savedDecks lists the caller's decks, then the server's.
func (c *call) savedDecks() (all []savedDeck) {
	err := c.store.View(func(tx *storage.Tx) error {
		for _, shared := range []bool{false, true} {
			decks, err := tx.Decks(c.shelf(shared))
			if err != nil {
				return err
			}
			for _, deck := range decks {
				all = append(all, savedDeck{deck, shared})
			}
		}
		return nil
	})
	if err != nil {
		c.log.Error("could not read custom decks", "error", err) // the editions still work
	}
	return all
}

// boxChoices lists what a game can be played with. Each value is a name for readBox.
func (c *call) boxChoices() (choices []chat.Choice) {
	for _, edition := range clue.Editions() {
		choices = append(choices, chat.Choice{Label: edition.Name, Value: edition.ID})
	}
	for _, deck := range c.savedDecks() {
		if !slices.ContainsFunc(choices, func(other chat.Choice) bool { return strings.EqualFold(other.Value, deck.Name) }) {
			choices = append(choices, chat.Choice{Label: deck.label(), Value: deck.Name})
		}
	}
	return choices
}

// readBox returns an empty table for a saved deck or an edition, by default the first.
func (c *call) readBox(name string) (clue.Setup, error) {
	edition := clue.Editions()[0]
	if name != "" {
		for _, saved := range c.savedDecks() {
			if strings.EqualFold(saved.Name, clue.TidyName(name)) {
				deck, err := clue.NewDeck(saved.Categories)
				return clue.Setup{Deck: deck, Rule: clue.FirstAnswers}, err
			}
		}
		var err error
		if edition, err = clue.FindEdition(name); err != nil {
			return clue.Setup{}, err
		}
	}
	return clue.Setup{Edition: edition.ID, Deck: edition.Deck, Rule: edition.Rule}, nil
}

func (c *call) decks() (chat.Reply, error) {
	doc := &render.Doc{Title: "Custom decks"}
	doc.Add(render.Say("Paste your box's cards as a deck, then give its name as the edition in /clue new."))
	var choices []chat.Choice
	for _, deck := range c.savedDecks() {
		choices = append(choices, chat.Choice{Label: deck.label(), Value: deck.key()})
	}
	rows := buttonRows(styled(chat.Primary, button("New deck", control(noGame, doDeckForm))))
	if len(choices) > 0 {
		rows = append(rows, pickOne(control(noGame, doDeckShow), "Open a saved deck", choices))
	}
	return reply(doc, rows...), nil
}

func (c *call) deckNamed(key string) (savedDeck, error) {
	for _, deck := range c.savedDecks() {
		if deck.key() == key {
			return deck, nil
		}
	}
	return savedDeck{}, refuse("That deck is no longer saved. /clue deck lists those that are.")
}

func (c *call) showDeck() (chat.Reply, error) {
	deck, err := c.deckNamed(strings.Join(c.Values, ""))
	return c.deckReply("Custom deck", deck), err
}

func (c *call) deckReply(title string, deck savedDeck) chat.Reply {
	doc := &render.Doc{Title: title}
	doc.Add(render.Say(render.Escape(deck.label() + ". Play it with /clue new edition: " + deck.Name)))
	for _, category := range deck.Categories {
		doc.Add(render.Section{
			Heading: render.Escape(category.Name) + ", " + render.Plural(len(category.Cards), "card"),
			Lines:   []string{render.Escape(strings.Join(category.Cards, " · "))},
		})
	}
	buttons := []chat.Button{button("Edit", control(noGame, doDeckForm, "deck", deck.key()))}
	if !deck.shared && c.Guild != "" {
		buttons = append(buttons, button("Save for this server", control(noGame, doDeckShare, "deck", deck.key())))
	}
	return reply(doc, buttonRows(append(buttons, styled(chat.Danger, button("Delete", control(noGame, doDeckDelete, "deck", deck.key()))))...)...)
}

// pasted writes a deck the way that it is read, a card to a line.
func pasted(categories []clue.Category) string {
	var b strings.Builder
	for _, category := range categories {
		fmt.Fprintf(&b, "%s:\n- %s\n\n", category.Name, strings.Join(category.Cards, "\n- "))
	}
	return strings.TrimSpace(b.String())
}

func (c *call) deckForm() (chat.Reply, error) {
	var deck savedDeck
	var err error
	if c.given("deck") {
		deck, err = c.deckNamed(c.Options["deck"])
	}
	return chat.Reply{Form: &chat.Form{ID: control(noGame, doDeckSave, "deck", c.Options["deck"]), Title: "Custom deck", Fields: []chat.Field{
		{Name: "name", Label: "Name", Value: deck.Name, Required: true},
		{Name: "lists", Label: "Cards, with a line for each category", Value: pasted(deck.Categories), Required: true, Multiline: true,
			Placeholder: "Suspects: Lisa, Bart, Homer\nWeapons: Slingshot, Saxophone\nRooms: Attic, Cellar, Porch"},
	}}}, err
}

func (c *call) saveDeck() (chat.Reply, error) {
	saved, err := c.pastedDeck()
	if err == nil {
		err = c.shelve(saved, saved.key() == c.Options["deck"], true)
	}
	if err != nil {
		// The form has closed, so the text goes back to its author.
		r := c.failure(err)
		lines := strings.Split(render.Escape(c.Options["lists"]), "\n")
		back := reply(&render.Doc{Title: "What you pasted", Sections: []render.Section{render.Say(lines...)}})
		r.Messages[0].Rows = buttonRows(button("Try again", control(noGame, doDeckForm, "deck", c.Options["deck"])))
		return chat.Reply{Messages: append(r.Messages, back.Messages...)}, nil
	}
	return c.deckReply("Saved, as read here", saved), nil
}

func (c *call) pastedDeck() (savedDeck, error) {
	saved := savedDeck{Deck: storage.Deck{Name: clue.TidyName(c.Options["name"]), Author: c.User.ID}}
	if old, err := c.deckNamed(c.Options["deck"]); err == nil {
		saved.shared = old.shared
	}
	isEdition := slices.ContainsFunc(clue.Editions(), func(e clue.Edition) bool { return strings.EqualFold(e.ID, saved.Name) })
	if saved.Name == "" || render.Length(saved.Name) > clue.MaxNameLength || isEdition {
		return saved, refuse("A deck needs a name of 1 to %d characters that no edition has.", clue.MaxNameLength)
	}
	deck, err := clue.ParseDeck(c.Options["lists"])
	if err == nil {
		saved.Categories = deck.Categories()
	}
	return saved, err
}

// shelve puts a deck on its shelf or, if keep is false, takes it off.
func (c *call) shelve(deck savedDeck, mayReplace, keep bool) error {
	return c.store.Update(func(tx *storage.Tx) error {
		decks, err := tx.Decks(c.shelf(deck.shared))
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(decks, func(d storage.Deck) bool { return strings.EqualFold(d.Name, deck.Name) }); i >= 0 {
			if !mayReplace {
				return refuse("There is already a deck named %s. Choose another name, or open that one with /clue deck and edit it.", deck.Name)
			}
			if decks[i].Author != c.User.ID && !c.ManagesChannel {
				return refuse("This server's %s is someone else's. Only they, or someone with Manage Channels, may change it.", deck.Name)
			}
			decks = slices.Delete(decks, i, i+1)
		}
		if keep {
			decks = append(decks, deck.Deck)
		}
		if len(decks) > decksKept {
			return refuse("A person or a server keeps at most %d decks. Delete one with /clue deck.", decksKept)
		}
		return tx.PutDecks(c.shelf(deck.shared), decks)
	})
}

func (c *call) shareDeck() (chat.Reply, error) {
	deck, err := c.deckNamed(c.Options["deck"])
	if err != nil || c.Guild == "" {
		return chat.Reply{}, errStale
	}
	deck.shared = true
	return c.deckReply("Saved for this server", deck), c.shelve(deck, true, true)
}

func (c *call) deleteDeck() (chat.Reply, error) {
	deck, err := c.deckNamed(c.Options["deck"])
	if err != nil {
		return chat.Reply{}, err
	}
	lines := strings.Split(render.Escape(pasted(deck.Categories)), "\n")
	doc := &render.Doc{Title: "Deck deleted", Sections: []render.Section{render.Say("Games that use it go on. It held:"), render.Say(lines...)}}
	return reply(doc), c.shelve(deck, true, false)
}
