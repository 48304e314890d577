package bot

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/i18n/i18ntest"
	"cluebot/solver/solvertest"
)

// englishCardsIn lists the classic cards' English names in a text, but for those that a language shares.
func englishCardsIn(text string, tag i18n.Tag) (found []string) {
	classic := clue.Editions()[0].Deck
	own := strings.Join(classic.In(tag.Printer()).Names(classic.Cards()), " ")
	words := i18ntest.Words(text)
	for card := range classic.Cards().All() {
		name := strings.Fields(classic.Short(card))[0]
		if !strings.Contains(own, name) && slices.Contains(words, strings.ToLower(name)) {
			found = append(found, name)
		}
	}
	return found
}

func TestTheClassicCardsFollowEachReader(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann").at("de"), w.player("Bo").speaking("fr")
	ann.run("clue new", "players", "ich, <@Bo>, Cy")
	ann.run("turn", "line", "gatow seil küche cy").has("Gatow mit dem Seil in der Küche")
	bo.run("clue history").has("Moutarde, Corde, Cuisine")
	w.board().has("Gatow, Seil, Küche")
	w.player("Sue").run("clue history").has("Mustard, Rope, Kitchen")
	bo.run("clue suggest", "cards", "rose poignard petit salon", "shown_by", "Cy").
		has("mademoiselle Rose avec le poignard dans le petit salon")
	ann.speaking("es").run("clue suggest", "cards", "mora puñal cocina", "by", "Cy", "shown_by", "Bo").
		has("con el puñal en la cocina")

	file := string(ann.run("clue export").Messages[0].Files[0].Data)
	for _, stored := range []string{file, string(w.record().State)} {
		if !strings.Contains(stored, "Kitchen") || strings.Contains(stored, "Küche") {
			t.Errorf("the cards are not kept under their English names in %s", stored)
		}
	}
}

func TestAPickedBoxAndACustomDeckKeepTheirNames(t *testing.T) {
	ann := newWorld(t).player("Ann")
	ann.saveDeck("d", "Cook, Maid, Vicar", "Saw, Vase, Rope", "Hall, Küche, Bed and Breakfast")
	ann = ann.at("de")
	ann.run("clue new", "players", "ich, Bo", "edition", "d", "hands", "3,3")
	ann.run("clue suggest", "cards", "cook saw hall bed", "shown_by", "Bo").has("Bed and Breakfast")
	ann.run("clue suggest", "cards", "cook rope küche", "shown_by", "Bo").
		has("Rope", "Küche").lacks("Seil", "der Küche")

	ann.in("uk").run("clue new", "players", "ich, Bo", "edition", "uk")
	ann.in("uk").run("clue suggest", "cards", "plum seil hall", "shown_by", "Bo").has("Professor Plum", "Rope")
}

func TestARoomHasItsArticleInEitherGermanBox(t *testing.T) {
	for _, edition := range []string{"classic", "german"} {
		w := newWorld(t)
		ann := w.player("Ann").at("de")
		ann.run("clue new", "mode", "mansion", "players", "ich", "computers", "3", "edition", edition)
		ann.leaves()
		end := w.board().text()
		if !regexp.MustCompile(`mit de[mr] \pL+`).MatchString(end) ||
			!regexp.MustCompile(`\b(im|in der|auf der) \pL+`).MatchString(end) || englishCardsIn(end, "de") != nil {
			t.Errorf("with the %s box, the end reads:\n%s", edition, end)
		}
	}
}

// Whatever a reader's language, a card's name in any other means that card or is asked about.
func TestACardIsUnderstoodUnderAnyOfItsNames(t *testing.T) {
	classic := clue.Editions()[0].Deck
	for _, reader := range i18n.Languages() {
		for _, writer := range i18n.Languages() {
			for card := range classic.Cards().All() {
				name := classic.In(writer.Printer()).Name(card)
				got, err := classic.In(reader.Printer()).Read(name)
				// German's Salon is a word in two rooms of the Spanish and the French box.
				isAsked := name == "Salon" && errors.As(err, new(*clue.AmbiguousError))
				if got != card.Set() && !isAsked {
					t.Errorf("%q is %v to a reader of %q (%v)", name, classic.Names(got), reader.Code(), err)
				}
			}
		}
	}
}

// The start of a name, in English or the reader's language, means that card or is asked about.
func TestAShortenedNameIsNeverTakenForAnotherCard(t *testing.T) {
	classic := clue.Editions()[0].Deck
	for _, reader := range i18n.Languages() {
		deck := classic.In(reader.Printer())
		for card := range classic.Cards().All() {
			for _, name := range []string{classic.Short(card), deck.Short(card)} {
				typed := string([]rune(name)[:2])
				got, err := deck.Read(typed)
				isFiller := typed == "In"
				if got != card.Set() && !isFiller && !errors.As(err, new(*clue.AmbiguousError)) {
					t.Errorf("%q for %s is %v to a reader of %q (%v)", typed, name, deck.Names(got), reader.Code(), err)
				}
			}
		}
	}
}

// Each player copies the bot's sentence for a turn, in their own language, into a game of their own.
func TestPlayersInDifferentLanguagesEndWithTheSameLog(t *testing.T) {
	t.Parallel()
	inEachTranslation(t, func(t *testing.T, tag i18n.Tag) {
		w, ann, _ := classicTable(t)
		foreign := w.player("Ann").at(tag).in("abroad")
		foreign.run("clue new", "players", "me, <@Bo>, Cy")
		setup, rng := *w.game().Setup(), rand.New(rand.NewPCG(1, 2))
		truth := solvertest.Play(rng, solvertest.Counted(setup), 0)
		for turn := range 27 {
			e := clue.Event{Kind: clue.Suggestion, Holder: clue.Holder(turn % 3)}
			for _, group := range setup.Deck.Groups() {
				e.Cards |= slices.Collect(group.All())[turn%group.Len()].Set()
			}
			for seat := range setup.After(e.Holder) {
				if e.Shows == 0 && truth.Deal[seat]&e.Cards != 0 {
					e.Shows = seat.Set()
				}
			}
			e.Passes = setup.Passes(e.Holder, e.Shows)
			if turn == 26 {
				e = clue.Event{Kind: clue.Accusation, Holder: e.Holder, Cards: e.Cards}
			}
			for _, p := range []player{ann, foreign} {
				own, printer := setup, i18n.LanguageOf(p.base.Locale).Printer()
				own.Deck = setup.Deck.In(printer)
				line := render.Words{Printer: printer}.Event(&own, e)
				reply := p.run("turn", "line", line)
				log := w.gameIn(p.base.Channel).Clue.PublicView().Entries
				if len(log) != turn+1 || log[turn].Event != e {
					t.Fatalf("%q is not recorded as it says:\n%s", line, reply)
				}
			}
			w.wait(time.Minute)
		}
	})
}
